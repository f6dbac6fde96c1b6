// What a scene keeps from draw to draw, so that a frame spends time only on what has changed.
//
//   batch       one mesh, as all the objects of one group draw it
//   batch set   the batches of one group, or of one mesh or provider that is a child of the scene
//   batch plan  which uniforms come from below the scene, for all batches that are built alike
//   bucket      the batches that differ only in numbers, and so can share an instanced draw
//   draw list   all of the above, for one scene and one override
//
// A chain has two parts. The outer part ends with the scene, and is new in each draw. The inner
// part starts with the object, and belongs to the batch. The outer part comes first, so it wins.
#ifndef TUKOR_RENDER_BATCH_H
#define TUKOR_RENDER_BATCH_H

#include "render/frustum.h"
#include "render/walk.h"

enum {
    MATERIAL_LINK = 2 // in the usual inner chain: an object, its mesh, a material and a program
};

// ---- Batch plans

// A uniform that the inner part of a chain offers.
struct inner_uniform {
    uint32_t uniform;                  // its index in the program's interface
    uint32_t words;                    // of all of its elements
    uint32_t offset;                   // in a batch's `words`
    const struct value_source *object; // what the group's object offers; may be NULL
    const struct slot *material;       // what the material at MATERIAL_LINK offers; may be NULL
    uint64_t member_bit; // of that slot, if a pool's objects can differ in it; or else 0
    bool is_state;       // a sampler or in a block, so it cannot be per instance
    bool is_model;       // the object's modelMatrix
    enum {
        INNER_WINS,
        OUTER_WINS,
        BOTH_WIN // each has some elements of an array, or the outer has what the inner leaves unset
    } winner;    // in the present draw
};

struct batch_plan {
    struct keyed keyed; // by the program and the inner layouts
    size_t users;       // batches
    struct build *build;
    const struct plan *inner;             // for the inner part alone
    ARRAY(struct resource *) held;        // the interface and the layouts, which keep that alive
    ARRAY(struct inner_uniform) uniforms; // those that objects offer come first
    size_t object_uniform_count;
    size_t word_count; // of all of them
    bool has_pools;    // some batch of it is or was a pool's
    bool *varies;      // room for a flag for each active uniform

    // Of the present draw.
    stamp prepared_at;
    const struct plan *full; // for the whole chain; NULL if memory ran out
    stamp listed_at;         // the view's last pass that met it
    enum {
        FRUSTUM_NONE,     // its objects cannot be culled
        FRUSTUM_SHARED,   // the next field is the view of all of its batches
        FRUSTUM_BY_BATCH, // they supply the camera's matrices themselves
    } culling;
    struct frustum frustum;
    bool is_plain;   // its vertex shader keeps a mesh within the mesh's bounds
    bool uses_index; // the scene's index has been tested against that very frustum
};

// ---- Buckets

struct bucket {
    struct keyed keyed; // by the plan, the geometry, the handedness, the textures and the blocks
    size_t users;       // batches
    uint32_t sort_key;  // close together for buckets of one program
    tkr_pipeline pipeline;
    uint32_t pipeline_number; // buckets with the same number have the same pipeline state

    struct group *pooled;   // of the pool that small groups join; holds a reference, or is NULL
    bool has_object_values; // some object in it has, or had, values of its own
    bool *differs;          // for each inner uniform: some batch has not the value below
    union word words[];     // those of its first batch
};

// ---- Batches

// What a batch's pipeline state allows. See order.h.
enum order_rule {
    ANYWHERE,     // opaque, and the depth test alone decides what is seen
    AMONG_OPAQUE, // keeps its place in creation order among the opaque objects
    BY_DEPTH,     // blended
    FIXED,        // keeps its place among all
};

struct batch {
    struct group *group;   // NULL for a batch of one, which is outside any group
    struct bucket *bucket; // NULL for a nested scene, and so is the next field
    struct batch_plan *plan;
    union word *words;        // the values of its inner uniforms, for an object that sets none
    stamp edited_at;          // when those last changed
    uint64_t differing;       // its group's, if it draws a pool with the objects' materials
    uint32_t pipeline_number; // its bucket's

    // What culling, levels of detail and proxies leave, in the present draw.
    size_t visible_count;              // of objects
    const uint64_t *visible;           // a bit for each object; NULL if all of them are
    uint64_t *mask;                    // room for those bits
    const struct proxy_batch *proxies; // NULL, or pieces of proxies to draw along with it

    struct batch_set *set;
    struct draw_item item;     // the mesh, and what it is drawn with; its plan is not kept
    struct scene *nested;      // a scene to draw in place of an item
    struct provider_ref *refs; // the inner part of its chain
    uint32_t ref_count;
    enum order_rule rule;
    stamp rule_changed_at, bucket_changed_at;
    uint32_t entry_count;         // while an order is being updated
    struct instance_cache *whole; // the records of its whole group; NULL while that is small
};

typedef ARRAY(struct batch *) batch_list;

// One object of a batch.
struct instance {
    const struct batch *batch;
    uint32_t place; // in its group; 0 if it has none
};

struct batch_set {
    struct group *group; // holds a reference; NULL for a child of the scene
    uint64_t serial;     // that child's place in creation order
    struct draw_list *list;
    struct batch_set *next; // the same group's, in another list
    uint32_t index;         // in the list's `sets`
    bool is_volatile;       // it may change without notice, so it is walked in every draw
    bool is_watched;        // it is in the list's `watched`
    bool is_dropped;        // and will be freed once the orders have let go of it
    stamp made_at, walked_at, resolved_at;
    size_t count;
    struct batch batches[]; // in the order of the walk, followed by their refs and words
};

typedef ARRAY(struct batch_set *) set_list;

static inline size_t tkr__batch_size(const struct batch *batch) {
    return batch->group ? batch->group->count : 1;
}

static inline int tkr__batch_layer(const struct batch *batch) {
    return batch->group ? batch->group->key.layer : 0;
}

// Whether its objects must each get that uniform from a material of their own.
static inline bool tkr__differs_by_material(const struct batch *batch,
                                            const struct inner_uniform *inner) {
    return batch->differing & inner->member_bit;
}

// Whether the depth test alone decides what is seen.
bool tkr__nearest_wins(const tkr_pipeline *pipeline);

// ---- bucket.c

// For an inner chain that has gathered. Returns it with one more user, or NULL if memory ran out.
struct batch_plan *tkr__batch_plan_for(struct draw_list *list, struct build *build,
                                       struct chain inner, bool has_object);
void tkr__batch_plan_release(struct draw_list *list, struct batch_plan *plan); // NULL is fine

// Reads its values, and puts it in the bucket where it then belongs. False if memory ran out.
bool tkr__batch_resolve(struct batch *batch, bool may_have_moved);
void tkr__batch_leave_bucket(struct batch *batch);

// The whole chain of one of its objects. Valid until the next call for the same scene.
struct chain tkr__batch_chain(const struct batch *batch, uint32_t place);

// Works out, once in a draw, what the outer chain means to its plan. False if memory ran out.
bool tkr__batch_prepare(const struct batch *batch);

// NULL if the inner chain does not decide that uniform in the present draw.
const struct inner_uniform *tkr__inner_uniform(const struct batch_plan *plan, size_t uniform);

static inline size_t tkr__uniform_index(const struct build *build, const struct uniform *uniform) {
    return (size_t)(uniform - build->interface->uniforms.items);
}

#endif
