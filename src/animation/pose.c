// From playing clips to matrices. This runs for every character in view, so it works on four nodes
// at a time.
//
// Clips with no mask are averaged by their weights, property by property. Each clip with a mask is
// then mixed over the result.
#include "animation/pose.h"

#include "animation/channel.h"
#include "base/state.h"
#include "components/threads.h"

#define EACH_SCALAR(i) \
    UNROLL(10)         \
    for (int i = 0; i < TRANSFORM_SCALARS; i++)

// ---- Memory

static struct {
    ARRAY(float) floats;
    size_t thread_floats; // in the part of each thread
    size_t thread_count;
} memory;

static void free_memory(void) {
    ARRAY_FREE(&memory.floats);
    memory.thread_floats = memory.thread_count = 0;
}

bool tkr__pose_reserve(const struct skeleton *skeleton) {
    const size_t cache_line = 128; // between threads, so that they never write to the same one
    const size_t bytes =
        skeleton->block_count * (sizeof(struct pose_block) + sizeof(struct path_weights) +
                                 sizeof(struct affine[LANES])) +
        skeleton->bones.count * sizeof(struct affine) + skeleton->morphs.count * sizeof(float[2]) +
        cache_line;
    const size_t floats = (bytes / sizeof(float) + 15) / 16 * 16;
    if (floats <= memory.thread_floats)
        return true;
    AT_CLOSE(free_memory);
    const size_t thread_count = tkr__thread_limit();
    if (!ARRAY_RESERVE(&memory.floats, floats * thread_count))
        return false;
    memory.thread_floats = floats;
    memory.thread_count = thread_count;
    return true;
}

size_t tkr__pose_thread_count(void) {
    return memory.thread_count;
}

struct pose tkr__pose_memory(const struct skeleton *skeleton, size_t thread) {
    ASSERT(thread < memory.thread_count);
    struct pose pose;
    pose.locals = (struct pose_block *)(memory.floats.items + thread * memory.thread_floats);
    pose.weights = (struct path_weights *)(pose.locals + skeleton->block_count);
    pose.worlds = (struct affine *)(pose.weights + skeleton->block_count);
    pose.bones = pose.worlds + LANES * skeleton->block_count;
    pose.morphs = (float *)(pose.bones + skeleton->bones.count);
    pose.morph_sums = pose.morphs + skeleton->morphs.count;
    return pose;
}

// ---- Sampling and blending transforms

static inline void sample_track(const struct track *track, struct key_span keys,
                                float4 sample[TRANSFORM_SCALARS]) {
    const struct pose_block *from = &track->frames.items[keys.before];
    const struct pose_block *to = &track->frames.items[keys.after];
    const float4 share = float4_all(keys.share);
    EACH_SCALAR(i) {
        const float4 start = float4_load(from->scalars[i]);
        const float4 way = float4_sub(float4_load(to->scalars[i]), start);
        sample[i] = float4_add(start, float4_mul(way, share));
    }
}

static inline float4 dot_rotations(const struct pose_block *block, const float4 other[4]) {
    const float4 own[] = {float4_load(block->scalars[0]), float4_load(block->scalars[1]),
                          float4_load(block->scalars[2])};
    return float4_add(float4_dot(own, other), float4_mul(float4_load(block->scalars[3]), other[3]));
}

// Adds so much of the sample to each property. A rotation is taken on the side of the sum so far.
static inline void add_sample(struct pose_block *sum, const float4 sample[TRANSFORM_SCALARS],
                              float4 weights[PATH_COUNT]) {
    weights[CHANNEL_ROTATION] = float4_flip(weights[CHANNEL_ROTATION], dot_rotations(sum, sample));
    EACH_SCALAR(i) {
        const float4 share = float4_mul(sample[i], weights[tkr__path_of_scalar(i)]);
        float4_store(sum->scalars[i], float4_add(float4_load(sum->scalars[i]), share));
    }
}

static inline void scale_block(struct pose_block *block, const float4 factors[PATH_COUNT]) {
    EACH_SCALAR(i)
    float4_store(block->scalars[i],
                 float4_mul(float4_load(block->scalars[i]), factors[tkr__path_of_scalar(i)]));
}

static inline void load_block(const struct pose_block *block, float4 scalars[TRANSFORM_SCALARS]) {
    EACH_SCALAR(i)
    scalars[i] = float4_load(block->scalars[i]);
}

// Gives what is in a block the weight that a sample leaves for it.
static void make_room(struct pose_block *block, const float4 weights[PATH_COUNT]) {
    float4 scalars[TRANSFORM_SCALARS];
    load_block(block, scalars);
    float4 factors[PATH_COUNT];
    for (int path = 0; path < PATH_COUNT; path++)
        factors[path] = float4_sub(float4_all(1), weights[path]);
    factors[CHANNEL_ROTATION] =
        float4_div(factors[CHANNEL_ROTATION], float4_sqrt(dot_rotations(block, scalars)));
    scale_block(block, factors);
}

