// Collects the clips of a model, and checks their keys once the file is read.
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"
#include "base/assert.h"
#include "math/scan.h"
#include "math/transform.h"

enum {
    CHANNEL_PATH_COUNT = CHANNEL_WEIGHTS + 1,
};

// ---- Adding and freeing

struct model_clip *tkr__model_add_clip(struct model_data *model, const char *name) {
    if (!tkr__model_within(model, model->clips.count + 1, MODEL_PART_LIMIT, "clips") ||
        !ARRAY_PUSH(&model->clips, (struct model_clip){0}))
        return NULL;
    struct model_clip *clip = &model->clips.items[model->clips.count - 1];
    clip->name = tkr__copy_string(name);
    return clip->name ? clip : NULL;
}

struct model_channel *tkr__clip_add_channel(struct model_data *model, struct model_clip *clip,
                                            const struct model_channel *form) {
    const uint64_t size = (uint64_t)form->key_count * (1 + tkr__floats_per_key(form));
    if (!tkr__model_within(model, model->key_number_count + size, MODEL_KEY_NUMBER_LIMIT,
                           "numbers in the keys of its clips") ||
        !ARRAY_PUSH(&clip->channels, *form))
        return NULL;
    model->key_number_count += (size_t)size;
    struct model_channel *channel = &clip->channels.items[clip->channels.count - 1];
    channel->times = tkr__allocate(form->key_count, sizeof *channel->times);
    channel->values =
        channel->times ? tkr__allocate(form->key_count, tkr__floats_per_key(form) * sizeof(float))
                       : NULL;
    return channel->values ? channel : NULL;
}

struct model_channel *tkr__clip_add_linear(struct model_data *model, struct model_clip *clip,
                                           uint32_t node, enum channel_path path,
                                           size_t key_count) {
    const struct model_channel form = {node, path, INTERPOLATION_LINEAR,
                                       path == CHANNEL_ROTATION ? 4 : 3, key_count};
    return tkr__clip_add_channel(model, clip, &form);
}

struct model_channel *tkr__clip_copy_channel(struct model_data *model,
                                             const struct model_channel *form, const float *times,
                                             const float *values) {
    struct model_channel *copy =
        tkr__clip_add_channel(model, &model->clips.items[model->clips.count - 1], form);
    if (!copy)
        return NULL;
    memcpy(copy->times, times, form->key_count * sizeof *times);
    memcpy(copy->values, values, form->key_count * tkr__floats_per_key(form) * sizeof *values);
    return copy;
}

static void free_channel(struct model_channel *channel) {
    tkr__free(channel->times);
    tkr__free(channel->values);
}

void tkr__clip_drop_channel(struct model_clip *clip) {
    ASSERT(clip->channels.count > 0);
    free_channel(&clip->channels.items[--clip->channels.count]);
}

void tkr__model_clip_free(struct model_clip *clip) {
    ARRAY_EACH (struct model_channel, channel, &clip->channels)
        free_channel(channel);
    ARRAY_FREE(&clip->channels);
    tkr__free(clip->name);
    if (clip->flat)
        tkr__model_clip_free(clip->flat);
    tkr__free(clip->flat);
    *clip = (struct model_clip){0};
}

// ---- Keys

// Exporters write two keys at one time for a jump. The second is moved on by the smallest step.
static bool order_times(struct model_channel *channel) {
    float *times = channel->times;
    float given = times[0];
    for (size_t key = 1; key < channel->key_count; key++) {
        if (times[key] < given)
            return false;
        given = times[key];
        // A step of its own is needed near 0, where a division by the smallest one would overflow.
        const float earliest =
            glm_max(nextafterf(times[key - 1], INFINITY), times[key - 1] + 1e-9F);
        times[key] = glm_max(given, earliest);
    }
    return isfinite(times[channel->key_count - 1] - times[0]);
}

