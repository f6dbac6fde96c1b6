// The exact value of a channel at a time, by the formulas of glTF. This is the plain path; clip.h
// has the fast one.
#ifndef TUKOR_ANIMATION_CHANNEL_H
#define TUKOR_ANIMATION_CHANNEL_H

#include "asset/rig.h"

// A moment between two keys. Before the first key and after the last, the two are the same.
struct key_span {
    size_t before, after;
    float share; // of the way from one to the other
};

// If several keys have that very time, the last of them comes before it.
struct key_span tkr__find_keys(const float *times, size_t count, float time);

// One scalar of any value but a rotation.
float tkr__channel_scalar(const struct model_channel *channel, struct key_span keys, size_t scalar);

versors tkr__channel_rotation(const struct model_channel *channel, struct key_span keys);

// No scalar of the channel ever gets further from zero than this.
float tkr__channel_extent(const struct model_channel *channel);

#endif
