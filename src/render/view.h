// A view is a scene as one camera draws it: which objects are visible, and the runs that draw them.
// It is kept from draw to draw, and each step is skipped if its result must be the same.
#ifndef TUKOR_RENDER_VIEW_H
#define TUKOR_RENDER_VIEW_H

#include "render/detail/detail.h"
#include "render/draw_list.h"
#include "render/instancing.h"
#include "render/viewer.h"

typedef ARRAY(struct instance) instance_list;

struct scene_view {
    const struct draw_list *list; // with the next field, what it is a view of
    tkr_id camera;
    stamp used_at;

    // The latest pass over the batches, which found what is visible.
    stamp passed_at;
    batch_list examples; // one of each plan that it met
    uint64_t setting;    // a hash of the filters and of those plans
    uint64_t frustums;   // and one of their frustums
    size_t culled;       // objects
    bool is_all_shown;   // nothing was culled
    bool must_repeat;    // it met levels of detail, or types that need checking in each draw
    batch_list detailed; // those that levels of detail or proxies have a say in
    fade_list fades;     // the levels that are blended over some of their objects
    ARRAY(uint64_t) masks;
    ARRAY(uint8_t) sides; // of each leaf of the scene's index

    // The blended objects, from the back to the front within each range.
    instance_list sorted;
    ARRAY(struct sort_item) items;
    float away[3];
    stamp sorted_at;

    // The result.
    ARRAY(struct run) runs;
    instance_list instances[2]; // that the runs point into; the list before is kept to compare
    stamp listed_at, listed_before;
    bool was_all_shown;                  // when they were listed
    size_t listings;                     // so far; it tells which list is the present one
    ARRAY(struct instance_cache) caches; // for the instanced runs, in their order
};

// Brings the runs up to date with the list, which is up to date. False if memory ran out.
bool tkr__view_update(struct scene_view *view, struct draw_list *list, struct scene *scene,
                      const struct viewer *viewer);

// Frees all that it holds.
void tkr__view_clear(struct scene_view *view);

#endif
