// Keeping the tree over a group up to date, and searching it.
#include "spatial/index.h"

#include "base/compiler.h"
#include "world/transform.h"

// ---- Keeping up

// The `modelMatrix` of each object of a span, which may be put in `room`. NULL unless all are
// affine.
static const struct matrix *span_matrices(const struct group *group, size_t span,
                                          struct matrix room[SPAN_SIZE]) {
    if (!group->sets_computed)
        return &group->matrices[span * SPAN_SIZE];
    for (uint32_t i = 0; i < tkr__span_size(group, span); i++) {
        struct matrix storage;
        room[i] = *tkr__model_matrix(group, (uint32_t)span * SPAN_SIZE + i, &storage);
        if (!tkr__is_affine(&room[i]))
            return NULL;
    }
    return room;
}

static struct extent extent_of_span(const struct group *group, size_t span) {
    struct matrix room[SPAN_SIZE];
    const struct matrix *matrices = span_matrices(group, span, room);
    return matrices ? tkr__extent_of_matrices(matrices, tkr__span_size(group, span))
                    : ENDLESS_EXTENT;
}

static void free_index(struct resource *resource) {
    struct group_index *index = (struct group_index *)resource;
    ARRAY_FREE(&index->nodes);
    for (size_t i = 0; i < BOX_CACHES; i++) {
        ARRAY_FREE(&index->caches[i].made_at);
        ARRAY_FREE(&index->caches[i].boxes);
    }
    tkr__free(index);
}

struct group_index *tkr__index_of(struct group *group) {
    static const struct resource_class class = {.free = free_index};
    if (!group->index)
        group->index = tkr__resource_new(sizeof(struct group_index), &class);
    return (struct group_index *)group->index;
}

void tkr__tree_lay_out(struct tree_shape *shape, size_t leaf_count) {
    shape->level_count = 1;
    shape->starts[1] = leaf_count;
    for (size_t width = leaf_count; width > 1; shape->level_count++) {
        width = (width + INDEX_BRANCHES - 1) / INDEX_BRANCHES;
        shape->starts[shape->level_count + 1] = shape->starts[shape->level_count] + width;
    }
}

// The spans come first, so they stay where they are.
static bool lay_out(struct group_index *index, size_t span_count) {
    if (!ARRAY_RESERVE(&index->nodes,
                       span_count + span_count / (INDEX_BRANCHES - 1) + INDEX_LEVELS))
        return false;
    index->span_count = span_count;
    tkr__tree_lay_out(&index->shape, span_count);
    return true;
}

// Returns whether a span below the node had changed. A new layout has moved all but the spans.
static bool refit(struct group_index *index, const struct group *group, size_t level, size_t node,
                  bool is_new_layout) {
    struct extent *extent = &index->nodes.items[index->shape.starts[level] + node];
    if (level == 0) {
        const bool has_changed = group->span_changed_at[node] > index->updated_at;
        if (has_changed)
            *extent = extent_of_span(group, node);
        return has_changed;
    }
    const size_t first = node * INDEX_BRANCHES;
    const size_t count = tkr__tree_children(&index->shape, level, node);
    bool has_changed = is_new_layout;
    for (size_t child = first; child < first + count; child++)
        if (level > 1 || group->span_changed_at[child] > index->updated_at)
            has_changed |= refit(index, group, level - 1, child, is_new_layout);
    if (has_changed)
        *extent = tkr__extent_of_extents(
            &index->nodes.items[index->shape.starts[level - 1] + first], count);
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
    refit(index, group, index->shape.level_count - 1, 0, is_new_layout);
    index->updated_at = tkr__tick();
    return index;
}

// ---- The boxes of single objects

struct box_cache *tkr__box_cache(struct group *group, const tkr_box *local) {
    struct group_index *index = tkr__index_of(group);
    struct box_cache *cache = index->caches;
    for (struct box_cache *other = cache; other < index->caches + BOX_CACHES; other++) {
        const bool is_same = other->used_at && glms_vec3_eqv(other->local.min, local->min) &&
                             glms_vec3_eqv(other->local.max, local->max);
        if (is_same || other->used_at < cache->used_at)
            cache = other;
        if (is_same)
            break;
        if (other == index->caches + BOX_CACHES - 1)
            cache->made_at.count = 0;
    }
    cache->local = *local;
    cache->used_at = tkr__tick();
    if (!ARRAY_RESERVE(&cache->made_at, index->span_count) ||
        !ARRAY_RESERVE(&cache->boxes, index->span_count))
        return NULL;
    while (cache->made_at.count < index->span_count)
        cache->made_at.items[cache->made_at.count++] = 0;
    return cache;
}