static void add_playback(const struct playback *playback, const struct pose *pose) {
    const struct mask *mask = playback->mask;
    const float4 whole = float4_all(mask ? fminf(playback->weight, 1) : playback->weight);
    struct key_span keys = {0};
    const struct track *track = playback->clip->tracks.items;
    for (size_t left = playback->clip->tracks.count; left > 0; left--, track++) {
        if (!track->repeats_times)
            keys = tkr__find_keys(track->times.items, track->times.count, (float)playback->time);
        const float4 weight =
            mask ? float4_mul(whole, float4_load(&mask->lanes[(size_t)LANES * track->block]))
                 : whole;
        float4 weights[PATH_COUNT];
        UNROLL(3)
        for (int path = 0; path < PATH_COUNT; path++) {
            float *sum = pose->weights[track->block].paths[path];
            weights[path] = float4_mul(weight, float4_load(track->drives.paths[path]));
            float4_store(sum, float4_add(float4_load(sum), weights[path]));
        }
        if (mask)
            make_room(&pose->locals[track->block], (float4[]){weights[0], weights[1], weights[2]});
        float4 sample[TRANSFORM_SCALARS];
        sample_track(track, keys, sample);
        add_sample(&pose->locals[track->block], sample, weights);
    }
}

// Makes the weights of each property add up to 1, with the rest pose if they are too small.
static inline void finish_average(struct pose_block *block, const struct path_weights *sums,
                                  const struct pose_block *rest) {
    const float4 one = float4_all(1);
    float4 missing[PATH_COUNT];
    float4 factors[PATH_COUNT];
    unsigned too_small = 0;
    unsigned too_large = 0;
    UNROLL(3)
    for (int path = 0; path < PATH_COUNT; path++) {
        const float4 sum = float4_load(sums->paths[path]);
        too_small |= float4_negatives(float4_sub(sum, one));
        too_large |= float4_negatives(float4_sub(one, sum));
        factors[path] = float4_max(sum, one);
        missing[path] = float4_sub(factors[path], sum);
    }
    if (too_small) {
        float4 scalars[TRANSFORM_SCALARS];
        load_block(rest, scalars);
        add_sample(block, scalars, missing);
    }
    if (too_large)
        scale_block(block, (float4[]){float4_div(one, factors[0]), float4_div(one, factors[1]),
                                      float4_div(one, factors[2])});
}

static void add_playbacks(const struct animator *animator, const struct pose *pose,
                          bool are_masked) {
    ARRAY_EACH (const struct playback, playback, &animator->playbacks)
        if (playback->weight > 0 && (playback->mask != NULL) == are_masked)
            add_playback(playback, pose);
}

void tkr__pose_sample(const struct animator *animator, const struct pose *pose) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    memset(pose->locals, 0, skeleton->block_count * sizeof *pose->locals);
    memset(pose->weights, 0, skeleton->block_count * sizeof *pose->weights);
    add_playbacks(animator, pose, false);
    for (size_t block = 0; block < skeleton->block_count; block++)
        finish_average(&pose->locals[block], &pose->weights[block], &skeleton->rest[block]);
    add_playbacks(animator, pose, true);
}

// ---- Morph weights, by the same rules

static void add_morphs(const struct playback *playback, const struct skeleton *skeleton,
                       const struct pose *pose) {
    const struct clip *clip = playback->clip;
    for (size_t i = clip->first_morph_channel; i < clip->channels.count; i++) {
        const struct model_channel *channel = &clip->channels.items[i];
        const struct key_span keys =
            tkr__find_keys(channel->times, channel->key_count, (float)playback->time);
        const struct mask *mask = playback->mask;
        const float weight =
            mask ? fminf(playback->weight, 1) * mask->lanes[channel->node] : playback->weight;
        for (size_t k = 0; k < channel->width; k++) {
            const size_t morph = skeleton->nodes[channel->node].first_morph + k;
            pose->morphs[morph] = pose->morphs[morph] * (mask ? 1 - weight : 1) +
                                  weight * tkr__channel_scalar(channel, keys, k);
            pose->morph_sums[morph] += weight;
        }
    }
}

static void compute_morphs(const struct animator *animator, const struct pose *pose) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    memset(pose->morphs, 0, skeleton->morphs.count * sizeof *pose->morphs);
    memset(pose->morph_sums, 0, skeleton->morphs.count * sizeof *pose->morph_sums);
    ARRAY_EACH (const struct playback, playback, &animator->playbacks)
        if (!playback->mask)
            add_morphs(playback, skeleton, pose);
    for (size_t i = 0; i < skeleton->morphs.count; i++) {
        const float sum = pose->morph_sums[i];
        pose->morphs[i] = sum > 1 ? pose->morphs[i] / sum
                                  : pose->morphs[i] + (1 - sum) * skeleton->morphs.items[i].value;
    }
    ARRAY_EACH (const struct playback, playback, &animator->playbacks)
        if (playback->mask)
            add_morphs(playback, skeleton, pose);
    for (size_t i = 0; animator->morphs && i < skeleton->morphs.count; i++)
        if (!isnan(animator->morphs[i]))
            pose->morphs[i] = animator->morphs[i];
}

