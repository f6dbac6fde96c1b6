// Finding keys, and interpolating between them.
#include "animation/channel.h"

// Keys are usually evenly spaced, so the first guess is nearly always right.
static size_t find_before(const float *times, size_t count, float time) {
    size_t low = 0;
    size_t high = count - 1;
    const float share = (time - times[low]) / (times[high] - times[low]);
    const size_t guess = share < 1 ? (size_t)(int32_t)(share * (float)(int32_t)high) : low;
    if (guess < high && times[guess] <= time && time < times[guess + 1])
        return guess;
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        if (times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

struct key_span tkr__find_keys(const float *times, size_t count, float time) {
    if (time < times[0])
        return (struct key_span){0, 0};
    if (!(time < times[count - 1]))
        return (struct key_span){count - 1, count - 1};
    const size_t key = find_before(times, count, time);
    return (struct key_span){key, key + 1, (time - times[key]) / (times[key + 1] - times[key])};
}

static float hermite(const struct model_channel *channel, struct key_span keys, size_t scalar) {
    const size_t width = channel->width;
    const float *from = channel->values + 3 * width * keys.before + scalar;
    const float *to = channel->values + 3 * width * keys.after + scalar;
    const float seconds = channel->times[keys.after] - channel->times[keys.before];
    return glm_hermite(keys.share, from[width], seconds * from[2 * width], seconds * to[0],
                       to[width]);
}

float tkr__channel_scalar(const struct model_channel *channel, struct key_span keys,
                          size_t scalar) {
    if (channel->interpolation == INTERPOLATION_CUBIC)
        return hermite(channel, keys, scalar);
    const float from = channel->values[channel->width * keys.before + scalar];
    const float to = channel->values[channel->width * keys.after + scalar];
    if (channel->interpolation == INTERPOLATION_STEP || keys.share == 0)
        return from;
    return keys.share == 1 ? to : glm_lerp(from, to, keys.share);
}

// The two keys have length 1, and are on the same side.
static versors slerp(const float from[4], const float to[4], float share) {
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += (double)from[i] * to[i];
    const double angle = acos(fmin(cosine, 1));
    const bool is_tiny = angle < 1e-3;
    const double from_factor = is_tiny ? 1 - share : sin((1 - share) * angle) / sin(angle);
    const double to_factor = is_tiny ? share : sin(share * angle) / sin(angle);
    versors rotation;
    for (int i = 0; i < 4; i++)
        rotation.raw[i] = (float)(from_factor * from[i] + to_factor * to[i]);
    return rotation;
}

versors tkr__channel_rotation(const struct model_channel *channel, struct key_span keys) {
    if (channel->interpolation == INTERPOLATION_LINEAR)
        return slerp(channel->values + 4 * keys.before, channel->values + 4 * keys.after,
                     keys.share);
    versors rotation;
    for (size_t i = 0; i < 4; i++)
        rotation.raw[i] = tkr__channel_scalar(channel, keys, i);
    return tkr__is_rotation(rotation) ? glms_quat_normalize(rotation) : glms_quat_identity();
}

// A cubic curve stays between the control points of its Bezier form, which are a third of the way
// along each slope.
float tkr__channel_extent(const struct model_channel *channel) {
    const bool is_cubic = channel->interpolation == INTERPOLATION_CUBIC;
    const size_t width = channel->width;
    float extent = 0;
    for (size_t key = 0; key < channel->key_count; key++) {
        const float *values = channel->values + tkr__floats_per_key(channel) * key;
        const float *time = channel->times + key;
        const float before = key > 0 ? (time[0] - time[-1]) / 3 : 0;
        const float after = key + 1 < channel->key_count ? (time[1] - time[0]) / 3 : 0;
        for (size_t i = 0; i < width; i++) {
            const float lean =
                is_cubic ? fmaxf(before * fabsf(values[i]), after * fabsf(values[2 * width + i]))
                         : 0;
            extent = fmaxf(extent, fabsf(values[is_cubic ? width + i : i]) + lean);
        }
    }
    return extent;
}
