// Sorting a scene's objects: by layer, by creation, by GL state and by depth.
#include "render/order.h"

#include "gpu/draw/pass.h"
#include "render/field.h"

enum order_rule {
    ANYWHERE,     // opaque, and the depth test alone decides what is seen
    AMONG_OPAQUE, // keeps its place in creation order among the opaque objects
    BY_DEPTH,     // blended
    FIXED,        // keeps its place among all
};

// All that the order depends on of one batch, apart from depth.
struct batch_signature {
    uint64_t oldest, youngest; // bounds on the ages of its objects
    uint64_t group;            // its address; 0 if the batch gets a single entry, and so needs none
    uint64_t state;            // close together for batches that share GL state
    int32_t layer;
    uint32_t rule; // an `enum order_rule`
};

struct entry_range {
    size_t first, count;
};

enum {
    MESH_BITS = 24, // of an age, below the object's serial number
    RANK_BITS = 32,
};
_Static_assert(ID_SERIAL_BITS + MESH_BITS <= 64, "an age fits in a key");

static const uint64_t blended_key = UINT64_C(1) << 63;

// ---- Signatures

static enum order_rule rule_of(const struct batch *batch, const struct viewer *viewer) {
    const tkr_pipeline *pipeline = tkr__batch_pipeline(batch);
    if (batch->nested || pipeline->depth_test == TKR_DEPTH_OFF ||
        pipeline->stencil.test != TKR_STENCIL_OFF)
        return FIXED;
    if (pipeline->blend != TKR_BLEND_NONE)
        return BY_DEPTH;
    return tkr__nearest_wins(pipeline) && tkr__viewer_allows_reordering(viewer) ? ANYWHERE
                                                                                : AMONG_OPAQUE;
}

bool tkr__keeps_its_place(const struct batch *batch, const struct viewer *viewer) {
    const enum order_rule rule = rule_of(batch, viewer);
    return rule == FIXED || rule == AMONG_OPAQUE;
}

// An age puts objects in creation order, and the meshes of one object in the order of the walk.
static uint64_t age_of(const struct batch *batch, uint64_t serial) {
    return serial << MESH_BITS | batch->order;
}

// Handles that are live have different indices.
static uint64_t state_of(const struct draw_item *item) {
    const uint64_t program = tkr__id_index(item->program->provider.resource.id);
    const uint64_t material =
        item->material ? tkr__id_index(item->material->provider.resource.id) : 0;
    const uint64_t geometry = tkr__id_index(item->geometry->resource.id);
    return program << 2 * ID_INDEX_BITS | material << ID_INDEX_BITS | geometry;
}

static struct batch_signature signature_of(const struct batch *batch, const struct viewer *viewer) {
    const struct group *group = batch->group;
    return (struct batch_signature){
        .oldest = age_of(batch, group ? group->first_serial : batch->serial),
        .youngest = age_of(batch, group ? group->last_serial : batch->serial),
        .group = (uintptr_t)group,
        .state = batch->nested ? 0 : state_of(&batch->item),
        .layer = group ? group->key.layer : 0,
        .rule = rule_of(batch, viewer),
    };
}

// Whether an object that keeps its place was made between two objects of the batch.
static bool is_interrupted(const struct order *order, const struct batch_signature *batch) {
    if (batch->oldest == batch->youngest)
        return false;
    ARRAY_EACH (const uint32_t, index, &order->numbers) {
        const struct batch_signature *other = &order->signatures.items[*index];
        if (other->layer == batch->layer && other->oldest < batch->youngest &&
            other->youngest > batch->oldest)
            return true;
    }
    return false;
}

static void find_signatures(struct order *order, const batch_list *batches,
                            const struct viewer *viewer) {
    order->signatures.count = batches->count;
    order->numbers.count = 0;
    for (uint32_t i = 0; i < batches->count; i++) {
        const struct batch_signature signature = signature_of(&batches->items[i], viewer);
        order->signatures.items[i] = signature;
        if (signature.rule == FIXED || signature.rule == AMONG_OPAQUE)
            order->numbers.items[order->numbers.count++] = i;
    }
    ARRAY_EACH (struct batch_signature, signature, &order->signatures) {
        if (signature->rule != ANYWHERE || is_interrupted(order, signature))
            continue;
        signature->group = 0;
        signature->youngest = signature->oldest;
    }
}

