// Baking the channels of a clip into tracks.
#include "animation/clip.h"

#include "animation/channel.h"

#include <stdlib.h>

enum {
    MOST_HALVINGS = 6 // of the time between two keys
};

#define TOLERANCE 1e-4F

// The work on one track.
struct track_baker {
    struct track *track;
    const struct pose_block *rest;
    const struct model_channel *channels; // of its four nodes
    size_t channel_count;
    struct pose_block tolerances; // how far each scalar may be from the exact one
};

static int first_scalar(enum channel_path path) {
    static const int firsts[] = {[CHANNEL_TRANSLATION] = POSITION_SCALAR,
                                 [CHANNEL_ROTATION] = ROTATION_SCALAR,
                                 [CHANNEL_SCALE] = SCALE_SCALAR};
    return firsts[path];
}

// ---- Frames

// With `is_before`, a step at that very time has not been taken yet.
static struct pose_block exact_frame(const struct track_baker *baker, float time, bool is_before) {
    struct pose_block frame = *baker->rest;
    for (size_t i = 0; i < baker->channel_count; i++) {
        const struct model_channel *channel = &baker->channels[i];
        const bool is_early = is_before && channel->interpolation == INTERPOLATION_STEP;
        const struct key_span keys = tkr__find_keys(channel->times, channel->key_count,
                                                    is_early ? nextafterf(time, -INFINITY) : time);
        const bool is_rotation = channel->path == CHANNEL_ROTATION;
        const versors rotation = is_rotation ? tkr__channel_rotation(channel, keys) : (versors){0};
        for (size_t k = 0; k < channel->width; k++)
            frame.scalars[(size_t)first_scalar(channel->path) + k][channel->node % LANES] =
                is_rotation ? rotation.raw[k] : tkr__channel_scalar(channel, keys, k);
    }
    return frame;
}

// A quaternion and its negative are the same rotation, and a line must go to the nearer of the two.
static void turn_towards(struct pose_block *frame, const struct pose_block *other) {
    for (size_t lane = 0; lane < LANES; lane++) {
        tkr_transform own = tkr__lane_get(frame, lane);
        if (glms_quat_dot(own.rotation, tkr__lane_get(other, lane).rotation) < 0)
            for (int i = 0; i < 4; i++)
                frame->scalars[ROTATION_SCALAR + i][lane] = -own.rotation.raw[i];
    }
}

static struct pose_block along_line(const struct pose_block *from, const struct pose_block *to,
                                    float share) {
    struct pose_block frame;
    for (size_t lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < TRANSFORM_SCALARS; i++)
            frame.scalars[i][lane] = glm_lerp(from->scalars[i][lane], to->scalars[i][lane], share);
        tkr_transform transform = tkr__lane_get(&frame, lane);
        transform.rotation = glms_quat_normalize(transform.rotation);
        tkr__lane_set(&frame, lane, &transform);
    }
    return frame;
}

// With no `tolerances`, they must be equal.
static bool are_close(const struct pose_block *a, const struct pose_block *b,
                      const struct pose_block *tolerances) {
    for (int i = 0; i < TRANSFORM_SCALARS; i++)
        for (int lane = 0; lane < LANES; lane++)
            if (fabsf(a->scalars[i][lane] - b->scalars[i][lane]) >
                (tolerances ? tolerances->scalars[i][lane] : 0))
                return false;
    return true;
}

// ---- One track

static const struct pose_block *last_frame(const struct track *track) {
    return &track->frames.items[track->frames.count - 1];
}

static bool add_frame(struct track *track, float time, const struct pose_block *frame) {
    return ARRAY_PUSH(&track->times, time) && ARRAY_PUSH(&track->frames, *frame);
}

// Whether the line from the last frame to this one follows the channels.
static bool line_fits(const struct track_baker *baker, float time, const struct pose_block *frame) {
    const struct track *track = baker->track;
    const float start = track->times.items[track->times.count - 1];
    for (int quarter = 1; quarter < 4; quarter++) {
        const float between = glm_lerp(start, time, (float)quarter / 4);
        const struct pose_block line =
            along_line(last_frame(track), frame, (between - start) / (time - start));
        struct pose_block exact = exact_frame(baker, between, between == time);
        turn_towards(&exact, &line);
        if (!are_close(&line, &exact, &baker->tolerances))
            return false;
    }
    return true;
}

