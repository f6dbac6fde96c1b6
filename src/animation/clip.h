// A clip of one model, in the form in which it is sampled with SIMD.
//
// The channels of four nodes are baked into one track of frames, and a sample is a straight line
// between two frames. A step is two frames with the same time. A curve or a wide turn gets so many
// frames that the line is within a ten-thousandth of it.
#ifndef TUKOR_ANIMATION_CLIP_H
#define TUKOR_ANIMATION_CLIP_H

#include "animation/skeleton.h"

struct track {
    uint32_t block;                  // of the skeleton
    bool repeats_times;              // they are those of the track before
    struct path_weights drives;      // 1 for a property that has a channel, and else 0
    ARRAY(float) times;              // none is earlier than the one before
    ARRAY(struct pose_block) frames; // one for each time
};

typedef ARRAY(struct model_channel) channel_list;

struct clip {
    symbol name;
    float duration;
    channel_list channels;  // with the model's own numbers for the nodes
    struct resource *owner; // of their keys; holds a reference

    // These are made when it is first played.
    bool is_baked;
    size_t first_morph_channel; // the channels are then sorted, and those of morph weights are last
    ARRAY(struct track) tracks;
};

// False if memory ran out.
bool tkr__clip_bake(struct clip *clip, const struct skeleton *skeleton);

void tkr__clip_free(struct clip *clip);

#endif
