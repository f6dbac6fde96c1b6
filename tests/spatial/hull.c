// Measures hulls by trying every direction that their corners and edges suggest.
#include "hull.h"

#include "math/ray.h"

tkr_object solid_at(tkr_scene scene, vec3s position, const tkr_collider_desc *desc) {
    const tkr_object object = new_pivot(scene);
    tkr_object_set_position(object, position);
    ck_assert(tkr_object_set_collider(object, desc));
    return object;
}

tkr_object box_at(tkr_scene scene, vec3s position, vec3s half_size) {
    return solid_at(scene, position, COLLIDER(TKR_COLLIDER_BOX, .half_size = half_size));
}

tkr_object ball_at(tkr_scene scene, vec3s position, float radius) {
    return solid_at(scene, position, COLLIDER(TKR_COLLIDER_SPHERE, .radius = radius));
}

size_t count_contacts(tkr_object object) {
    return tkr_object_find_contacts(object, NULL, 0);
}

// ---- Making hulls

static void add_point(struct hull *hull, vec3s point) {
    for (int axis = 0; axis < 3; axis++)
        hull->points[hull->count][axis] = point.raw[axis];
    hull->count++;
}

struct hull ball_hull(vec3s center, float radius) {
    struct hull hull = {.radius = radius};
    add_point(&hull, center);
    return hull;
}

static struct hull hull_of(const tkr_collider_desc *desc, const vec3s corners[3], mat4s world) {
    world = glms_translate(world, desc->center);
    const vec3s center = glms_vec3(world.col[3]);
    const vec3s scale = glms_decompose_scalev(world);
    if (desc->kind == TKR_COLLIDER_SPHERE)
        return ball_hull(center, desc->radius * glms_vec3_max(scale));
    struct hull hull = {.is_plane = desc->kind == TKR_COLLIDER_PLANE};
    if (hull.is_plane) {
        const mat4s for_normals = glms_mat4_transpose(glms_mat4_inv(world));
        add_point(&hull, center);
        add_point(&hull, glms_vec3_normalize(glms_mat4_mulv3(for_normals, desc->normal, 0)));
    }
    for (int i = 0; desc->kind == TKR_COLLIDER_CAPSULE && i < 2; i++) {
        hull.radius = desc->radius * glm_max(scale.x, scale.z);
        const float reach = glm_max(desc->height / 2 - (float)hull.radius / scale.y, 0);
        add_point(&hull, glms_mat4_mulv3(world, VEC3(0, i ? reach : -reach, 0), 1));
    }
    for (int i = 0; desc->kind == TKR_COLLIDER_BOX && i < 8; i++) {
        const vec3s signs = VEC3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        add_point(&hull, glms_mat4_mulv3(world, glms_vec3_mul(signs, desc->half_size), 1));
    }
    for (int i = 0; desc->kind == TKR_COLLIDER_MESH && i < 3; i++)
        add_point(&hull, glms_mat4_mulv3(world, corners[i], 1));
    return hull;
}

// Half of them stay upright on a grid, where edges are parallel and corners meet exactly.
static void place_at_random(uint64_t *seed, tkr_object object, bool is_upright) {
    vec3s position = random_vector(seed, 1);
    vec3s scale;
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = (is_upright ? 1 : random_between(seed, 0.6F, 1.5F)) *
                          (random_below(seed, 4) ? 1.0F : -1.0F);
        position.raw[axis] = is_upright ? roundf(position.raw[axis] * 2) / 2 : position.raw[axis];
    }
    tkr_object_set_position(object, position);
    tkr_object_set_scale(object, scale);
    if (!is_upright)
        tkr_object_rotate(object, random_between(seed, 0, 6), random_vector(seed, 1));
}

tkr_object random_solid(uint64_t *seed, tkr_scene scene, tkr_collider_kind kind,
                        struct hull *hull) {
    const bool is_upright = random_below(seed, 2);
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = random_vector(seed, 2);
    tkr_collider_desc desc = {kind, .radius = random_between(seed, 0.2F, 1), .height = 3};
    desc.center = random_vector(seed, is_upright ? 0 : 0.5F);
    desc.half_size = glms_vec3_adds(random_vector(seed, 0.5F), 0.7F);
    desc.normal = random_vector(seed, 1);
    if (kind == TKR_COLLIDER_MESH)
        desc.geometry = tkr_geometry_new(
            &(tkr_geometry_desc){.vertex_count = 3, .positions = (float *)corners});
    const tkr_object parent = new_pivot(scene);
    const tkr_object object = solid_at(scene, GLMS_VEC3_ZERO, &desc);
    tkr_object_set_parent(object, parent);
    place_at_random(seed, parent, is_upright);
    place_at_random(seed, object, is_upright);
    *hull = hull_of(&desc, corners, tkr_object_get_world_matrix(object));
    return object;
}

// ---- Measuring

static double reach_of(const struct hull *hull, const double direction[3], double sign) {
    double reach = -INFINITY;
    for (int i = 0; i < (hull->is_plane ? 1 : hull->count); i++) {
        const double along = sign * tkr__dot(hull->points[i], direction);
        reach = along > reach ? along : reach;
    }
    return reach;
}

static double gap_along(const struct hull *a, const struct hull *b, const double direction[3],
                        double sign) {
    const double length = sqrt(tkr__dot(direction, direction));
    if (length < 1e-9)
        return -INFINITY;
    return -(reach_of(a, direction, -sign) + reach_of(b, direction, sign)) / length - a->radius -
           b->radius;
}

double hull_gap(const struct hull *a, const struct hull *b, vec3s direction) {
    return gap_along(a, b, (const double[]){direction.x, direction.y, direction.z}, 1);
}

static void subtract(const double a[3], const double b[3], double difference[3]) {
    for (int axis = 0; axis < 3; axis++)
        difference[axis] = a[axis] - b[axis];
}

// A box has its edges from its first corner to the corners 1, 2 and 4.
static int add_edges(const struct hull *hull, double (*edges)[3]) {
    const int count = hull->count == 8 ? 3 : hull->count;
    for (int i = 0; i < count; i++)
        subtract(hull->points[hull->count == 8 ? 1 << i : (i + 1) % count],
                 hull->points[hull->count == 8 ? 0 : i], edges[i]);
    return count;
}

static double best_gap(const struct hull *a, const struct hull *b, const double direction[3],
                       double best) {
    return fmax(best, fmax(gap_along(a, b, direction, 1), gap_along(a, b, direction, -1)));
}

double hull_distance(const struct hull *a, const struct hull *b) {
    if (a->is_plane || b->is_plane)
        return b->is_plane ? gap_along(a, b, b->points[1], 1) : hull_distance(b, a);
    double edges[8][3] = {{1, 0, 0}, {0, 1, 0}};
    int count = 2 + add_edges(a, edges + 2);
    count += add_edges(b, edges + count);
    double best = -INFINITY;
    double across[3];
    for (int i = 0; i < count * count; i++) {
        tkr__cross(edges[i / count], edges[i % count], across);
        best = best_gap(a, b, across, best);
    }
    for (int i = 0; i < a->count * b->count; i++) {
        double between[3];
        subtract(a->points[i / b->count], b->points[i % b->count], between);
        best = best_gap(a, b, between, best);
        for (int j = 2; j < count; j++) {
            double from_edge[3];
            tkr__cross(edges[j], between, across);
            tkr__cross(edges[j], across, from_edge);
            best = best_gap(a, b, from_edge, best);
        }
    }
    return best;
}
