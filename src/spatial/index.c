// Keeping the tree over a group up to date, and searching it.
#include "spatial/index.h"

#include "world/transform.h"

// ---- Keeping up

static struct place_range places_of_span(const struct group *group, size_t span) {
    const size_t left = group->count - span * SPAN_SIZE;
    return (struct place_range){(uint32_t)(span * SPAN_SIZE),
                                left < SPAN_SIZE ? (uint32_t)left : SPAN_SIZE};
}

static struct extent extent_of_objects(const struct group *group, struct place_range places) {
    if (!group->sets_computed)
        return tkr__extent_of_matrices(&group->matrices[places.first], places.count);
    struct matrix matrices[SPAN_SIZE];
    for (uint32_t i = 0; i < places.count; i++) {
        struct matrix storage;
        matrices[i] = *tkr__model_matrix(group, places.first + i, &storage);
        if (!tkr__is_affine(&matrices[i]))
            return ENDLESS_EXTENT;
    }
    return tkr__extent_of_matrices(matrices, places.count);
}

static void free_index(struct resource *resource) {
    struct group_index *index = (struct group_index *)resource;
    ARRAY_FREE(&index->nodes);
    tkr__free(index);
}

struct group_index *tkr__index_of(struct group *group) {
    static const struct resource_class class = {.free = free_index};
    if (!group->index)
        group->index = tkr__resource_new(sizeof(struct group_index), &class);
    return (struct group_index *)group->index;
}

// The spans come first, so they stay where they are.
static bool lay_out(struct group_index *index, size_t span_count) {
    if (!ARRAY_RESERVE(&index->nodes,
                       span_count + span_count / (INDEX_BRANCHES - 1) + INDEX_LEVELS))
        return false;
    index->span_count = span_count;
    index->level_count = 1;
    index->starts[1] = span_count;
    for (size_t width = span_count; width > 1; index->level_count++) {
        width = (width + INDEX_BRANCHES - 1) / INDEX_BRANCHES;
        index->starts[index->level_count + 1] = index->starts[index->level_count] + width;
    }
    return true;
}

// Returns whether a span below the node had changed. A new layout has moved all but the spans.
static bool refit(struct group_index *index, const struct group *group, size_t level, size_t node,
                  bool is_new_layout) {
    struct extent *extent = &index->nodes.items[index->starts[level] + node];
    if (level == 0) {
        const bool has_changed = group->span_changed_at[node] > index->updated_at;
        if (has_changed)
            *extent = extent_of_objects(group, places_of_span(group, node));
        return has_changed;
    }
    const size_t first = node * INDEX_BRANCHES;
    const size_t count = tkr__index_children(index, level, node);
    bool has_changed = is_new_layout;
    for (size_t child = first; child < first + count; child++)
        has_changed |= refit(index, group, level - 1, child, is_new_layout);
    if (has_changed)
        *extent =
            tkr__extent_of_extents(&index->nodes.items[index->starts[level - 1] + first], count);
    return has_changed;
}

const struct group_index *tkr__index_update(struct group *group) {
    struct group_index *index = tkr__index_of(group);
    if (!index || group->changed_at <= index->updated_at)
        return index;
    const size_t span_count = tkr__span_count(group->count);
    const bool is_new_layout = span_count != index->span_count;
    if (is_new_layout && !lay_out(index, span_count))
        return NULL;
    refit(index, group, index->level_count - 1, 0, is_new_layout);
    index->updated_at = tkr__tick();
    return index;
}

// ---- Searching

struct descent {
    const struct group *group;
    struct group_index *index;
    vec3s furthest;
    struct index_search *search;
};

struct candidate {
    double rank;
    size_t node;
};

// Searches some nodes of one level, the best ranked first.
static void descend(const struct descent *descent, size_t level, size_t first, size_t count) {
    struct index_search *search = descent->search;
    const struct extent *nodes = &descent->index->nodes.items[descent->index->starts[level]];
    struct candidate candidates[INDEX_BRANCHES];
    size_t found = 0;
    for (size_t node = first; node < first + count; node++) {
        const tkr_box box = tkr__extent_box(&nodes[node], descent->furthest);
        const double rank = search->rank(search, &box);
        if (rank == INFINITY)
            continue;
        size_t at = found++;
        for (; at > 0 && candidates[at - 1].rank > rank; at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = (struct candidate){rank, node};
    }
    for (size_t i = 0; i < found && candidates[i].rank <= search->limit; i++) {
        const size_t node = candidates[i].node;
        descent->index->arrangement.objects_tried += level == 0 ? SPAN_SIZE : 0;
        if (level == 0)
            search->visit(search, descent->group, places_of_span(descent->group, node));
        else
            descend(descent, level - 1, node * INDEX_BRANCHES,
                    tkr__index_children(descent->index, level, node));
    }
}

void tkr__index_search(struct group *group, const tkr_box *local, struct index_search *search) {
    tkr__arrange_for_query(group);
    if (group->count < FEWEST_INDEXED || !tkr__index_update(group)) {
        search->visit(search, group, (struct place_range){0, (uint32_t)group->count});
        return;
    }
    const vec3s furthest = tkr__box_is_empty(local) ? GLMS_VEC3_ZERO : tkr__box_furthest(local);
    const struct descent descent = {group, tkr__index_of(group), furthest, search};
    descend(&descent, descent.index->level_count - 1, 0, 1);
}