const struct span_boxes *tkr__span_boxes(const struct group *group, struct box_cache *cache,
                                         size_t span) {
    if (group->span_changed_at[span] > cache->made_at.items[span]) {
        struct matrix room[SPAN_SIZE];
        const struct matrix *matrices = span_matrices(group, span, room);
        if (!matrices)
            return NULL;
        tkr__box_around_each(&cache->local, matrices, tkr__span_size(group, span),
                             &cache->boxes.items[span]);
        cache->made_at.items[span] = tkr__tick();
    }
    return &cache->boxes.items[span];
}

// ---- Searching

void tkr__candidates_add(struct candidates *candidates, const struct index_search *search,
                         const tkr_box *box, size_t node) {
    const double rank = search->rank ? search->rank(search, box) : 0;
    if (rank == INFINITY)
        return;
    size_t at = candidates->count++;
    for (; at > 0 && candidates->ranks[at - 1] > rank; at--) {
        candidates->ranks[at] = candidates->ranks[at - 1];
        candidates->nodes[at] = candidates->nodes[at - 1];
    }
    candidates->ranks[at] = rank;
    candidates->nodes[at] = node;
}

struct descent {
    const struct group *group;
    const struct local_bounds *local;
    struct group_index *index;
    struct box_cache *cache; // NULL if the search does not select
    vec3s furthest;
    struct index_search *search;
};

static void search_span(const struct descent *descent, size_t span) {
    struct index_search *search = descent->search;
    const size_t count = tkr__span_size(descent->group, span);
    const struct span_boxes *boxes =
        descent->cache ? tkr__span_boxes(descent->group, descent->cache, span) : NULL;
    descent->index->arrangement.objects_tried += SPAN_SIZE;
    for (uint64_t bits = boxes ? search->select(search, boxes, count) : tkr__first_bits(count);
         bits; bits &= bits - 1)
        search->visit(search, descent->group, descent->local,
                      (uint32_t)(span * SPAN_SIZE + tkr__lowest_bit(bits)));
}

// Looks into some nodes of one level, the best ranked first.
static void descend(const struct descent *descent, size_t level, size_t first, size_t count) {
    const struct tree_shape *shape = &descent->index->shape;
    const struct extent *nodes = &descent->index->nodes.items[shape->starts[level]];
    tkr_box boxes[INDEX_BRANCHES];
    for (size_t i = 0; i < count; i++)
        boxes[i] = tkr__extent_box(&nodes[first + i], descent->furthest);
    struct candidates found;
    found.count = 0;
    for (unsigned bits = tkr__boxes_meeting(boxes, count, &descent->search->reach); bits;
         bits &= bits - 1)
        tkr__candidates_add(&found, descent->search, &boxes[tkr__lowest_bit(bits)],
                            first + tkr__lowest_bit(bits));
    for (size_t i = 0; i < found.count && found.ranks[i] <= descent->search->limit; i++) {
        const size_t node = found.nodes[i];
        if (level == 0)
            search_span(descent, node);
        else
            descend(descent, level - 1, node * INDEX_BRANCHES,
                    tkr__tree_children(shape, level, node));
    }
}

void tkr__index_search(struct group *group, const struct local_bounds *local,
                       struct index_search *search) {
    tkr__arrange_for_query(group);
    if (group->count < FEWEST_INDEXED || local->is_endless || !tkr__index_update(group)) {
        for (uint32_t place = 0; place < group->count; place++)
            search->visit(search, group, local, place);
        return;
    }
    const tkr_box box = tkr__box_is_empty(&local->box) ? (tkr_box){0} : local->box;
    const struct descent descent = {group,
                                    local,
                                    tkr__index_of(group),
                                    search->select ? tkr__box_cache(group, &box) : NULL,
                                    tkr__box_furthest(&box),
                                    search};
    descend(&descent, descent.index->shape.level_count - 1, 0, 1);
}
