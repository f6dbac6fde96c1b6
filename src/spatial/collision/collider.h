// The colliders of objects, and for each scene the tree over its colliders.
#ifndef TUKOR_SPATIAL_COLLISION_COLLIDER_H
#define TUKOR_SPATIAL_COLLISION_COLLIDER_H

#include "gpu/geometry/geometry.h"
#include "spatial/box_tree.h"
#include "spatial/collision/convex.h"
#include "world/scene.h"

#include <tukor/collider.h>

// One geometry of a mesh collider.
struct mesh_piece {
    struct geometry *geometry; // holds a reference
    struct matrix local;       // from the geometry to the collider's object
    struct matrix world;       // from the geometry to the world
};

// Where a walk has left an object standing, so that the next one can follow ground that has moved.
struct foothold {
    tkr_id ground;    // 0 for none
    double3 position; // of the object, in the world
    vec3s local;      // that position in the space of the ground
    double3 anchor; // where the ground put `local` then, which differs from `position` by rounding
};

struct collider {
    tkr_id object;
    struct collider_set *set; // of its object's scene; holds a reference. NULL if memory ran out.
    uint32_t leaf;            // its number in that set's tree
    bool is_sprite;           // the object's meshes have no depth, so its z scale means nothing
    tkr_collider_desc desc;   // with the fitted sizes
    struct convex shape;      // in the world; a mesh collider uses only `is_2d`
    ARRAY(struct mesh_piece) pieces; // of a mesh collider
    struct foothold foothold;
};

// An object that is inside a trigger.
struct trigger_pair {
    tkr_id trigger, object;
};
typedef ARRAY(struct trigger_pair) trigger_pair_list;

// What triggers.c keeps from one poll to the next.
struct trigger_state {
    trigger_pair_list inside;  // as the user has been told, or is being told; sorted
    trigger_pair_list earlier; // likewise, in the round before
    trigger_pair_list crossed; // by moves, since this round began
    size_t next_left;          // the first of `earlier` that this round has not looked at
    size_t next_entered;       // likewise, of `inside`
    size_t kept_count;         // how many of `inside` before that one still count
    bool is_in_round;          // the last poll gave an event
};

// The colliders of one scene.
struct collider_set {
    struct resource resource;
    struct box_tree tree;
    size_t trigger_count;
    struct trigger_state triggers;
};

static inline struct collider *tkr__collider_of_leaf(const struct tree_leaf *leaf) {
    return CONTAINER_OF(leaf->number, struct collider, leaf);
}

static inline const tkr_box *tkr__collider_box(const struct collider *collider) {
    return &collider->set->tree.nodes.items[collider->leaf - 1];
}

static inline bool tkr__is_in_layers(const struct collider *collider, uint32_t layers) {
    return layers >> collider->desc.layer & 1;
}

static inline bool tkr__layers_meet(const struct collider *a, const struct collider *b) {
    return !tkr__is_in_layers(a, b->desc.ignored_layers) &&
           !tkr__is_in_layers(b, a->desc.ignored_layers);
}

// ---- store.c. These bring the colliders up to date with their objects first.

// NULL, in silence, if the scene never had a collider.
struct collider_set *tkr__colliders_of(const struct scene *scene);

// NULL, in silence, if the object has none.
struct collider *tkr__collider_peek(uint32_t row);

// NULL, with a message, for a bad handle or an object that has none.
struct collider *tkr__collider_resolve(tkr_object object);

// ---- collider.c

// Checks the description and fits it to the object. NULL after a message.
struct collider *tkr__collider_new(uint32_t row, const tkr_collider_desc *desc);
void tkr__collider_free(struct collider *collider);

// Puts its shape where the object's world matrix says, and returns the box around it.
tkr_box tkr__collider_place(struct collider *collider, const struct matrix *world);

// False once a geometry has been given positions that are not finite, or none at all.
static inline bool tkr__piece_is_usable(const struct mesh_piece *piece) {
    return piece->geometry->position && piece->geometry->bounds.is_finite;
}

// In the world.
struct convex tkr__collider_triangle(const struct collider *collider,
                                     const struct mesh_piece *piece, size_t triangle);

#endif
