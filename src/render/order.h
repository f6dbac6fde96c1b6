// The order in which a scene's objects are drawn. It takes no notice of culling or of where the
// camera is, so it holds until objects come or go. New objects are then merged into it.
//
// Lower layers come first. An object with no depth test keeps its place in creation order, and so
// cuts its layer into ranges. In each range the opaque objects come first. Those that keep their
// places cut these into steps, and within a step objects go by their buckets. The blended objects
// follow in creation order, and each view sorts them from the back to the front.
#ifndef TUKOR_RENDER_ORDER_H
#define TUKOR_RENDER_ORDER_H

#include "base/sort.h"
#include "render/batch.h"

#define WHOLE_BATCH UINT32_MAX

enum {
    FEWEST_DRAWN_ALONE = 32, // a group of so many is worth a draw of its own
    LAYER_CLASSES = 32,
};

// One object of a batch, or all of them. Entries are sorted by their two keys, and then by age.
struct order_entry {
    uint64_t layer_and_range; // the range is odd for an entry that keeps its place among all
    uint64_t step_and_state;  // the step is odd for one that keeps it among the opaque ones
    struct batch *batch;
    tkr_id object;  // 0 for a whole batch
    uint32_t place; // or WHOLE_BATCH
};

struct entry_range {
    size_t first, count;
};

// Serial numbers.
struct age_range {
    uint64_t oldest, youngest;
};

struct order {
    ARRAY(struct order_entry) entries;
    ARRAY(struct entry_range) blended; // where the blended entries are
    size_t blended_count;              // in all of those
    size_t object_count, span_count;   // of all batches together, or more
    size_t surveyed_count;             // of objects, when that was last exact
    stamp updated_at;                  // 0 if it must be made anew
    bool allows_reordering;
    uint64_t youngest; // the serial number of the youngest object in it
    // Of the objects that keep their places. Layers share these, which only costs some entries.
    struct age_range keepers[LAYER_CLASSES];
    ARRAY(struct order_entry) added; // while it is being updated
    ARRAY(struct sort_item) items;   // room for tkr__sort
    uint8_t suspects[1021];          // by a hash of its address: a batch may be among the dropped
};

// Whether opaque objects that were made before it must be drawn before it.
static inline bool tkr__keeps_its_place(const struct batch *batch, bool allows_reordering) {
    return batch->rule == FIXED || batch->rule == AMONG_OPAQUE ||
           (batch->rule == ANYWHERE && !allows_reordering);
}

// The list's order for a camera, up to date. NULL if memory ran out.
const struct order *tkr__order_update(struct draw_list *list, bool allows_reordering);

// Removes the entries of batch sets that are about to be freed.
void tkr__order_forget_dropped(struct order *order, const set_list *dropped);

void tkr__order_free(struct order *order);

#endif
