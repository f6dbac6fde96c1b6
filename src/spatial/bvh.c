// Building and searching the tree over a geometry's triangles.
#include "spatial/bvh.h"

#include "base/compiler.h"
#include "base/sort.h"
#include "math/box.h"

enum {
    LEAF_SIZE = 8,
    FEWEST_IN_TREE = 33, // fewer triangles are simply all tried
};

// A node of more than LEAF_SIZE triangles has two children: the next node, and `second`.
struct bvh_node {
    tkr_box box;
    uint32_t first, count; // in `triangles`
    uint32_t second;
};

struct bvh {
    struct resource resource;
    stamp built_at;
    ARRAY(struct bvh_node) nodes;
    ARRAY(uint32_t) triangles;
};

// ---- Building

static tkr_box box_of_triangle(const struct geometry *geometry, uint32_t triangle) {
    uint32_t corners[3];
    tkr__geometry_triangle(geometry, triangle, corners);
    tkr_box box = EMPTY_BOX;
    for (int i = 0; i < 3; i++) {
        const vec3s point = tkr__geometry_position(geometry, corners[i]);
        tkr__box_include_point(&box, point);
    }
    return box;
}

static vec3s center_of_triangle(const struct geometry *geometry, uint32_t triangle) {
    const tkr_box box = box_of_triangle(geometry, triangle);
    return tkr__box_center(&box);
}

static void sort_triangles(const struct geometry *geometry, const tkr_box *box,
                           struct sort_item *ranked, size_t count) {
    const struct morton_grid grid = tkr__morton_grid(box);
    for (size_t i = 0; i < count; i++)
        ranked[i].key = tkr__morton_key(&grid, center_of_triangle(geometry, ranked[i].index));
    tkr__sort(ranked, count);
}

// Where the highest bit in which the keys differ turns to one, or if they are all alike, halfway.
static uint32_t find_split(const struct sort_item *ranked, uint32_t count) {
    const uint32_t differing = ranked[0].key ^ ranked[count - 1].key;
    if (!differing)
        return count / 2;
    const uint32_t bit = UINT32_C(1) << tkr__highest_bit(differing);
    uint32_t low = 0;
    uint32_t high = count - 1;
    while (low + 1 < high) {
        const uint32_t middle = (low + high) / 2;
        if (ranked[middle].key & bit)
            high = middle;
        else
            low = middle;
    }
    return high;
}

// Each level uses up a bit of the key or of the count, so this goes less than 64 deep.
static bool add_nodes(struct bvh *bvh, const struct sort_item *ranked, uint32_t first,
                      uint32_t count) {
    const size_t own = bvh->nodes.count;
    if (!ARRAY_PUSH(&bvh->nodes, (struct bvh_node){.first = first, .count = count}))
        return false;
    if (count <= LEAF_SIZE)
        return true;
    const uint32_t split = find_split(ranked + first, count);
    if (!add_nodes(bvh, ranked, first, split))
        return false;
    bvh->nodes.items[own].second = (uint32_t)bvh->nodes.count;
    return add_nodes(bvh, ranked, first + split, count - split);
}

// Children come after their parents.
static void fit_boxes(struct bvh *bvh, const struct geometry *geometry) {
    for (size_t i = bvh->nodes.count; i-- > 0;) {
        struct bvh_node *node = &bvh->nodes.items[i];
        if (node->count > LEAF_SIZE) {
            const tkr_box *second = &bvh->nodes.items[node->second].box;
            node->box = node[1].box;
            tkr__box_include(&node->box, second);
            continue;
        }
        node->box = EMPTY_BOX;
        for (uint32_t j = node->first; j < node->first + node->count; j++) {
            const tkr_box box = box_of_triangle(geometry, bvh->triangles.items[j]);
            tkr__box_include(&node->box, &box);
        }
    }
}

static bool build(struct bvh *bvh, const struct geometry *geometry) {
    const uint32_t count = (uint32_t)geometry->triangle_count;
    bvh->nodes.count = 0;
    struct sort_item *ranked =
        ARRAY_RESERVE(&bvh->triangles, count) ? tkr__allocate(count, 2 * sizeof *ranked) : NULL;
    if (!ranked)
        return false;
    for (uint32_t i = 0; i < count; i++)
        ranked[i].index = i;
    sort_triangles(geometry, &geometry->bounds.box, ranked, count);
    for (uint32_t i = 0; i < count; i++)
        bvh->triangles.items[i] = ranked[i].index;
    const bool is_built = add_nodes(bvh, ranked, 0, count);
    tkr__free(ranked);
    if (is_built)
        fit_boxes(bvh, geometry);
    else
        bvh->nodes.count = 0;
    bvh->built_at = tkr__tick();
    return is_built;
}

static void free_bvh(struct resource *resource) {
    struct bvh *bvh = (struct bvh *)resource;
    ARRAY_FREE(&bvh->nodes);
    ARRAY_FREE(&bvh->triangles);
    tkr__free(bvh);
}

// NULL if memory ran out.
static const struct bvh *bvh_of(struct geometry *geometry) {
    static const struct resource_class class = {.free = free_bvh};
    if (!geometry->bvh)
        geometry->bvh = tkr__resource_new(sizeof(struct bvh), &class);
    struct bvh *bvh = (struct bvh *)geometry->bvh;
    if (!bvh)
        return NULL;
    const bool is_current = bvh->nodes.count > 0 && geometry->reshaped_at <= bvh->built_at;
    return is_current || build(bvh, geometry) ? bvh : NULL;
}

// ---- Searching

static bool is_in_reach(double rank, double limit) {
    return rank < INFINITY && rank <= limit;
}

// The nearer child goes first, since a hit there often rules the other out.
static void search_node(const struct bvh *bvh, const struct bvh_query *query,
                        const struct bvh_node *node) {
    if (node->count <= LEAF_SIZE) {
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            query->visit(bvh->triangles.items[i], query->context);
        return;
    }
    const struct bvh_node *children[] = {node + 1, &bvh->nodes.items[node->second]};
    const double ranks[] = {query->rank(&children[0]->box, query->rank_context),
                            query->rank(&children[1]->box, query->rank_context)};
    const int nearer = ranks[1] < ranks[0];
    if (is_in_reach(ranks[nearer], *query->limit))
        search_node(bvh, query, children[nearer]);
    if (is_in_reach(ranks[!nearer], *query->limit))
        search_node(bvh, query, children[!nearer]);
}

void tkr__bvh_search_ranked(struct geometry *geometry, const struct bvh_query *query) {
    if (!is_in_reach(query->rank(&geometry->bounds.box, query->rank_context), *query->limit))
        return;
    const struct bvh *bvh = geometry->triangle_count >= FEWEST_IN_TREE ? bvh_of(geometry) : NULL;
    if (bvh) {
        search_node(bvh, query, bvh->nodes.items);
        return;
    }
    for (uint32_t triangle = 0; triangle < geometry->triangle_count; triangle++)
        query->visit(triangle, query->context);
}

static double rank_along_ray(const tkr_box *box, const void *ray) {
    return tkr__ray_enters(ray, box);
}

void tkr__bvh_search(struct geometry *geometry, const struct ray *ray, const double *limit,
                     triangle_visitor visit, void *context) {
    tkr__bvh_search_ranked(geometry,
                           &(struct bvh_query){rank_along_ray, ray, limit, visit, context});
}
