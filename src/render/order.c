// Keeping a scene's objects in order. Making the order anew is the same as adding all of them to an
// empty one, so there is one way to do both.
#include "render/draw_list.h"

#include "gpu/draw/pass.h"

#define BLENDED_STEP UINT32_C(0xfffffffe)

static uint64_t pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static uint32_t step_of(const struct order_entry *entry) {
    return (uint32_t)(entry->step_and_state >> 32);
}

static bool precedes(const struct order_entry *a, const struct order_entry *b) {
    return a->layer_and_range != b->layer_and_range ? a->layer_and_range < b->layer_and_range
                                                    : a->step_and_state < b->step_and_state;
}

static struct age_range ages_of(const struct batch *batch) {
    const struct group *group = batch->group;
    return group ? (struct age_range){group->first_serial, group->last_serial}
                 : (struct age_range){batch->set->serial, batch->set->serial};
}

static struct age_range *keepers_beside(struct order *order, const struct batch *batch) {
    return &order->keepers[(unsigned)tkr__batch_layer(batch) % LAYER_CLASSES];
}

// Whether one entry can stand for all of its objects: no keeper was made between two of them.
static bool is_whole(struct order *order, const struct batch *batch) {
    const struct age_range own = ages_of(batch);
    const struct age_range *keepers = keepers_beside(order, batch);
    return batch->rule == ANYWHERE && order->allows_reordering &&
           (own.oldest == own.youngest || keepers->oldest >= own.youngest ||
            keepers->youngest <= own.oldest);
}

// ---- Removing

// Without an entry that kept its place among all, two ranges become one, which may need sorting.
static inline bool keep_entries(struct order *order,
                                bool (*stays)(struct order *, struct order_entry *)) {
    size_t kept = 0;
    bool has_lost_fixed = false;
    bool has_others = false;
    ARRAY_EACH (struct order_entry, entry, &order->entries) {
        const bool is_fixed = entry->layer_and_range & 1;
        if (stays(order, entry)) {
            order->entries.items[kept++] = *entry;
            has_others |= !is_fixed;
        } else {
            has_lost_fixed |= is_fixed;
        }
    }
    order->entries.count = kept;
    return !(has_lost_fixed && has_others);
}

static uint8_t *suspect_mark(struct order *order, const struct batch *batch) {
    return &order->suspects[(uintptr_t)batch / 16 % sizeof order->suspects];
}

static bool is_alive(struct order *order, struct order_entry *entry) {
    return !*suspect_mark(order, entry->batch) || !entry->batch->set->is_dropped;
}

void tkr__order_forget_dropped(struct order *order, const set_list *dropped) {
    memset(order->suspects, 0, sizeof order->suspects);
    ARRAY_EACH (struct batch_set *, set, dropped)
        for (size_t i = 0; i < (*set)->count; i++)
            *suspect_mark(order, &(*set)->batches[i]) = 1;
    if (!keep_entries(order, is_alive))
        order->updated_at = 0;
}

static bool must_enter_again(const struct order *order, const struct batch *batch) {
    const bool goes_by_bucket = batch->rule == ANYWHERE && order->allows_reordering;
    return batch->rule_changed_at > order->updated_at ||
           (goes_by_bucket && batch->bucket_changed_at > order->updated_at);
}

// Also follows an object to its new place, and counts the objects that each batch has entries for.
static bool is_still_right(struct order *order, struct order_entry *entry) {
    struct batch *batch = entry->batch;
    if (must_enter_again(order, batch))
        return false;
    if (entry->place == WHOLE_BATCH) {
        const bool stays = is_whole(order, batch);
        batch->entry_count = stays ? (uint32_t)tkr__batch_size(batch) : 0;
        return stays;
    }
    if (batch->group && batch->group->rearranged_at > order->updated_at) {
        const uint32_t row = tkr__object_peek(entry->object);
        if (row == NO_ROW || tkr__object_group(row) != batch->group)
            return false;
        entry->place = tkr__object_place(row);
    }
    batch->entry_count++;
    return true;
}

// ---- Listing what is new

static void survey_sets(struct order *order, const set_list *sets) {
    ARRAY_EACH (struct batch_set *, set, sets) {
        for (struct batch *batch = (*set)->batches; batch < (*set)->batches + (*set)->count;
             batch++) {
            batch->entry_count = 0;
            order->object_count += tkr__batch_size(batch);
            order->span_count += tkr__span_count(tkr__batch_size(batch));
            if (!tkr__keeps_its_place(batch, order->allows_reordering))
                continue;
            const struct age_range own = ages_of(batch);
            struct age_range *keepers = keepers_beside(order, batch);
            keepers->oldest = own.oldest < keepers->oldest ? own.oldest : keepers->oldest;
            keepers->youngest = own.youngest > keepers->youngest ? own.youngest : keepers->youngest;
        }
    }
}

