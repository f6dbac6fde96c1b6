// Rays against objects.
#include "base/message.h"
#include "math/ray.h"
#include "spatial/bvh.h"
#include "spatial/meshes.h"
#include "spatial/scene_index.h"
#include "world/object.h"
#include "world/parts.h"
#include "world/pose.h"
#include "world/scene.h"
#include "world/transform.h"

static const tkr_hit miss = {.distance = INFINITY};

struct pick {
    struct index_search search; // its limit is the distance of the hit so far
    struct ray ray;             // in the world, with a direction of length 1
    tkr_pick_options options;
    uint32_t ignored;
    tkr_hit hit;
};

// The test of one object. The ray is taken to its space where that can be done. Where it cannot, as
// for a flattened object, its triangles are taken to the world.
struct object_test {
    struct pick *pick;
    tkr_id object;
    const struct matrix *model;
    bool is_local;
    bool is_mirrored;
    double to_local[3][3]; // row by row
    struct ray ray;
    const struct mesh *mesh;
    const vec3s *posed; // the positions of its vertices; NULL if they are the geometry's own
    tkr_cull cull;
};

// ---- One object

static void enter_object_space(struct object_test *test) {
    const struct ray *world = &test->pick->ray;
    double axes[3][3];
    double offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = world->origin[i] - test->model->columns[3][i];
        for (int axis = 0; axis < 3; axis++)
            axes[axis][i] = test->model->columns[axis][i];
    }
    double lengths = 1;
    for (int i = 0; i < 3; i++) {
        tkr__cross(axes[(i + 1) % 3], axes[(i + 2) % 3], test->to_local[i]);
        lengths *= sqrt(tkr__dot(axes[i], axes[i]));
    }
    const double volume = tkr__dot(axes[0], test->to_local[0]);
    const double flattest = 1e-6;
    test->is_local = tkr__is_affine(test->model) && fabs(volume) > flattest * lengths;
    test->is_mirrored = volume < -flattest * lengths;
    test->ray = *world;
    for (int i = 0; test->is_local && i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            test->to_local[i][axis] /= volume;
        test->ray.origin[i] = tkr__dot(test->to_local[i], offset);
        test->ray.direction[i] = tkr__dot(test->to_local[i], world->direction);
    }
    tkr__ray_invert(&test->ray);
}

static void read_corner(const struct object_test *test, uint32_t vertex, double corner[4]) {
    const struct geometry *geometry = test->mesh->geometry;
    const vec3s point =
        test->posed ? test->posed[vertex] : tkr__geometry_position(geometry, vertex);
    float own[4] = {point.x, point.y, point.z, 1};
    if (!geometry->bounds.is_finite && !test->posed)
        tkr__attribute_read(geometry->position, vertex, 4, own);
    for (int i = 0; i < 4; i++) {
        corner[i] = test->is_local ? own[i] : 0;
        for (int axis = 0; !test->is_local && axis < 4; axis++)
            corner[i] += (double)test->model->columns[axis][i] * own[axis];
    }
}

// Normals go to the world by the transpose of the inverse.
static vec3s normal_towards_ray(const struct object_test *test, const struct crossing *crossing) {
    double normal[3];
    for (int i = 0; i < 3; i++) {
        const double column[] = {test->to_local[0][i], test->to_local[1][i], test->to_local[2][i]};
        normal[i] = test->is_local ? tkr__dot(column, crossing->normal) : crossing->normal[i];
    }
    const double scale = (crossing->is_from_behind ? -1 : 1) / sqrt(tkr__dot(normal, normal));
    return (vec3s){
        {(float)(normal[0] * scale), (float)(normal[1] * scale), (float)(normal[2] * scale)}};
}

// Of two at one distance, the later is drawn on top.
static bool beats_hit(const struct object_test *test, double distance) {
    const struct pick *pick = test->pick;
    return distance < pick->search.limit ||
           tkr__id_serial(test->object) >= tkr__id_serial(pick->hit.object.id);
}

static void try_triangle(uint32_t number, void *context) {
    const struct object_test *test = context;
    struct pick *pick = test->pick;
    uint32_t vertices[3];
    tkr__geometry_triangle(test->mesh->geometry, number, vertices);
    struct triangle triangle;
    for (int i = 0; i < 3; i++)
        read_corner(test, vertices[i], triangle.corners[i]);
    struct crossing crossing;
    if (!tkr__ray_crosses(&test->ray, &triangle, pick->search.limit, &crossing))
        return;
    const bool is_back_face = crossing.is_from_behind != (test->is_mirrored && !test->is_local);
    if (test->cull == (is_back_face ? TKR_CULL_BACK : TKR_CULL_FRONT) ||
        !beats_hit(test, crossing.distance))
        return;

    pick->search.limit = crossing.distance;
    pick->hit = (tkr_hit){
        .object = {test->object},
        .mesh = {test->mesh->provider.resource.id},
        .normal = normal_towards_ray(test, &crossing),
        .distance = (float)crossing.distance,
        .triangle = number,
        .is_back_face = is_back_face,
    };
    for (int i = 0; i < 3; i++) {
        pick->hit.point.raw[i] =
            (float)(pick->ray.origin[i] + pick->ray.direction[i] * crossing.distance);
        pick->hit.weights.raw[i] = (float)crossing.weights[i];
    }
}

static void try_mesh(struct mesh *mesh, const struct material *material, void *context) {
    struct object_test *test = context;
    test->mesh = mesh;
    test->cull = material ? material->pipeline.cull : TKR_CULL_NONE;
    test->posed = tkr__posed_positions(tkr__id_index(test->object), mesh->geometry);
    if (test->is_local && !test->posed && mesh->geometry->bounds.is_finite) {
        tkr__bvh_search(mesh->geometry, &test->ray, &test->pick->search.limit, try_triangle, test);
        return;
    }
    for (uint32_t number = 0; number < mesh->geometry->triangle_count; number++)
        try_triangle(number, test);
}