static bool align_rotations(struct model_channel *channel) {
    const bool is_cubic = channel->interpolation == INTERPOLATION_CUBIC;
    versors before = {0};
    for (size_t key = 0; key < channel->key_count; key++) {
        float *value = channel->values + (is_cubic ? 12 * key + 4 : 4 * key);
        versors rotation;
        memcpy(rotation.raw, value, sizeof rotation.raw);
        if (!tkr__is_rotation(rotation))
            return false;
        const float length = glms_quat_norm(rotation);
        const float factor = (glms_quat_dot(rotation, before) < 0 ? -1 : 1) / length;
        for (int i = 0; !is_cubic && i < 4; i++)
            before.raw[i] = value[i] *= factor;
    }
    return true;
}

const char *tkr__channel_repair(struct model_channel *channel) {
    if (channel->key_count == 0)
        return "it has no keys";
    if (!tkr__are_finite(channel->times, channel->key_count) ||
        !tkr__are_finite(channel->values, channel->key_count * tkr__floats_per_key(channel)))
        return "its keys have numbers that are not finite";
    if (!order_times(channel))
        return "its keys are not sorted by time";
    if (channel->path == CHANNEL_ROTATION && !align_rotations(channel))
        return "one of its rotations is zero or too large";
    return NULL;
}

// ---- Clips

// A sheared node is two nodes, of which the outer one has the name. Keys cannot shear, so a node
// that has them loses its shear. Returns the node that the keys belong to.
static uint32_t remove_shear(struct model_data *model, uint32_t index) {
    struct model_node *inner = &model->nodes.items[index];
    if (!tkr__is_inner_node(model, index))
        return index;
    struct model_node *outer = &model->nodes.items[inner->parent];
    struct matrix matrices[2];
    tkr__compose(&outer->transform, &matrices[0]);
    tkr__compose(&inner->transform, &matrices[1]);
    const struct matrix whole = tkr__matrix_mul(&matrices[0], &matrices[1]);
    outer->transform = tkr__decompose(&whole);
    inner->transform = IDENTITY_TRANSFORM;
    return inner->parent;
}

struct clip_checker {
    struct model_data *model;
    uint32_t *last_clips; // for each path of each node, the last clip that had a channel for it
    bool has_warned;      // one warning is enough for a file
};

static bool check_channel(struct clip_checker *checker, const struct model_clip *clip,
                          struct model_channel *channel) {
    struct model_data *model = checker->model;
    ASSERT(channel->node < model->nodes.count && channel->width > 0);
    if (channel->path != CHANNEL_WEIGHTS)
        channel->node = remove_shear(model, channel->node);
    const uint32_t number = (uint32_t)(clip - model->clips.items);
    uint32_t *last_clip = &checker->last_clips[CHANNEL_PATH_COUNT * channel->node + channel->path];
    const char *fault =
        *last_clip == number ? "another channel has the same target" : tkr__channel_repair(channel);
    if (!fault) {
        *last_clip = number;
    } else if (!checker->has_warned) {
        MODEL_WARN(model->path, 0,
                   "in the clip \"%.100s\", a channel of the node \"%.100s\" is left out, since "
                   "%s; export the model again",
                   clip->name, model->nodes.items[channel->node].name, fault);
        checker->has_warned = true;
    }
    return !fault;
}

static void finish_clip(struct clip_checker *checker, struct model_clip *clip) {
    size_t kept_count = 0;
    clip->start = INFINITY;
    clip->end = -INFINITY;
    ARRAY_EACH (struct model_channel, channel, &clip->channels) {
        if (!check_channel(checker, clip, channel)) {
            free_channel(channel);
            continue;
        }
        clip->start = glm_min(clip->start, channel->times[0]);
        clip->end = glm_max(clip->end, channel->times[channel->key_count - 1]);
        clip->channels.items[kept_count++] = *channel;
    }
    clip->channels.count = kept_count;
}

bool tkr__model_finish_clips(struct model_data *model) {
    if (model->clips.count == 0)
        return true;
    struct clip_checker checker = {model,
                                   tkr__new_index_table(CHANNEL_PATH_COUNT * model->nodes.count)};
    if (!checker.last_clips)
        return false;
    size_t kept_count = 0;
    ARRAY_EACH (struct model_clip, clip, &model->clips) {
        finish_clip(&checker, clip);
        if (clip->channels.count > 0)
            model->clips.items[kept_count++] = *clip;
        else
            tkr__model_clip_free(clip);
    }
    model->clips.count = kept_count;
    tkr__free(checker.last_clips);
    return true;
}