// Adds frames up to just before a time. No channel has a key between the last frame and that.
static bool extend_to(const struct track_baker *baker, float time, int halvings) {
    struct track *track = baker->track;
    struct pose_block frame = exact_frame(baker, time, true);
    if (track->frames.count == 0)
        return add_frame(track, time, &frame);
    turn_towards(&frame, last_frame(track));
    const float start = track->times.items[track->times.count - 1];
    const float middle = start / 2 + time / 2;
    if (halvings == 0 || middle <= start || middle >= time || line_fits(baker, time, &frame))
        return add_frame(track, time, &frame);
    return extend_to(baker, middle, halvings - 1) && extend_to(baker, time, halvings - 1);
}

static bool add_key(const struct track_baker *baker, float time) {
    if (!extend_to(baker, time, MOST_HALVINGS))
        return false;
    struct pose_block after = exact_frame(baker, time, false);
    turn_towards(&after, last_frame(baker->track));
    return are_close(&after, last_frame(baker->track), NULL) ||
           add_frame(baker->track, time, &after);
}

// The time of the next key of any channel. INFINITY if there is none.
static float next_key(const struct track_baker *baker, float time) {
    float next = INFINITY;
    for (size_t i = 0; i < baker->channel_count; i++) {
        const struct model_channel *channel = &baker->channels[i];
        const size_t key = tkr__find_keys(channel->times, channel->key_count, time).after;
        if (channel->times[key] > time)
            next = fminf(next, channel->times[key]);
    }
    return next;
}

static bool bake_track(struct track_baker *baker) {
    for (int i = 0; i < TRANSFORM_SCALARS * LANES; i++)
        baker->tolerances.scalars[i / LANES][i % LANES] = TOLERANCE;
    for (size_t i = 0; i < baker->channel_count; i++) {
        const struct model_channel *channel = &baker->channels[i];
        const size_t lane = channel->node % LANES;
        baker->track->drives.paths[channel->path][lane] = 1;
        const float size = channel->path == CHANNEL_ROTATION ? 1 : tkr__channel_extent(channel);
        for (size_t k = 0; k < channel->width; k++)
            baker->tolerances.scalars[(size_t)first_scalar(channel->path) + k][lane] *= size;
    }
    float time = next_key(baker, -INFINITY);
    while (time < INFINITY && add_key(baker, time))
        time = next_key(baker, time);
    return time == INFINITY;
}

// ---- The whole clip

static uint64_t rank_of(const struct model_channel *channel) {
    return (uint64_t)(channel->path == CHANNEL_WEIGHTS) << 32 | channel->node;
}

static int compare_channels(const void *a, const void *b) {
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

static bool have_same_times(const struct track *a, const struct track *b) {
    bool are_same = a->times.count == b->times.count;
    for (size_t i = 0; are_same && i < a->times.count; i++)
        are_same = a->times.items[i] == b->times.items[i];
    return are_same;
}

// Bakes the channels from `*next` on that are in one block, and moves `*next` past them.
static bool add_track(struct clip *clip, const struct skeleton *skeleton, size_t *next) {
    const size_t first = *next;
    const uint32_t block = clip->channels.items[first].node / LANES;
    while (*next < clip->channels.count && rank_of(&clip->channels.items[*next]) / LANES == block)
        ++*next;
    if (!ARRAY_PUSH(&clip->tracks, (struct track){block}))
        return false;
    struct track *track = &clip->tracks.items[clip->tracks.count - 1];
    struct track_baker baker = {track, &skeleton->rest[block], &clip->channels.items[first],
                                *next - first};
    if (!bake_track(&baker))
        return false;
    track->repeats_times = clip->tracks.count > 1 && have_same_times(track, track - 1);
    return true;
}

static void free_tracks(struct clip *clip) {
    ARRAY_EACH (struct track, track, &clip->tracks) {
        ARRAY_FREE(&track->times);
        ARRAY_FREE(&track->frames);
    }
    ARRAY_FREE(&clip->tracks);
}

bool tkr__clip_bake(struct clip *clip, const struct skeleton *skeleton) {
    qsort(clip->channels.items, clip->channels.count, sizeof *clip->channels.items,
          compare_channels);
    size_t next = 0;
    clip->is_baked = true;
    while (clip->is_baked && next < clip->channels.count &&
           clip->channels.items[next].path != CHANNEL_WEIGHTS)
        clip->is_baked = add_track(clip, skeleton, &next);
    clip->first_morph_channel = next;
    if (!clip->is_baked)
        free_tracks(clip);
    return clip->is_baked;
}

void tkr__clip_free(struct clip *clip) {
    free_tracks(clip);
    ARRAY_FREE(&clip->channels);
    tkr__release(clip->owner);
    tkr__free(clip);
}