// ---- Matrices

static inline void store_row(struct affine matrices[LANES], int row, const float4 turned[3],
                             const float4 scalars[TRANSFORM_SCALARS]) {
    const float4 *scale = scalars + SCALE_SCALAR;
    float4 numbers[] = {float4_mul(turned[0], scale[0]), float4_mul(turned[1], scale[1]),
                        float4_mul(turned[2], scale[2]), scalars[POSITION_SCALAR + row]};
    float4_transpose(numbers);
    UNROLL(4)
    for (int lane = 0; lane < LANES; lane++)
        float4_store(matrices[lane].rows[row], numbers[lane]);
}

// As tkr__compose.
static inline void compose_block(const struct pose_block *block, struct affine matrices[LANES]) {
    float4 q[TRANSFORM_SCALARS];
    load_block(block, q);
    const float4 twice = float4_div(float4_all(2), dot_rotations(block, q));
    const float4 x = float4_mul(q[0], twice);
    const float4 y = float4_mul(q[1], twice);
    const float4 z = float4_mul(q[2], twice);
    const float4 squares[] = {float4_mul(q[0], x), float4_mul(q[1], y), float4_mul(q[2], z)};
    const float4 pairs[] = {float4_mul(q[1], z), float4_mul(q[0], z), float4_mul(q[0], y)};
    const float4 turns[] = {float4_mul(q[3], x), float4_mul(q[3], y), float4_mul(q[3], z)};
    UNROLL(3)
    for (int row = 0; row < 3; row++) {
        const int next = (row + 1) % 3;
        const int last = (row + 2) % 3;
        float4 turned[3];
        turned[row] = float4_sub(float4_all(1), float4_add(squares[next], squares[last]));
        turned[next] = float4_sub(pairs[last], turns[last]);
        turned[last] = float4_add(pairs[next], turns[next]);
        store_row(matrices, row, turned, q);
    }
}

static void take_object(const struct animator *animator, const struct pose *pose, size_t node) {
    if (tkr__is_attached(animator, node))
        tkr__lane_set(&pose->locals[node / LANES], node % LANES,
                      tkr__object_transform(animator->rows[node]));
}

void tkr__pose_compute(const struct animator *animator, const struct pose *pose) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    tkr__pose_sample(animator, pose);
    ARRAY_EACH (const struct awake_node, awake, &animator->awake)
        take_object(animator, pose, awake->node);
    for (size_t node = 1; animator->place == 0 && node < skeleton->node_count; node++)
        take_object(animator, pose, node);
    struct affine *worlds = pose->worlds;
    for (size_t block = 0; block < skeleton->block_count; block++)
        compose_block(&pose->locals[block], worlds + LANES * block);
    const struct skeleton_node *nodes = skeleton->nodes;
    for (size_t node = 1, count = skeleton->node_count; node < count; node++)
        if (nodes[node].parent != 0)
            tkr__affine_mul(&worlds[nodes[node].parent], &worlds[node], &worlds[node]);
    if (skeleton->morphs.count > 0)
        compute_morphs(animator, pose);
}

// All zero for a node that is flattened, which shows nothing anyway.
static struct affine inverse_of(const struct affine *affine) {
    struct matrix matrix = tkr__affine_matrix(affine);
    const mat4s inverse = glms_mat4_inv(tkr__matrix_load(&matrix));
    tkr__matrix_store(&matrix, &inverse);
    return tkr__is_finite(tkr__matrix_column(&matrix, 3)) ? tkr__affine_of(&matrix)
                                                          : (struct affine){0};
}

void tkr__pose_bones(const struct skeleton *skeleton, const struct pose *pose,
                     struct affine *bones) {
    const struct affine *worlds = pose->worlds;
    uint32_t host = 0;
    struct affine to_host = {0};
    const struct bone *bone = skeleton->bones.items;
    for (size_t left = skeleton->bones.count; left > 0; left--, bone++, bones++) {
        tkr__affine_mul(&worlds[bone->node], &bone->inverse_bind, bones);
        if (bone->host == 0)
            continue;
        if (bone->host != host)
            to_host = inverse_of(&worlds[bone->host]);
        host = bone->host;
        tkr__affine_mul(&to_host, bones, bones);
    }
}

bool tkr__pose_of(const struct animator *animator, struct pose *pose) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    if (!tkr__pose_reserve(skeleton))
        return false;
    *pose = tkr__pose_memory(skeleton, 0);
    tkr__pose_compute(animator, pose);
    tkr__pose_bones(skeleton, pose, pose->bones);
    return true;
}
