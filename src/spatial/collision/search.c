// Searching a scene's tree for colliders, and a mesh collider's trees for triangles.
#include "spatial/collision/search.h"

#include "spatial/bvh.h"
#include "world/object.h"

// ---- Aiming

static tkr_box grow_box(tkr_box box, vec3s room) {
    box = (tkr_box){glms_vec3_sub(box.min, room), glms_vec3_add(box.max, room)};
    tkr__box_loosen(&box);
    return box;
}

void tkr__search_around(struct collider_search *search, tkr_box box, double margin) {
    search->index =
        (struct index_search){.reach = grow_box(box, glms_vec3_broadcast((float)margin))};
}

// A box that moves meets another when its middle enters that one grown by its own size.
static double rank_by_time(const struct index_search *index, const tkr_box *box) {
    const struct collider_search *search = (const struct collider_search *)index;
    const tkr_box grown = grow_box(*box, search->half_size);
    return tkr__ray_enters(&search->ray, &grown);
}

void tkr__search_along(struct collider_search *search, const struct sweep *sweep) {
    const tkr_box start = tkr__convex_box(sweep->shape);
    const double3 from = sweep->shape->center;
    const double3 velocity = sweep->velocity;
    const float margin = (float)(fabs(sweep->gap) + sweep->tolerance);
    search->half_size = glms_vec3_adds(tkr__box_half_size(&start), margin);
    search->ray = (struct ray){{from.x, from.y, from.z}, {velocity.x, velocity.y, velocity.z}};
    tkr__ray_invert(&search->ray);

    tkr_box way = {double3_round(from), double3_round(from)};
    const vec3s end = double3_round(double3_add_scaled(from, velocity, sweep->limit));
    tkr__box_include_point(&way, end);
    search->index = (struct index_search){
        .rank = rank_by_time,
        .limit = sweep->limit,
        .reach = tkr__is_finite(end) ? grow_box(way, search->half_size) : ENDLESS_BOX,
    };
}

// ---- One collider

struct piece_search {
    struct collider_search *search;
    const struct collider *collider;
    const struct mesh_piece *piece;
};

// Boxes go to the world, and not the search to the mesh, since a flattened mesh has no inverse.
static double rank_piece_box(const tkr_box *local, const void *context) {
    const struct piece_search *self = context;
    const struct index_search *index = &self->search->index;
    tkr_box box = tkr__box_transform(local, &self->piece->world);
    tkr__box_loosen(&box);
    if (!tkr__boxes_meeting(&box, 1, &index->reach))
        return INFINITY;
    return index->rank ? index->rank(index, &box) : 0;
}

static void visit_triangle(uint32_t triangle, void *context) {
    const struct piece_search *self = context;
    const struct convex shape = tkr__collider_triangle(self->collider, self->piece, triangle);
    const vec3s center = double3_round(shape.center);
    tkr_box box = {center, center};
    for (int i = 0; i < 3; i++)
        tkr__box_include_point(&box, double3_round(double3_add(shape.center, shape.vectors[i])));
    if (tkr__boxes_meeting(&box, 1, &self->search->index.reach))
        self->search->visit(self->search, self->collider, &shape);
}

void tkr__search_collider(struct collider_search *search, const struct collider *collider) {
    if (collider->desc.kind != TKR_COLLIDER_MESH)
        search->visit(search, collider, &collider->shape);
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces) {
        struct piece_search self = {search, collider, piece};
        if (tkr__piece_is_usable(piece))
            tkr__bvh_search_ranked(piece->geometry,
                                   &(struct bvh_query){rank_piece_box, &self, &search->index.limit,
                                                       visit_triangle, &self});
    }
}

// ---- A scene

bool tkr__filter_passes(const struct collider_filter *filter, const struct collider *collider) {
    if (!(collider->desc.is_trigger ? filter->wants_triggers : filter->wants_solids) ||
        tkr__is_in_layers(collider, filter->ignored_layers) || collider->object == filter->carrier)
        return false;
    if (filter->self && (filter->self == collider || !tkr__layers_meet(filter->self, collider)))
        return false;
    return !filter->ignored || !tkr__hierarchy_is_within(tkr__id_index(collider->object),
                                                         tkr__id_index(filter->ignored));
}

static void visit_leaf(struct index_search *index, struct tree_leaf *leaf) {
    struct collider_search *search = (struct collider_search *)index;
    const struct collider *collider = tkr__collider_of_leaf(leaf);
    if (tkr__filter_passes(&search->filter, collider))
        tkr__search_collider(search, collider);
}

void tkr__search_set(struct collider_search *search, const struct collider_set *set) {
    tkr__box_tree_search(&set->tree, &search->index, visit_leaf);
}