// Until it is placed, an entry's keys are its layer and its age.
static bool add_entry(struct order *order, struct batch *batch, uint64_t serial, tkr_id object,
                      uint32_t place) {
    const uint32_t layer = (uint32_t)((int64_t)tkr__batch_layer(batch) - INT32_MIN);
    const uint64_t age = serial << ID_INDEX_BITS | (uint64_t)(batch - batch->set->batches);
    return ARRAY_PUSH(&order->added,
                      (struct order_entry){pair(layer, 0), age, batch, object, place});
}

enum outcome {
    LISTED,
    NEEDS_REMAKING, // an old object is new to its batch, so its place is among the old ones
    OUT_OF_MEMORY,
};

static enum outcome list_batch(struct order *order, struct batch *batch) {
    const struct group *group = batch->group;
    const uint64_t oldest = ages_of(batch).oldest;
    if (batch->entry_count == 0 && (!group || is_whole(order, batch))) {
        const bool is_free = is_whole(order, batch);
        if (oldest <= order->youngest &&
            !(is_free && keepers_beside(order, batch)->youngest < oldest))
            return NEEDS_REMAKING;
        return add_entry(order, batch, oldest, 0, is_free ? WHOLE_BATCH : 0) ? LISTED
                                                                             : OUT_OF_MEMORY;
    }
    for (uint32_t place = 0; place < group->count; place++) {
        const tkr_id id = tkr__object_id(group->rows[place]);
        if (tkr__id_serial(id) <= order->youngest)
            continue;
        if (!add_entry(order, batch, tkr__id_serial(id), id, place))
            return OUT_OF_MEMORY;
        batch->entry_count++;
    }
    return batch->entry_count == group->count ? LISTED : NEEDS_REMAKING;
}

static enum outcome list_added(struct order *order, const set_list *sets) {
    uint64_t youngest = order->youngest;
    order->added.count = 0;
    ARRAY_EACH (struct batch_set *, set, sets) {
        for (struct batch *batch = (*set)->batches; batch < (*set)->batches + (*set)->count;
             batch++) {
            const enum outcome outcome =
                batch->entry_count == tkr__batch_size(batch) ? LISTED : list_batch(order, batch);
            if (outcome != LISTED)
                return outcome;
            youngest = ages_of(batch).youngest > youngest ? ages_of(batch).youngest : youngest;
        }
    }
    order->youngest = youngest;
    return LISTED;
}

// ---- Placing it

// Leaves the order of the added entries in `items`. Those with equal keys stay as they were.
static void sort_added(const struct order *order) {
    const struct order_entry *added = order->added.items;
    struct sort_item *items = order->items.items;
    for (int word = 0; word < 4; word++) {
        for (size_t i = 0; i < order->added.count; i++) {
            const struct order_entry *entry = &added[items[i].index];
            items[i].key = (uint32_t)((word < 2 ? entry->step_and_state : entry->layer_and_range) >>
                                      (word % 2 * 32));
        }
        tkr__sort(items, order->added.count);
    }
}

