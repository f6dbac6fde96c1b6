// The animation state of one spawned copy: its playing clips, and the objects of its nodes.
//
// An animator keeps no pose. That is computed from the clips whenever a draw or a query needs it.
// Only the objects that are awake get their transforms from the clips, and the pose then takes
// whatever transform they have, so a program can change it. See world/pose.h.
#ifndef TUKOR_ANIMATION_ANIMATOR_H
#define TUKOR_ANIMATION_ANIMATOR_H

#include "animation/rig.h"

// One playing clip. tkr_playback explains the fields.
struct playback {
    const struct clip *clip; // it is baked
    const struct mask *mask; // may be NULL
    double time;
    float speed, weight, fade, target_weight;
    bool once;
};

struct awake_node {
    uint32_t node;
    uint32_t driven; // a bit for each `enum channel_path` that a clip last wrote to its object
};

typedef ARRAY(struct playback) playback_list;

struct animator {
    struct rig *rig;                // holds a reference
    playback_list playbacks;        // in the order in which they were started
    ARRAY(struct awake_node) awake; // without the root
    float *morphs;            // by morph, the weight that was set, or NAN; NULL until one is set
    struct texel_range range; // of its pose in the pose texture; empty if it has no posed object
    stamp changed_at;         // when its pose may last have changed
    stamp uploaded_at;        // when the texture last got that
    float speed;              // of all playbacks
    uint32_t place;           // in the list of active ones, counted from 1; 0 while it is at rest
    bool owes_waking;         // a dormant object was handed out when no group could be changed
    uint32_t rows[];          // by node, its object; NO_ROW once that is destroyed
};

// Gives one to a copy that has just been spawned. False if memory ran out.
bool tkr__animator_new(struct rig *rig, const tkr_object *objects);

// For a ROW_ANIMATED.
struct animator *tkr__animator_of(uint32_t row);
uint32_t tkr__first_bone(uint32_t row); // of its node

// NULL unless the object is the root of a copy that has one. The first reports only a bad handle.
struct animator *tkr__animator_find(tkr_object root);
struct animator *tkr__animator_require(tkr_object root);

// From now on its objects follow its pose. False after a message.
bool tkr__animator_activate(struct animator *animator);

// After any change to the playbacks or the morph weights of an active one.
void tkr__animator_refresh(struct animator *animator);

// Whether the node's object is still where the model put it in the tree of objects.
static inline bool tkr__is_attached(const struct animator *animator, size_t node) {
    const uint32_t row = animator->rows[node];
    const uint32_t parent = animator->rows[animator->rig->skeleton->nodes[node].parent];
    return row != NO_ROW && parent != NO_ROW && tkr__object_parent(row) == parent;
}

// playback.c: lets so many seconds pass. False if that changes nothing.
bool tkr__playbacks_advance(struct animator *animator, double seconds);

// deform.c: the hooks `deform` and `read_bone`.
const vec3s *tkr__deform(uint32_t row, const struct geometry *geometry);
bool tkr__read_bone(uint32_t row, size_t index, struct matrix *bone);

#endif
