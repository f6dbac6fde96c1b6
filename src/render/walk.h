// The walk down the provider tree. It keeps the chain of providers above wherever it is, and stops
// at each mesh and each scene.
#ifndef TUKOR_RENDER_WALK_H
#define TUKOR_RENDER_WALK_H

#include "uniform/plan.h"
#include "world/lod.h"
#include "world/material.h"
#include "world/mesh.h"
#include "world/ref.h"
#include "world/scene.h"

typedef ARRAY(struct provider_ref) ref_list;

// One mesh, and what it is drawn with.
struct draw_item {
    const struct mesh *mesh;         // its node is in the chain
    struct geometry *geometry;       // the mesh's own, or that of a level of detail
    const struct material *material; // NULL if the mesh has only a program
    const struct program *program;   // never NULL
    const struct plan *plan;         // for the program and the chain as it now is
    bool is_posed;                   // its object's pose must be uploaded before it is drawn

    // A mesh with levels of detail is visited at each of them in turn, the finest first.
    const struct mesh *owner; // the mesh that has the levels, or else this one
    const struct lod *lod;    // NULL if there are none
    unsigned level;           // 0 is the finest
    unsigned ordinal;         // of the owner, among its object's meshes that have levels
};

struct walk {
    ref_list chain;                  // the first that has a value wins
    size_t extra_count;              // so many of the chain's first providers are extras
    const struct material *override; // replaces every material; may be NULL
    bool lacks_extra;                // an extra had a bad handle, which has been reported
    unsigned scene_depth;            // of scenes within scenes
    struct draw_item within;         // the coarser level that the walk is in; else all zero
    unsigned lod_count;              // meshes with levels, since the latest object
    unsigned chosen_level;           // for a visitor that draws only one
    void (*visit_item)(struct walk *walk, const struct draw_item *item);
    void (*visit_scene)(struct walk *walk, struct scene *scene); // it has joined the chain
    // Optional: stands in for tkr__plan_for.
    const struct plan *(*find_plan)(const struct walk *walk, const struct program *program);
};

static inline struct chain tkr__walk_chain(const struct walk *walk) {
    return (struct chain){walk->chain.items, walk->chain.count};
}

// Starts the chain with a draw's extras. False after a message.
bool tkr__walk_start(struct walk *walk, const tkr_provider *extras, size_t count);

// Starts it as a copy of `chain`, to go on from where `outer` is. False after a message.
bool tkr__walk_resume(struct walk *walk, const struct walk *outer, struct chain chain);

// Visits all that is drawn at or below a provider. An object brings its scene's values along.
void tkr__walk_down(struct walk *walk, const struct provider_ref *ref);

// The two steps of that for an object. The first adds its scene to the chain, and is false after a
// message. The second also takes any other provider.
bool tkr__walk_push_scene_of(struct walk *walk, uint32_t row);
void tkr__walk_into(struct walk *walk, const struct provider_ref *ref);

// Likewise from one that has gathered and reported, adding nothing above it.
void tkr__walk_from(struct walk *walk, struct provider_ref ref);

// Walks down a provider's child. The root of a spawned model brings its parts along.
void tkr__walk_child(struct walk *walk, const struct provider_ref *child);

// Likewise each child that draws. The parent is in the chain already.
void tkr__walk_children(struct walk *walk, const struct provider *parent);

// False, with a message, unless the id is that of a provider which can have a mesh below it.
bool tkr__resolve_drawable(tkr_id id, struct provider_ref *ref);

static inline const tkr_pipeline *tkr__item_pipeline(const struct draw_item *item) {
    static const tkr_pipeline standard = {0};
    return item->material ? &item->material->pipeline : &standard;
}

// The outermost object is the one whose transform is committed. NO_ROW if there is none.
static inline uint32_t tkr__outermost_row(struct chain chain) {
    for (size_t i = 0; i < chain.count; i++)
        if (tkr__ref_row(&chain.refs[i]) != NO_ROW)
            return tkr__ref_row(&chain.refs[i]);
    return NO_ROW;
}

static inline bool tkr__chain_is_mirrored(struct chain chain) {
    const uint32_t row = tkr__outermost_row(chain);
    return row != NO_ROW && tkr__object_group(row)->key.is_mirrored;
}

#endif
