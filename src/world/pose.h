// What the folders below animation/ know of animated models.
//
// A spawned copy has an object for each node, but while it plays, most of those are only joints
// that nobody looks at. Such an object is dormant: it is hidden, and its transform and its world
// matrix are left as they were. It wakes when a public call hands out its handle.
//
// An object is posed if a skin or morph targets change the shape of its meshes. Its group then has
// a reach.
#ifndef TUKOR_WORLD_POSE_H
#define TUKOR_WORLD_POSE_H

#include "gpu/geometry/geometry.h"
#include "world/group.h"

// Around every shape that the meshes of a posed object can take, in the object's own space. So
// culling needs no pose.
struct reach {
    struct resource resource;
    tkr_box box;
};

// animation/ sets these before it gives any object the flag ROW_ANIMATED.
struct pose_hooks {
    void (*advance)(const struct scene *scene, double seconds); // the clips of all its objects
    void (*forget)(uint32_t row);                               // it is about to be destroyed
    void (*wake)(uint32_t row);                                 // it is dormant and wanted
    void (*note_moved)(uint32_t row);                           // a ROW_JOINT has a new transform

    // These three are for posed objects.
    void (*locate)(uint32_t row, float place[4]); // its pose in the pose texture; see glsl/pose.c
    bool (*read_bone)(uint32_t row, size_t index, struct matrix *bone); // false if there is none
    // The posed position of each vertex, valid until the next call. NULL if the pose leaves the
    // geometry as it is, or if memory ran out.
    const vec3s *(*deform)(uint32_t row, const struct geometry *geometry);
};

extern const struct pose_hooks *tkr__pose_hooks;

static inline bool tkr__object_is_posed(uint32_t row) {
    return tkr__object_group(row)->key.reach != NULL;
}

// As the hook `deform`, for any object.
static inline const vec3s *tkr__posed_positions(uint32_t row, const struct geometry *geometry) {
    return tkr__object_is_posed(row) ? tkr__pose_hooks->deform(row, geometry) : NULL;
}

// The handle of an object, for a public call that has found it. The caller may go on to read or
// move the object, so it must follow the clips from now on.
static inline tkr_id tkr__hand_out(uint32_t row) {
    if (tkr__row_has(row, ROW_ANIMATED))
        tkr__row_set(row, ROW_HANDED_OUT, true);
    if (tkr__row_has(row, ROW_DORMANT))
        tkr__pose_hooks->wake(row);
    return tkr__object_id(row);
}

// ---- For animation/

// A dormant object has only dormant ones below it.
void tkr__object_set_dormant(uint32_t row, bool is_dormant);

// NULL makes it rigid again. False if memory ran out.
bool tkr__object_set_reach(uint32_t row, struct reach *reach);

const tkr_transform *tkr__object_transform(uint32_t row);

// Leaves the object alone if the transform is the same, or is not finite.
void tkr__object_set_transform(uint32_t row, const tkr_transform *transform);

#endif
