// What is kept of a batch from draw to draw, so that members that did not change cost nothing.
// Times are those of tkr__change_clock. A scene is often drawn several ways in a frame, for
// shadows or a mirror, so a few versions are kept and the least recently used makes room.
#ifndef TUKOR_RENDER_CACHE_H
#define TUKOR_RENDER_CACHE_H

#include "render/batch.h"
#include "render/frustum.h"

// The members' own boxes, which are made only once the edge of a view cuts their span.
struct bounds_cache {
    ARRAY(uint64_t) made_at; // for each span; 0 for never
    ARRAY(struct boxes) boxes;
};

struct instance_cache {
    uint64_t recipe; // a hash of all that the records depend on, apart from the members
    uint64_t updated_at;
    struct instance_buffer buffer;
    size_t count;
    ARRAY(uint32_t) places; // empty if it holds the whole group
};

// These are NULL if memory ran out. A cache that has just been given to this key is empty, or has
// an `updated_at` of 0.
struct bounds_cache *tkr__bounds_cache(const struct batch *batch, const struct box *local);
struct instance_cache *tkr__instance_cache(const struct batch *batch, uint64_t key);

static inline size_t tkr__span_count(size_t members) {
    return (members + SPAN_SIZE - 1) / SPAN_SIZE;
}

static inline struct selection tkr__span(const struct group *group, size_t span) {
    return tkr__select((struct selection){.count = group->count}, span * SPAN_SIZE, SPAN_SIZE);
}

#endif
