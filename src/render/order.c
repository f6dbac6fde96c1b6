#include "render/order.h"

#include "gpu/draw/pass.h"
#include "render/field.h"

enum freedom {
    ANYWHERE,     // opaque, and the depth test alone decides what is seen
    AMONG_OPAQUE, // keeps its place in creation order among the opaque objects
    BY_DEPTH,     // blended
    FIXED,        // keeps its place among all
};

// All that the order depends on of one batch, apart from depth.
struct batch_terms {
    uint64_t oldest, youngest; // bounds on the ages of its members
    uint64_t roster;           // 0 if it gets a single entry, for which that does not matter
    uint64_t state;            // close together for batches that share GL state
    int32_t layer;
    uint32_t freedom;
};

struct stretch {
    size_t first, count;
};

enum {
    MESH_BITS = 24, // of an age, below the object's serial number
    RANK_BITS = 32,
};
static const uint64_t blended_key = UINT64_C(1) << 63;

// ---- Terms

static enum freedom freedom_of(const struct batch *batch, const struct viewer *viewer) {
    const tkr_pipeline *pipeline = tkr__batch_pipeline(batch);
    if (batch->nested || pipeline->depth_test == TKR_DEPTH_OFF)
        return FIXED;
    if (pipeline->blend != TKR_BLEND_NONE)
        return BY_DEPTH;
    return tkr__nearest_wins(pipeline) && viewer->allows_reordering ? ANYWHERE : AMONG_OPAQUE;
}

bool tkr__keeps_its_place(const struct batch *batch, const struct viewer *viewer) {
    const enum freedom freedom = freedom_of(batch, viewer);
    return freedom == FIXED || freedom == AMONG_OPAQUE;
}

static uint64_t age_of(const struct batch *batch, uint64_t serial) {
    return serial << MESH_BITS | batch->order;
}

// Handles that are live have different indices.
static uint64_t state_of(const struct part *part) {
    const uint64_t program = tkr__id_index(part->program->provider.resource.id);
    const uint64_t material =
        part->material ? tkr__id_index(part->material->provider.resource.id) : 0;
    const uint64_t geometry = tkr__id_index(part->geometry->resource.id);
    return program << 2 * ID_INDEX_BITS | material << ID_INDEX_BITS | geometry;
}

static struct batch_terms terms_of(const struct batch *batch, const struct viewer *viewer) {
    const struct group *group = batch->group;
    return (struct batch_terms){
        .oldest = age_of(batch, group ? group->first_serial : batch->serial),
        .youngest = age_of(batch, group ? group->last_serial : batch->serial),
        .roster = group ? group->roster : 0,
        .state = batch->nested ? 0 : state_of(&batch->part),
        .layer = group ? group->key.layer : 0,
        .freedom = freedom_of(batch, viewer),
    };
}

// Whether an object that keeps its place was made between two members of the batch.
static bool is_interrupted(const struct order *order, const struct batch_terms *batch) {
    if (batch->oldest == batch->youngest)
        return false;
    ARRAY_EACH (const uint32_t, index, &order->numbers) {
        const struct batch_terms *other = &order->present.items[*index];
        if (other->layer == batch->layer && other->oldest < batch->youngest &&
            other->youngest > batch->oldest)
            return true;
    }
    return false;
}

static void find_terms(struct order *order, const batch_list *batches,
                       const struct viewer *viewer) {
    order->present.count = batches->count;
    order->numbers.count = 0;
    for (uint32_t i = 0; i < batches->count; i++) {
        const struct batch_terms terms = terms_of(&batches->items[i], viewer);
        order->present.items[i] = terms;
        if (terms.freedom == FIXED || terms.freedom == AMONG_OPAQUE)
            order->numbers.items[order->numbers.count++] = i;
    }
    ARRAY_EACH (struct batch_terms, terms, &order->present) {
        if (terms->freedom != ANYWHERE || is_interrupted(order, terms))
            continue;
        terms->roster = 0;
        terms->youngest = terms->oldest;
    }
}

// ---- Making the entries

static void sort_entries(struct order *order, struct stretch stretch) {
    if (stretch.count > 1)
        tkr__sort_entries(order->entries.items + stretch.first, stretch.count,
                          order->scratch.items);
    tkr__stats.sorted += stretch.count;
}

// Leaves each batch's place by state in `numbers`.
static void rank_batches(struct order *order) {
    const size_t count = order->present.count;
    struct entry *entries = order->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (struct entry){.key = order->present.items[i].state, .age = i, .batch = i};
    tkr__sort_entries(entries, count, order->scratch.items);
    for (uint32_t rank = 0; rank < count; rank++)
        order->numbers.items[entries[rank].batch] = rank;
}

static void add_entries(struct order *order, const struct batch *batch, uint32_t index) {
    const struct batch_terms *terms = &order->present.items[index];
    struct entry entry = {(uint64_t)((int64_t)terms->layer - INT32_MIN), terms->oldest, index,
                          WHOLE_BATCH};
    if (!terms->roster) {
        order->entries.items[order->entries.count++] = entry;
        return;
    }
    for (entry.place = 0; entry.place < batch->group->count; entry.place++) {
        const tkr_id id = tkr__objects.seats[batch->group->rows[entry.place]].id;
        entry.age = age_of(batch, tkr__id_serial(id));
        order->entries.items[order->entries.count++] = entry;
    }
}

static const struct batch_terms *terms_at(const struct order *order, size_t entry) {
    return &order->present.items[order->entries.items[entry].batch];
}

