// Multiplies a chain of moving transforms into the channels of one node.
#include "asset/model/rigging.h"
#include "base/assert.h"
#include "math/transform.h"

#include <stdlib.h>

// A product of straight movements may curve, so keys that are far apart get others between them.
#define KEYS_PER_SECOND 20
enum {
    ADDED_KEY_LIMIT = 64, // between two keys of the file
};

typedef ARRAY(float) time_array;

// ---- The times

static int compare_times(const void *a, const void *b) {
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

static bool collect_times(const struct chain_link *links, size_t count, time_array *times) {
    for (size_t i = 0; i < count * TRANSFORM_PATH_COUNT; i++) {
        const struct model_channel *channel =
            links[i / TRANSFORM_PATH_COUNT].channels[i % TRANSFORM_PATH_COUNT];
        for (size_t key = 0; channel && key < channel->key_count; key++) {
            if (!ARRAY_PUSH(times, channel->times[key]))
                return false;
        }
    }
    // A chain that does not move gets one key.
    if (times->count == 0)
        return ARRAY_PUSH(times, 0);
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    return true;
}

static bool list_times(const struct chain_link *links, size_t count, time_array *times) {
    time_array given = {0};
    bool is_fine = collect_times(links, count, &given);
    for (size_t i = 0; is_fine && i < given.count; i++) {
        const float gap = i + 1 < given.count ? given.items[i + 1] - given.items[i] : 0;
        const int added_count = (int)glm_min(gap * KEYS_PER_SECOND, ADDED_KEY_LIMIT);
        for (int k = 0; is_fine && k <= added_count; k++) {
            const float time = given.items[i] + gap * (float)k / (float)(added_count + 1);
            if (times->count == 0 || time > times->items[times->count - 1])
                is_fine = ARRAY_PUSH(times, time);
        }
    }
    ARRAY_FREE(&given);
    return is_fine;
}

// ---- The values

// The last key that is not after `time`, or else the first.
static size_t find_key(const struct model_channel *channel, float time) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// The slopes of cubic keys are not used.
static void sample(const struct model_channel *channel, float time, float *value) {
    const size_t key = find_key(channel, time);
    const size_t stride = tkr__floats_per_key(channel);
    const float *from = channel->values + key * stride + (stride - channel->width) / 2;
    vec4s ends[2] = {0};
    memcpy(ends[0].raw, from, channel->width * sizeof *from);
    if (key + 1 < channel->key_count && time > channel->times[key] &&
        channel->interpolation != INTERPOLATION_STEP) {
        memcpy(ends[1].raw, from + stride, channel->width * sizeof *from);
        const float share =
            (time - channel->times[key]) / (channel->times[key + 1] - channel->times[key]);
        if (channel->path == CHANNEL_ROTATION)
            glm_quat_slerp(ends[0].raw, ends[1].raw, share, ends[0].raw);
        else
            ends[0] = glms_vec4_lerp(ends[0], ends[1], share);
    }
    memcpy(value, ends[0].raw, channel->width * sizeof *value);
}

static tkr_transform product_at(const struct chain_link *links, size_t count, float time) {
    struct matrix product = IDENTITY_MATRIX;
    for (size_t i = 0; i < count; i++) {
        tkr_transform transform = links[i].rest;
        for (enum channel_path path = 0; path < TRANSFORM_PATH_COUNT; path++) {
            if (links[i].channels[path])
                sample(links[i].channels[path], time, tkr__transform_part(&transform, path));
        }
        transform.rotation = glms_quat_normalize(transform.rotation);
        struct matrix matrix;
        tkr__compose(&transform, &matrix);
        product = tkr__matrix_mul(&product, &matrix);
    }
    return tkr__decompose(&product);
}

bool tkr__clip_add_chain(struct model_data *model, struct model_clip *clip, uint32_t node,
                         const struct chain_link *links, size_t count) {
    time_array times = {0};
    bool is_fine = list_times(links, count, &times);
    const size_t first = clip->channels.count;
    for (enum channel_path path = 0; path < TRANSFORM_PATH_COUNT; path++)
        is_fine = is_fine && tkr__clip_add_linear(model, clip, node, path, times.count);
    for (size_t key = 0; is_fine && key < times.count; key++) {
        tkr_transform transform = product_at(links, count, times.items[key]);
        for (enum channel_path path = 0; path < TRANSFORM_PATH_COUNT; path++) {
            const struct model_channel *channel = &clip->channels.items[first + path];
            channel->times[key] = times.items[key];
            memcpy(channel->values + key * channel->width, tkr__transform_part(&transform, path),
                   channel->width * sizeof(float));
        }
    }
    ARRAY_FREE(&times);
    return is_fine;
}

// ---- Clips for a model that lacks a tree

// `links` has one for each node of the model.
static bool add_flat_node(struct model_data *model, struct model_clip *flat, uint32_t node,
                          const struct chain_link *links, struct chain_link *chain) {
    size_t first = model->nodes.count;
    for (uint32_t above = node; above > 0; above = model->nodes.items[above].parent)
        chain[--first] = links[above];
    // The name of a sheared node is on its outer half, but its children are on the inner one.
    const uint32_t named = tkr__is_inner_node(model, node) ? node - 1 : node;
    return tkr__clip_add_chain(model, flat, named, chain + first, model->nodes.count - first);
}

static bool fill_flat_clip(struct model_data *model, const struct model_clip *clip,
                           struct model_clip *flat) {
    const size_t count = model->nodes.count;
    struct chain_link *links = tkr__allocate(2 * count, sizeof *links);
    if (!links)
        return false;
    for (size_t node = 0; node < count; node++)
        links[node].rest = model->nodes.items[node].transform;
    ARRAY_EACH (const struct model_channel, channel, &clip->channels) {
        if (channel->path != CHANNEL_WEIGHTS)
            links[channel->node].channels[channel->path] = channel;
    }
    bool is_fine = true;
    for (uint32_t node = 1; is_fine && node < count; node++) {
        const bool is_outer = node + 1 < count && tkr__is_inner_node(model, node + 1);
        is_fine = is_outer || add_flat_node(model, flat, node, links, links + count);
    }
    tkr__free(links);
    return is_fine;
}

static bool repair_flat_clip(const struct model_data *model, struct model_clip *flat) {
    ARRAY_EACH (struct model_channel, channel, &flat->channels) {
        const char *fault = tkr__channel_repair(channel);
        if (fault) {
            return MODEL_FAIL(
                model->path, 0,
                "the node \"%.100s\" cannot be moved, since %s; export the model again",
                model->nodes.items[channel->node].name, fault);
        }
    }
    return true;
}

const struct model_clip *tkr__model_flat_clip(struct model_data *model, size_t index) {
    ASSERT(index < model->clips.count);
    struct model_clip *clip = &model->clips.items[index];
    if (clip->flat)
        return clip->flat;
    struct model_clip flat = {.start = clip->start, .end = clip->end};
    if (fill_flat_clip(model, clip, &flat) && repair_flat_clip(model, &flat))
        clip->flat = tkr__duplicate(&flat, sizeof flat);
    if (!clip->flat)
        tkr__model_clip_free(&flat);
    return clip->flat;
}