// ---- Making the entries

// Copies a range of entries in the order of `order->items`.
static void copy_sorted(const struct order *order, const struct order_entry *from,
                        struct order_entry *to, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = from[order->items.items[i].index];
}

// By their keys, the low half first. Entries with equal keys keep their order.
static void sort_entries(struct order *order, struct entry_range range) {
    struct order_entry *entries = order->entries.items + range.first;
    struct sort_item *items = order->items.items;
    for (uint32_t i = 0; i < range.count; i++)
        items[i] = (struct sort_item){(uint32_t)entries[i].key, i};
    tkr__sort(items, range.count);
    for (size_t i = 0; i < range.count; i++)
        items[i].key = (uint32_t)(entries[items[i].index].key >> 32);
    tkr__sort(items, range.count);
    copy_sorted(order, entries, order->unsorted.items, range.count);
    memcpy(entries, order->unsorted.items, range.count * sizeof *entries);
}

// Leaves each batch's rank by state in `numbers`.
static void rank_batches(struct order *order) {
    const size_t count = order->signatures.count;
    struct order_entry *entries = order->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (struct order_entry){order->signatures.items[i].state, i};
    sort_entries(order, (struct entry_range){0, count});
    for (uint32_t rank = 0; rank < count; rank++)
        order->numbers.items[entries[rank].batch] = rank;
}

// Their keys are their ages.
static void add_entries(struct order *order, const struct batch *batch, uint32_t index) {
    const struct batch_signature *signature = &order->signatures.items[index];
    if (!signature->group) {
        order->entries.items[order->entries.count++] =
            (struct order_entry){signature->oldest, index, WHOLE_BATCH};
        return;
    }
    for (uint32_t place = 0; place < batch->group->count; place++) {
        const uint64_t serial = tkr__id_serial(tkr__object_id(batch->group->rows[place]));
        order->entries.items[order->entries.count++] =
            (struct order_entry){age_of(batch, serial), index, place};
    }
}

static const struct batch_signature *signature_at(const struct order *order, size_t entry) {
    return &order->signatures.items[order->entries.items[entry].batch];
}

static struct entry_range find_range(const struct order *order, size_t first) {
    size_t end = first;
    while (end < order->entries.count && signature_at(order, end)->rule != FIXED &&
           signature_at(order, end)->layer == signature_at(order, first)->layer)
        end++;
    return (struct entry_range){first, end - first};
}

// The range is in creation order. Its blended entries are left at its end, still in that order.
static bool arrange_range(struct order *order, struct entry_range range) {
    uint64_t step = 0;
    size_t blended = 0;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        struct order_entry *entry = &order->entries.items[i];
        const enum order_rule rule = signature_at(order, i)->rule;
        if (rule == BY_DEPTH) {
            entry->key = blended_key;
            blended++;
        } else if (rule == ANYWHERE) {
            entry->key = step << RANK_BITS | order->numbers.items[entry->batch];
        } else {
            entry->key = (step + 1) << RANK_BITS;
            step += 2;
        }
    }
    sort_entries(order, range);
    tkr__stats.sorted += range.count;
    const struct entry_range last = {range.first + range.count - blended, blended};
    return blended == 0 || ARRAY_PUSH(&order->blended, last);
}

static bool make_entries(struct order *order, const batch_list *batches) {
    size_t count = 0;
    for (size_t i = 0; i < batches->count; i++)
        count += order->signatures.items[i].group ? batches->items[i].group->count : 1;
    if (!ARRAY_RESERVE(&order->entries, count) || !ARRAY_RESERVE(&order->unsorted, count) ||
        !ARRAY_RESERVE(&order->items, 2 * count))
        return false;
    rank_batches(order);
    order->entries.count = 0;
    order->blended.count = 0;
    order->sorted_at = 0;
    for (uint32_t i = 0; i < batches->count; i++)
        add_entries(order, &batches->items[i], i);
    sort_entries(order, (struct entry_range){0, count});
    for (size_t i = 0; i < count; i++)
        order->entries.items[i].key =
            (uint64_t)((int64_t)signature_at(order, i)->layer - INT32_MIN);
    sort_entries(order, (struct entry_range){0, count});
    for (size_t first = 0; first < count;) {
        const struct entry_range range = find_range(order, first);
        if (!arrange_range(order, range))
            return false;
        first += range.count ? range.count : 1;
    }
    memcpy(order->unsorted.items, order->entries.items, count * sizeof *order->entries.items);
    return true;
}

