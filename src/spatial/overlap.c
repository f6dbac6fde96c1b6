// Objects' bounds, and the objects whose bounds touch a sphere or a box.
#include "base/message.h"
#include "spatial/meshes.h"
#include "spatial/scene_index.h"
#include "world/object.h"
#include "world/pose.h"
#include "world/scene.h"
#include "world/transform.h"

// ---- Bounds

static inline tkr_box place_box(const tkr_box *local, const struct group *group, uint32_t place) {
    struct matrix storage;
    return tkr__box_transform(local, group->sets_computed
                                         ? tkr__model_matrix(group, place, &storage)
                                         : &group->matrices[place]);
}

static tkr_box bounds_of(uint32_t root, bool with_children) {
    if (root == NO_ROW)
        return (tkr_box){0};
    tkr__update_world_matrices();

    tkr_box bounds = EMPTY_BOX;
    for (uint32_t row = root; row != NO_ROW;
         row = with_children ? tkr__hierarchy_next(root, row) : NO_ROW) {
        const tkr_box local = tkr__posed_box(row);
        if (tkr__box_is_empty(&local))
            continue;
        const tkr_box box = place_box(&local, tkr__object_group(row), tkr__object_place(row));
        tkr__box_include(&bounds, &box);
    }
    return tkr__box_is_empty(&bounds)
               ? place_box(&bounds, tkr__object_group(root), tkr__object_place(root))
               : bounds;
}

tkr_box tkr_object_get_bounds_(tkr_site site, tkr_object object) {
    return bounds_of(ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW, false);
}

tkr_box tkr_object_get_tree_bounds_(tkr_site site, tkr_object object) {
    return bounds_of(ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW, true);
}

// ---- Regions

// All within a radius of a box, which serves for both a sphere and a box.
struct region {
    struct index_search search;
    tkr_box core;
    float radius;

    tkr_object *objects;
    size_t capacity;
    size_t count;
};

static inline float4 lanes_of(vec3s point) {
    return float4_of(point.x, point.y, point.z, 0);
}

static inline bool touches(const struct region *region, const tkr_box *box) {
    const float4 below = float4_sub(lanes_of(box->min), lanes_of(region->core.max));
    const float4 above = float4_sub(lanes_of(region->core.min), lanes_of(box->max));
    float gaps[4];
    float4_store(gaps, float4_max(below, float4_max(above, float4_all(0))));
    const double squared =
        (double)gaps[0] * gaps[0] + (double)gaps[1] * gaps[1] + (double)gaps[2] * gaps[2];
    return squared <= (double)region->radius * region->radius;
}

static uint64_t select_near(const struct index_search *search, const struct span_boxes *boxes,
                            size_t count) {
    return tkr__boxes_near(boxes, count, &search->reach);
}

static bool touches_pose(const struct region *region, const struct group *group, uint32_t place) {
    const tkr_box local = tkr__posed_box(group->rows[place]);
    const tkr_box box = place_box(&local, group, place);
    return touches(region, &box);
}

static inline void add_found(struct region *region, uint32_t row) {
    if (region->count < region->capacity)
        region->objects[region->count].id = tkr__hand_out(row);
    region->count++;
}

static void collect(struct index_search *search, const struct group *group,
                    const struct local_bounds *local, uint32_t place) {
    struct region *region = (struct region *)search;
    const tkr_box box = place_box(&local->box, group, place);
    if (touches(region, &box) && (!group->key.reach || touches_pose(region, group, place)))
        add_found(region, group->rows[place]);
}

static void collect_bounds(struct index_search *search, uint32_t row, const tkr_box *bounds) {
    if (touches((struct region *)search, bounds))
        add_found((struct region *)search, row);
}

static size_t find_in_region(tkr_scene handle, struct region region) {
    struct scene *scene = tkr__scene_resolve(handle);
    if (!scene || !REQUIRE(region.objects || !region.capacity, "objects is NULL"))
        return 0;
    tkr__update_world_matrices();
    tkr_box reach = {glms_vec3_subs(region.core.min, region.radius),
                     glms_vec3_adds(region.core.max, region.radius)};
    tkr__box_loosen(&reach);
    region.search =
        (struct index_search){NULL, select_near, collect, .reach = reach, collect_bounds};
    tkr__scene_search(scene, &region.search);
    return region.count;
}

size_t tkr_scene_find_in_sphere_(tkr_site site, tkr_scene scene, vec3s center, float radius,
                                 tkr_object *objects, size_t capacity) {
    if (!ENTER_QUERY(site) || !REQUIRE(tkr__is_finite(center), "the centre is not finite") ||
        !REQUIRE(radius >= 0, "the radius is %g; it must be 0 or more", (double)radius))
        return 0;
    return find_in_region(scene, (struct region){.core = {center, center},
                                                 .radius = radius,
                                                 .objects = objects,
                                                 .capacity = capacity});
}

size_t tkr_scene_find_in_box_(tkr_site site, tkr_scene scene, tkr_box box, tkr_object *objects,
                              size_t capacity) {
    if (!ENTER_QUERY(site) ||
        !REQUIRE(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z,
                 "the box's min is above its max on some axis, or is not a number"))
        return 0;
    return find_in_region(scene,
                          (struct region){.core = box, .objects = objects, .capacity = capacity});
}