// The last of the old entries that comes before these keys, or NULL.
static const struct order_entry *last_before(const struct order *order, uint64_t layer_and_range,
                                             uint32_t step) {
    const struct order_entry limit = {layer_and_range, pair(step, 0)};
    size_t low = 0;
    for (size_t high = order->entries.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (precedes(&order->entries.items[middle], &limit))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &order->entries.items[low - 1] : NULL;
}

// The range and the step that are open at the end of a layer. Both are even.
struct layer_end {
    uint64_t layer_and_range;
    uint32_t step;
};

static struct layer_end find_layer_end(const struct order *order, uint64_t layer_start) {
    const struct order_entry *last = last_before(order, layer_start | UINT32_MAX, 0);
    if (!last || last->layer_and_range < layer_start)
        return (struct layer_end){layer_start, 0};
    const uint64_t range = (last->layer_and_range + 1) & ~UINT64_C(1);
    last = last_before(order, range, BLENDED_STEP);
    const bool has_opaque = last && last->layer_and_range == range;
    return (struct layer_end){range, has_opaque ? (step_of(last) + 1) & ~UINT32_C(1) : 0};
}

static void place_entry(const struct order *order, struct order_entry *entry,
                        struct layer_end *end) {
    const struct batch *batch = entry->batch;
    entry->layer_and_range = end->layer_and_range;
    if (batch->rule == FIXED) {
        entry->layer_and_range++;
        entry->step_and_state = 0;
        *end = (struct layer_end){end->layer_and_range + 2, 0};
    } else if (batch->rule == BY_DEPTH) {
        entry->step_and_state = pair(BLENDED_STEP, 0);
    } else if (tkr__keeps_its_place(batch, order->allows_reordering)) {
        entry->step_and_state = pair(end->step + 1, 0);
        end->step += 2;
    } else {
        const bool is_alone = tkr__batch_size(batch) >= FEWEST_DRAWN_ALONE;
        entry->step_and_state = pair(end->step, batch->bucket->sort_key << 1 | is_alone);
    }
}

// From the end, so that the old entries before the first new one are not touched.
static void merge_added(struct order *order) {
    struct order_entry *entries = order->entries.items;
    size_t old = order->entries.count;
    order->entries.count += order->added.count;
    for (size_t left = order->added.count; left > 0; left--) {
        const struct order_entry *added = &order->added.items[order->items.items[left - 1].index];
        for (; old > 0 && precedes(added, &entries[old - 1]); old--)
            entries[old + left - 1] = entries[old - 1];
        entries[old + left - 1] = *added;
    }
}

static bool place_added(struct order *order) {
    const size_t count = order->added.count;
    if (!ARRAY_RESERVE(&order->items, 2 * count) ||
        !ARRAY_RESERVE(&order->entries, order->entries.count + count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        order->items.items[i].index = i;
    sort_added(order);
    struct layer_end end = {0};
    for (size_t i = 0; i < count; i++) {
        struct order_entry *entry = &order->added.items[order->items.items[i].index];
        if (i == 0 || entry->layer_and_range > end.layer_and_range)
            end = find_layer_end(order, entry->layer_and_range);
        place_entry(order, entry, &end);
    }
    sort_added(order);
    merge_added(order);
    tkr__stats.sorted += count;
    return true;
}

static bool find_blended(struct order *order) {
    const struct order_entry *entries = order->entries.items;
    order->blended.count = order->blended_count = 0;
    for (size_t i = 0; i < order->entries.count; i++) {
        if (step_of(&entries[i]) != BLENDED_STEP)
            continue;
        if ((i == 0 || precedes(&entries[i - 1], &entries[i])) &&
            !ARRAY_PUSH(&order->blended, (struct entry_range){i, 0}))
            return false;
        order->blended.items[order->blended.count - 1].count++;
        order->blended_count++;
    }
    return true;
}

// ---- Updating

static enum outcome try_update(struct order *order, const struct draw_list *list) {
    if (!order->updated_at)
        order->entries.count = order->youngest = 0;
    order->object_count = order->span_count = 0;
    for (size_t i = 0; i < LAYER_CLASSES; i++)
        order->keepers[i] = (struct age_range){UINT64_MAX, 0};
    survey_sets(order, &list->sets);
    order->surveyed_count = order->object_count;
    return keep_entries(order, is_still_right) ? list_added(order, &list->sets) : NEEDS_REMAKING;
}

// A fast path, for when only whole sets came or went: the old entries need no look. The counts and
// the keepers then only grow, which is safe, until a full update is due to put them right.
static enum outcome try_short_update(struct order *order, const struct draw_list *list) {
    if (order->updated_at <= list->settled_at ||
        order->object_count > order->surveyed_count + order->surveyed_count / 4)
        return try_update(order, list);
    survey_sets(order, &list->born);
    return list_added(order, &list->born);
}

const struct order *tkr__order_update(struct draw_list *list, bool allows_reordering) {
    struct order *order = &list->orders[allows_reordering];
    if (order->updated_at && list->rearranged_at <= order->updated_at)
        return order;
    order->allows_reordering = allows_reordering;
    enum outcome outcome = try_short_update(order, list);
    if (outcome == NEEDS_REMAKING) {
        order->updated_at = 0;
        outcome = try_update(order, list);
    }
    ASSERT(outcome != NEEDS_REMAKING);
    const bool ok = outcome == LISTED && place_added(order) && find_blended(order);
    order->updated_at = ok ? tkr__tick() : 0;
    return ok ? order : NULL;
}

void tkr__order_free(struct order *order) {
    ARRAY_FREE(&order->entries);
    ARRAY_FREE(&order->blended);
    ARRAY_FREE(&order->added);
    ARRAY_FREE(&order->items);
}
