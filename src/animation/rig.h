// A rig is a skeleton with its clips. Each loaded model has one, and its copies share it.
#ifndef TUKOR_ANIMATION_RIG_H
#define TUKOR_ANIMATION_RIG_H

#include "animation/clip.h"
#include "world/pose.h"

#include <tukor/animation.h>

// All that any clip or any call has ever done to one node, in any copy. It only grows.
struct node_limits {
    tkr_box positions;             // relative to its parent
    float least_scale, most_scale; // on any axis, without sign
    bool turns;                    // its rotation or its scale has not stayed as at rest
    bool is_driven;                // some clip that was played has a channel for it

    // What follows from those, in the space of the model.
    tkr_box origins;                   // its origin is within `radius` of this box
    float radius;                      // 0 unless an ancestor turns
    float least_stretch, most_stretch; // of any vector
    bool is_fixed;                     // neither it nor an ancestor turns, so it has these axes:
    struct matrix axes;
};

// The nodes at and below one node.
struct mask {
    uint32_t node;
    float lanes[]; // for each node of each block, 1 or 0
};

struct rig {
    struct resource resource;
    struct resource *owner; // of the skeleton; holds a reference
    struct skeleton *skeleton;
    ARRAY(struct clip *) clips;
    ARRAY(struct mask *) masks; // that have been asked for

    struct node_limits *limits;    // by node; NULL until a copy is first posed
    float most_morph;              // the limit of all morph weights, without sign
    ARRAY(struct reach *) reaches; // by host; each holds a reference
};

// Has no clips yet. NULL if memory ran out.
struct rig *tkr__rig_new(struct skeleton *skeleton, struct resource *owner);

// Takes over the list, which is not empty, and holds on to the `owner` of its keys. A name that is
// empty or taken gets a number. False if memory ran out.
bool tkr__rig_add_clip(struct rig *rig, const char *name, channel_list *channels,
                       struct resource *owner);

// NULL, in silence, unless a clip has just this name.
struct clip *tkr__rig_find_clip(const struct rig *rig, const char *name);

// NULL means the first. NULL after a message.
struct clip *tkr__rig_require_clip(const struct rig *rig, const char *name);

// As tkr_model_get_clips. `rig` may be NULL.
size_t tkr__rig_list_clips(const struct rig *rig, tkr_clip_info *clips, size_t capacity);

// NULL after a message.
const struct mask *tkr__rig_mask(struct rig *rig, const char *joint);

// ---- reach.c: bounds that hold for every pose

// Gives the rig limits and reaches, unless it has them. False if memory ran out.
bool tkr__rig_start_limits(struct rig *rig);

// Each of these widens the limits, and the reaches with them.
void tkr__rig_allow_clip(struct rig *rig, const struct clip *clip);
void tkr__rig_allow_transform(struct rig *rig, uint32_t node, const tkr_transform *transform);
void tkr__rig_allow_morph(struct rig *rig, float weight);

#endif
