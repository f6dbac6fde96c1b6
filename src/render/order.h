// The order in which a scene's objects are drawn. It takes no notice of culling, so it holds until
// objects come or go, and only its blended ranges follow the camera.
//
// Lower layers come first. An object with no depth test keeps its place in creation order, and so
// cuts its layer into ranges. In each range the opaque objects come first. They are sorted by
// program, material and geometry, as far as that cannot change the picture. The blended ones
// follow, from the back to the front.
#ifndef TUKOR_RENDER_ORDER_H
#define TUKOR_RENDER_ORDER_H

#include "render/batch.h"
#include "render/viewer.h"

#define WHOLE_BATCH UINT32_MAX

// One object of a batch, or all of them.
struct order_entry {
    uint64_t key;   // of the sort under way
    uint32_t batch; // its index in the list of batches
    uint32_t place; // or WHOLE_BATCH
};

struct batch_signature;
struct entry_range;

struct order {
    ARRAY(struct order_entry) entries;  // the result
    ARRAY(struct order_entry) unsorted; // the same, but with blended ones still in creation order
    ARRAY(struct entry_range) blended;  // where those are
    ARRAY(struct batch_signature) signatures; // of this draw's batches
    ARRAY(struct batch_signature) made_for;   // of those that the entries were made for
    ARRAY(uint32_t) numbers;                  // one for each batch, for whichever step needs it
    ARRAY(struct sort_item) items;            // room for tkr__sort
    stamp made_at;                            // when the entries were made
    stamp sorted_at;                          // by depth
    float away[3];                            // along this direction
};

// Whether the depth test alone decides what is seen.
static inline bool tkr__nearest_wins(const tkr_pipeline *pipeline) {
    return pipeline->blend == TKR_BLEND_NONE && !pipeline->no_depth_write &&
           !pipeline->no_color_write && !pipeline->wireframe &&
           pipeline->stencil.test == TKR_STENCIL_OFF &&
           (pipeline->depth_test == TKR_DEPTH_LESS_OR_EQUAL ||
            pipeline->depth_test == TKR_DEPTH_LESS);
}

// Whether opaque objects that were made before it must be drawn before it.
bool tkr__keeps_its_place(const struct batch *batch, const struct viewer *viewer);

// There is at least one batch. False if memory ran out.
bool tkr__order_update(struct order *order, const batch_list *batches, const struct viewer *viewer);
void tkr__order_free(struct order *order);

#endif
