// Multiplies a chain of moving transforms into the channels of one node.
#include "asset/model/rigging.h"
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
    if (times->count > 0)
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
    for (enum channel_path path = 0; times.count > 0 && path < TRANSFORM_PATH_COUNT; path++)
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