// ---- Depth

// Where the model matrix that will be committed puts the origin.
static vec3s origin_of(const struct batch *batch, uint32_t place) {
    const struct build *build = tkr__batch_build(batch);
    if (batch->group && (!batch->group->sets_computed || !build->model))
        return tkr__matrix_column(&batch->group->matrices[place], 3);
    if (!build->model)
        return GLMS_VEC3_ZERO;
    union word words[MOST_WORDS];
    tkr__batch_choose(batch, place);
    tkr__plan_resolve(batch->item.plan, tkr__uniform_index(build, build->model),
                      tkr__batch_chain(batch), words);
    return (vec3s){{words[12].as_float, words[13].as_float, words[14].as_float}};
}

static bool depths_may_differ(const struct order *order, const batch_list *batches,
                              const struct viewer *viewer) {
    for (int axis = 0; axis < 3; axis++)
        if (order->away[axis] != viewer->away[axis])
            return true;
    for (size_t i = 0; i < batches->count; i++) {
        const struct group *group = batches->items[i].group;
        if (order->signatures.items[i].rule == BY_DEPTH &&
            (!group || group->changed_at > order->sorted_at))
            return true;
    }
    return false;
}

static void sort_by_depth(struct order *order, const batch_list *batches,
                          const struct viewer *viewer) {
    const vec3s away = {{viewer->away[0], viewer->away[1], viewer->away[2]}};
    ARRAY_EACH (const struct entry_range, range, &order->blended) {
        const struct order_entry *entries = order->unsorted.items + range->first;
        for (uint32_t i = 0; i < range->count; i++) {
            const vec3s origin = origin_of(&batches->items[entries[i].batch], entries[i].place);
            // The furthest comes first. Subtracting from 0 gives -0 and 0 the same key.
            const float nearness = 0 - glms_vec3_dot(origin, away);
            order->items.items[i] = (struct sort_item){tkr__float_key(nearness), i};
        }
        tkr__sort(order->items.items, range->count);
        copy_sorted(order, entries, order->entries.items + range->first, range->count);
        tkr__stats.sorted += range->count;
    }
    memcpy(order->away, viewer->away, sizeof order->away);
    order->sorted_at = tkr__tick();
}

// ---- Updating

static bool is_stale(const struct order *order, const batch_list *batches) {
    if (order->made_for.count != batches->count ||
        memcmp(order->made_for.items, order->signatures.items,
               batches->count * sizeof *order->made_for.items) != 0)
        return true;
    for (size_t i = 0; i < batches->count; i++)
        if (order->signatures.items[i].group &&
            batches->items[i].group->rearranged_at > order->made_at)
            return true;
    return false;
}

bool tkr__order_update(struct order *order, const batch_list *batches,
                       const struct viewer *viewer) {
    const size_t count = batches->count;
    if (!ARRAY_RESERVE(&order->signatures, count) || !ARRAY_RESERVE(&order->made_for, count) ||
        !ARRAY_RESERVE(&order->numbers, count))
        return false;
    find_signatures(order, batches, viewer);
    if (is_stale(order, batches)) {
        order->made_for.count = 0;
        if (!make_entries(order, batches))
            return false;
        memcpy(order->made_for.items, order->signatures.items,
               count * sizeof *order->made_for.items);
        order->made_for.count = count;
        order->made_at = tkr__tick();
    }
    if (depths_may_differ(order, batches, viewer))
        sort_by_depth(order, batches, viewer);
    return true;
}

void tkr__order_free(struct order *order) {
    ARRAY_FREE(&order->entries);
    ARRAY_FREE(&order->unsorted);
    ARRAY_FREE(&order->items);
    ARRAY_FREE(&order->made_for);
    ARRAY_FREE(&order->signatures);
    ARRAY_FREE(&order->numbers);
    ARRAY_FREE(&order->blended);
}
