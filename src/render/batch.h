// A batch is one mesh as all the objects of a group draw it. They share every provider but one:
// the object itself. A mesh that is drawn outside any group is a batch of one.
#ifndef TUKOR_RENDER_BATCH_H
#define TUKOR_RENDER_BATCH_H

#include "gpu/draw/instance_buffer.h"
#include "render/walk.h"
#include "world/group.h"

// Some objects of a group, in the order in which they are drawn.
struct selection {
    const uint32_t *places; // NULL if they are consecutive
    size_t first;           // in `places`, or else in the group
    size_t count;
};

static inline uint32_t tkr__selected(struct selection selection, size_t index) {
    const size_t at = selection.first + index;
    return selection.places ? selection.places[at] : (uint32_t)at;
}

// At most `most` of them, from the one at `index` on.
static inline struct selection tkr__select(struct selection all, size_t index, size_t most) {
    const size_t left = all.count - index;
    return (struct selection){all.places, all.first + index, left < most ? left : most};
}

struct batch {
    struct draw_item item;     // the mesh, and what it is drawn with
    struct scene *nested;      // a scene to draw in place of an item
    struct provider_ref *refs; // its chain
    size_t ref_count;          // the length of that chain
    struct group *group;       // NULL for a batch of one
    size_t object_link;        // where the group's object is in the chain
    uint32_t order;            // among the batches of its group
    uint64_t serial;           // its place in creation order, if it has no group

    // What culling, levels of detail and proxies leave.
    size_t visible_count;              // of objects
    const uint64_t *visible;           // a bit for each object; NULL if all of them are
    uint64_t *mask;                    // room for those bits
    const struct proxy_batch *proxies; // NULL, or pieces of proxies to draw along with it

    // What ordering finds.
    uint32_t *places; // of the visible objects, in order; NULL for all, as they lie in the group
    size_t listed;    // how many of those are filled in

    // What the first run that could be instanced finds.
    bool is_prepared;                        // so the next two fields are set
    const char *obstacle;                    // why it is not instanced, or NULL
    const struct instance_buffer *instances; // NULL if there is an obstacle
};

typedef ARRAY(struct batch) batch_list;

static inline size_t tkr__batch_size(const struct batch *batch) {
    return batch->group ? batch->group->count : 1;
}

static inline struct chain tkr__batch_chain(const struct batch *batch) {
    return (struct chain){batch->refs, batch->ref_count};
}

static inline struct build *tkr__batch_build(const struct batch *batch) {
    return batch->item.program->build;
}

static inline const tkr_pipeline *tkr__batch_pipeline(const struct batch *batch) {
    static const tkr_pipeline standard = {0};
    return batch->item.material ? &batch->item.material->pipeline : &standard;
}

// The outermost object is the one whose transform is committed. NO_ROW if there is none.
static inline uint32_t tkr__batch_outermost_row(const struct batch *batch) {
    for (size_t i = 0; i < batch->ref_count; i++)
        if (batch->refs[i].provider->class->kind == TKR_PROVIDER_OBJECT)
            return tkr__id_index(batch->refs[i].id);
    return NO_ROW;
}

// Makes the chain that of one object.
static inline void tkr__batch_choose(const struct batch *batch, uint32_t place) {
    if (batch->group)
        batch->refs[batch->object_link] = tkr__group_ref(batch->group, place);
}

#endif
