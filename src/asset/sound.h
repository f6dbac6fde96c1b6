// Decoding sound files into 16-bit samples, mono or stereo.
#ifndef TUKOR_ASSET_SOUND_H
#define TUKOR_ASSET_SOUND_H

#include "base/array.h"

#include <math.h>

enum {
    LOWEST_SAMPLE_RATE = 1000,
    HIGHEST_SAMPLE_RATE = 768000,
    MOST_SAMPLES = 1 << 28, // of all channels together: 50 minutes of stereo at 44,100 Hz
};

struct sound_data {
    ARRAY(int16_t) samples; // for stereo, left and right take turns
    int channels;           // 1 or 2
    int rate;               // frames in a second; a frame has one sample of each channel
};

// On success there is at least one frame. False after a message, and then there is nothing to free.
bool tkr__sound_decode(struct sound_data *sound, const char *name, const void *bytes, size_t size);

// From the range -1 to 1. What lies outside is clipped, and NaN is silence.
static inline int16_t tkr__to_sample(float level) {
    const float scaled = level * (INT16_MAX + 1);
    if (scaled > INT16_MIN && scaled < INT16_MAX)
        return (int16_t)(scaled + copysignf(0.5F, scaled));
    return scaled > 0 ? INT16_MAX : scaled < 0 ? INT16_MIN : 0;
}

#endif
