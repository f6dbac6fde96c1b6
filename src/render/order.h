// The order in which a scene's objects are drawn. It takes no notice of culling, so it holds until
// objects come or go, and only its blended stretches follow the camera.
//
// Lower layers come first. An object with no depth test keeps its place in creation order, and so
// cuts its layer into stretches. In each stretch the opaque objects come first, by program,
// material and geometry as far as that cannot change the picture. The blended ones follow, from
// the back to the front.
#ifndef TUKOR_RENDER_ORDER_H
#define TUKOR_RENDER_ORDER_H

#include "render/batch.h"
#include "render/sort.h"
#include "render/viewer.h"

struct batch_terms;
struct stretch;

struct order {
    ARRAY(struct entry) entries;

    ARRAY(struct entry) scratch;
    ARRAY(struct batch_terms) terms;   // of the batches that the entries were made for
    ARRAY(struct batch_terms) present; // of this draw's
    ARRAY(uint32_t) numbers;           // one for each batch, for whichever step needs it
    ARRAY(struct stretch) blended;
    float away[3];
    uint64_t sorted_at;
};

// Whether the depth test alone decides what is seen.
static inline bool tkr__nearest_wins(const tkr_pipeline *pipeline) {
    return pipeline->blend == TKR_BLEND_NONE && !pipeline->no_depth_write &&
           !pipeline->no_color_write &&
           (pipeline->depth_test == TKR_DEPTH_LESS_OR_EQUAL ||
            pipeline->depth_test == TKR_DEPTH_LESS);
}

// Whether opaque objects that were made before it must be drawn before it.
bool tkr__keeps_its_place(const struct batch *batch, const struct viewer *viewer);

// There is at least one batch. False if memory ran out.
bool tkr__order_update(struct order *order, const batch_list *batches, const struct viewer *viewer);
void tkr__order_free(struct order *order);

#endif