static struct stretch find_stretch(const struct order *order, size_t first) {
    size_t end = first;
    while (end < order->entries.count && terms_at(order, end)->freedom != FIXED &&
           terms_at(order, end)->layer == terms_at(order, first)->layer)
        end++;
    return (struct stretch){first, end - first};
}

// The stretch is in creation order. Its blended entries are left at its end, still in that order.
static bool arrange_stretch(struct order *order, struct stretch stretch) {
    uint64_t step = 0;
    size_t blended = 0;
    for (size_t i = stretch.first; i < stretch.first + stretch.count; i++) {
        struct entry *entry = &order->entries.items[i];
        const enum freedom freedom = terms_at(order, i)->freedom;
        if (freedom == BY_DEPTH) {
            entry->key = blended_key;
            blended++;
        } else if (freedom == ANYWHERE) {
            entry->key = step << RANK_BITS | order->numbers.items[entry->batch];
        } else {
            entry->key = (step + 1) << RANK_BITS;
            step += 2;
        }
    }
    sort_entries(order, stretch);
    const struct stretch last = {stretch.first + stretch.count - blended, blended};
    return blended == 0 || ARRAY_PUSH(&order->blended, last);
}

static bool make_entries(struct order *order, const batch_list *batches) {
    size_t count = 0;
    for (size_t i = 0; i < batches->count; i++)
        count += order->present.items[i].roster ? batches->items[i].group->count : 1;
    if (!ARRAY_RESERVE(&order->entries, count) || !ARRAY_RESERVE(&order->scratch, count / 2))
        return false;
    rank_batches(order);
    order->entries.count = 0;
    order->blended.count = 0;
    order->sorted_at = 0;
    for (uint32_t i = 0; i < batches->count; i++)
        add_entries(order, &batches->items[i], i);
    tkr__sort_entries(order->entries.items, count, order->scratch.items);
    for (size_t first = 0; first < count;) {
        const struct stretch stretch = find_stretch(order, first);
        if (!arrange_stretch(order, stretch))
            return false;
        first += stretch.count ? stretch.count : 1;
    }
    return true;
}

// ---- Depth

// Where the model matrix that will be committed puts the origin.
static vec3s origin_of(const struct batch *batch, uint32_t place) {
    const struct build *build = tkr__batch_build(batch);
    if (batch->group && (!batch->group->sets_builtin || !build->model))
        return tkr__matrix_column(&batch->group->matrices[place], 3);
    if (!build->model)
        return GLMS_VEC3_ZERO;
    union word words[MOST_WORDS];
    tkr__batch_choose(batch, place);
    tkr__plan_resolve(batch->part.plan, tkr__uniform_index(build, build->model),
                      tkr__batch_chain(batch), words);
    return (vec3s){{words[12].as_float, words[13].as_float, words[14].as_float}};
}

// Lower for greater depths. The bits of a float are in its order, once negative ones are flipped.
static uint32_t depth_key(float depth) {
    const uint32_t sign = UINT32_C(1) << 31;
    const uint32_t bits = (union word){.as_float = depth == 0 ? 0 : depth}.as_uint;
    return bits & sign ? bits : ~(bits | sign);
}

static bool depths_may_differ(const struct order *order, const batch_list *batches,
                              const struct viewer *viewer) {
    for (int axis = 0; axis < 3; axis++)
        if (order->away[axis] != viewer->away[axis])
            return true;
    for (size_t i = 0; i < batches->count; i++) {
        const struct group *group = batches->items[i].group;
        if (order->present.items[i].freedom == BY_DEPTH &&
            (!group || group->changed_at > order->sorted_at))
            return true;
    }
    return false;
}

static void sort_by_depth(struct order *order, const batch_list *batches,
                          const struct viewer *viewer) {
    const vec3s away = {{viewer->away[0], viewer->away[1], viewer->away[2]}};
    ARRAY_EACH (const struct stretch, stretch, &order->blended) {
        for (size_t i = stretch->first; i < stretch->first + stretch->count; i++) {
            struct entry *entry = &order->entries.items[i];
            const vec3s origin = origin_of(&batches->items[entry->batch], entry->place);
            entry->key = depth_key(glms_vec3_dot(origin, away));
        }
        sort_entries(order, *stretch);
    }
    memcpy(order->away, viewer->away, sizeof order->away);
    order->sorted_at = tkr__change_clock++;
}

// ---- Updating

bool tkr__order_update(struct order *order, const batch_list *batches,
                       const struct viewer *viewer) {
    const size_t count = batches->count;
    if (!ARRAY_RESERVE(&order->present, count) || !ARRAY_RESERVE(&order->terms, count) ||
        !ARRAY_RESERVE(&order->numbers, count))
        return false;
    find_terms(order, batches, viewer);
    const size_t size = count * sizeof *order->terms.items;
    if (order->terms.count != count ||
        memcmp(order->terms.items, order->present.items, size) != 0) {
        order->terms.count = 0;
        if (!make_entries(order, batches))
            return false;
        memcpy(order->terms.items, order->present.items, size);
        order->terms.count = count;
    }
    if (depths_may_differ(order, batches, viewer))
        sort_by_depth(order, batches, viewer);
    return true;
}

void tkr__order_free(struct order *order) {
    ARRAY_FREE(&order->entries);
    ARRAY_FREE(&order->scratch);
    ARRAY_FREE(&order->terms);
    ARRAY_FREE(&order->present);
    ARRAY_FREE(&order->numbers);
    ARRAY_FREE(&order->blended);
}
