// What is kept of a batch from draw to draw, so that objects that did not change cost nothing.
// A scene is often drawn several ways in a frame, for shadows or a mirror. So a few versions are
// kept, and a new one replaces the one that was least recently used.
#ifndef TUKOR_RENDER_CACHE_H
#define TUKOR_RENDER_CACHE_H

#include "render/batch.h"
#include "render/frustum.h"

// The boxes of single objects, which are made only once the edge of a view cuts their span.
struct bounds_cache {
    ARRAY(stamp) made_at;           // for each span; 0 for never
    ARRAY(struct span_boxes) boxes; // for each span
};

struct instance_cache {
    uint64_t recipe;  // a hash of all that the records depend on, apart from the objects
    stamp updated_at; // 0 if the buffer must be filled anew
    struct instance_buffer buffer; // one record for each visible object
    size_t count;                  // of records
    ARRAY(uint32_t) places;        // empty if it holds the whole group
};

// These are NULL if memory ran out. A cache that has just been given to this key is empty, or has
// an `updated_at` of 0.
struct bounds_cache *tkr__bounds_cache(const struct batch *batch, const tkr_box *local);
struct instance_cache *tkr__instance_cache(const struct batch *batch, uint64_t key);

static inline struct selection tkr__span(const struct group *group, size_t span) {
    return tkr__select((struct selection){.count = group->count}, span * SPAN_SIZE, SPAN_SIZE);
}

#endif