static void try_object(struct pick *pick, uint32_t row) {

    struct matrix storage;
    struct object_test test = {
        pick, tkr__object_id(row),
        tkr__model_matrix(tkr__object_group(row), tkr__object_place(row), &storage)};
    enter_object_space(&test);
    tkr__visit_meshes(tkr__object_archetype(row), try_mesh, &test);
}

// ---- A scene

static bool may_hit(const struct pick *pick, uint32_t row) {

    if (tkr__row_has(row, ROW_UNPICKABLE) ||
        (pick->ignored != NO_ROW && tkr__hierarchy_is_within(row, pick->ignored)))
        return false;
    if (!pick->options.filter)
        return true;
    const struct call interrupted = tkr__callback_begin();
    const bool is_wanted =
        pick->options.filter((tkr_object){tkr__object_id(row)}, pick->options.user_data);
    tkr__callback_end(interrupted);
    return is_wanted;
}

static double rank_box(const struct index_search *search, const tkr_box *box) {
    return tkr__ray_enters(&((const struct pick *)search)->ray, box);
}

static bool is_near_ray(const struct pick *pick, const struct group *group, const tkr_box *local,
                        uint32_t place) {
    struct matrix storage;
    tkr_box box = tkr__box_transform(local, tkr__model_matrix(group, place, &storage));
    tkr__box_loosen(&box);
    const double distance = tkr__ray_enters(&pick->ray, &box);
    return distance < INFINITY && distance <= pick->search.limit;
}

static void try_candidate(struct index_search *search, const struct group *group,
                          const struct local_bounds *local, uint32_t place) {
    struct pick *pick = (struct pick *)search;
    const bool is_near = local->is_endless || (!tkr__box_is_empty(&local->box) &&
                                               is_near_ray(pick, group, &local->box, place));
    if (is_near && may_hit(pick, group->rows[place]))
        try_object(pick, group->rows[place]);
}

// ---- The public calls

static bool start_pick(struct pick *pick, tkr_ray ray) {
    *pick = (struct pick){.search = {rank_box, NULL, try_candidate, INFINITY, ENDLESS_BOX},
                          .hit = miss};
    for (int i = 0; i < 3; i++) {
        pick->ray.origin[i] = ray.origin.raw[i];
        pick->ray.direction[i] = ray.direction.raw[i];
    }
    const double length = sqrt(tkr__dot(pick->ray.direction, pick->ray.direction));
    if (!REQUIRE(tkr__is_finite(ray.origin) && isfinite(length), "the ray is not finite") ||
        !REQUIRE(length > 0, "the ray's direction is zero"))
        return false;
    for (int i = 0; i < 3; i++)
        pick->ray.direction[i] /= length;
    tkr__ray_invert(&pick->ray);
    tkr__update_world_matrices();
    return true;
}

static bool apply_options(struct pick *pick, const tkr_pick_options *options) {
    if (options)
        pick->options = *options;
    const float max_distance = pick->options.max_distance;
    const tkr_id ignore = pick->options.ignore.id;
    if (max_distance > 0)
        pick->search.limit = max_distance;
    pick->ignored = ignore ? tkr__object_resolve(ignore) : NO_ROW;
    return (!ignore || pick->ignored != NO_ROW) &&
           REQUIRE(max_distance >= 0, "max_distance is %g; it must be 0, for no limit, or more",
                   (double)max_distance);
}

static tkr_hit pick_in_scene(tkr_scene handle, tkr_ray ray, const tkr_pick_options *options) {
    struct scene *scene = tkr__scene_resolve(handle);
    struct pick pick;
    if (!scene || !start_pick(&pick, ray) || !apply_options(&pick, options))
        return miss;
    tkr__scene_search(scene, &pick.search);
    return pick.hit;
}

tkr_hit tkr_scene_pick_(tkr_site site, tkr_scene scene, tkr_ray ray) {
    return ENTER_QUERY(site) ? pick_in_scene(scene, ray, NULL) : miss;
}

tkr_hit tkr_scene_pick_with_(tkr_site site, tkr_scene scene, tkr_ray ray,
                             const tkr_pick_options *options) {
    return ENTER_QUERY(site) ? pick_in_scene(scene, ray, options) : miss;
}

tkr_hit tkr_object_pick_(tkr_site site, tkr_object object, tkr_ray ray) {
    const uint32_t root = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    struct pick pick;
    if (root == NO_ROW || !start_pick(&pick, ray))
        return miss;
    for (uint32_t row = root; row != NO_ROW; row = tkr__hierarchy_next(root, row))
        try_object(&pick, row);
    return pick.hit;
}

void tkr_object_set_pickable_(tkr_site site, tkr_object object, bool pickable) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    tkr__row_set(row, ROW_OWN_PICKABLE, true);
    for (uint32_t part = row; part != NO_ROW; part = tkr__part_next(row, part))
        if (part == row || !tkr__row_has(part, ROW_OWN_PICKABLE))
            tkr__row_set(part, ROW_UNPICKABLE, !pickable);
}

bool tkr_object_is_pickable_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row != NO_ROW && !tkr__row_has(row, ROW_UNPICKABLE);
}

bool tkr_ray_hit_plane(tkr_ray ray, vec3s point, vec3s normal, vec3s *where) {
    const float steps = glms_vec3_dot(glms_vec3_sub(point, ray.origin), normal) /
                        glms_vec3_dot(ray.direction, normal);
    const vec3s found = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, steps));
    const bool is_hit = steps >= 0 && tkr__is_finite(found);
    if (is_hit && where)
        *where = found;
    return is_hit;
}
