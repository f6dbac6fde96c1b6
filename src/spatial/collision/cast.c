// Ray and sphere casts. A ray is a sphere of radius 0.
#include "spatial/collision/cast.h"

#include "base/message.h"
#include "world/object.h"

static const tkr_cast_hit no_hit = {.distance = INFINITY};

struct cast {
    struct collider_search search;
    struct sweep sweep;
    double distance; // of the hit so far
    tkr_cast_hit hit;
};

// A ray that hits the very edge of a triangle still gets the normal of its face.
static double3 face_normal(const struct convex *triangle, double3 direction, double3 fallback) {
    const double3 normal = double3_normalize_or(
        double3_cross(triangle->vectors[0], triangle->vectors[1]), (double3){0});
    const double along = double3_dot(normal, direction);
    return fabs(along) < 1e-6 ? fallback : double3_scale(normal, along < 0 ? 1 : -1);
}

// On the seam between two boxes, a ray hits the face of one and the edge of the other. The edge is
// the one whose normal points more nearly back along the ray.
static bool is_better_hit(const struct cast *cast, double distance, double3 normal) {
    const double3 direction = cast->sweep.velocity;
    if (fabs(distance - cast->distance) > 2 * cast->sweep.tolerance)
        return distance < cast->distance;
    return double3_dot(normal, direction) > double3_dot(double3_from(cast->hit.normal), direction);
}

static void try_shape(struct collider_search *search, const struct collider *collider,
                      const struct convex *shape) {
    struct cast *cast = (struct cast *)search;
    struct separation found = tkr__separation(cast->sweep.shape, shape);
    // Floats cannot put a start exactly on a surface, and a cast from there may leave it.
    const double rounding = 200 * cast->sweep.tolerance;
    const double distance =
        found.distance < -rounding ? 0 : tkr__sweep_time(&cast->sweep, shape, &found);
    if (distance == INFINITY)
        return;
    if (shape->kind == CORE_TRIANGLE && cast->sweep.shape->radius == 0)
        found.normal = face_normal(shape, cast->sweep.velocity, found.normal);
    if (!is_better_hit(cast, distance, found.normal))
        return;
    cast->distance = distance;
    cast->hit = (tkr_cast_hit){{collider->object},
                               double3_round(found.point),
                               double3_round(found.normal),
                               (float)distance};
    cast->sweep.limit = search->index.limit = distance + 2 * cast->sweep.tolerance;
}

tkr_cast_hit tkr__cast(const struct collider_set *set, const struct collider_filter *filter,
                       const struct convex *sphere, double3 direction, double limit) {
    const double tolerance = 1e-9 * (1 + double3_length(sphere->center) + sphere->radius);
    struct cast cast = {
        {.filter = *filter, .visit = try_shape},
        {sphere, direction, limit, .tolerance = tolerance},
        INFINITY,
        no_hit,
    };
    tkr__search_along(&cast.search, &cast.sweep);
    tkr__search_set(&cast.search, set);
    return cast.hit;
}

// ---- The public calls

static bool check_cast(tkr_ray ray, float radius, const tkr_cast_options *options) {
    return REQUIRE(tkr__is_finite(ray.origin) && tkr__is_finite(ray.direction),
                   "the ray is not finite") &&
           REQUIRE(double3_length(double3_from(ray.direction)) > 0,
                   "the ray's direction is zero") &&
           REQUIRE(radius >= 0 && radius < INFINITY,
                   "the radius is %g; it must be finite, and 0 or more", (double)radius) &&
           REQUIRE(options->max_distance >= 0,
                   "max_distance is %g; it must be 0, for no limit, or more",
                   (double)options->max_distance) &&
           (!options->ignore.id || tkr__object_resolve(options->ignore.id) != NO_ROW);
}

static tkr_cast_hit cast_in_scene(tkr_scene handle, tkr_ray ray, float radius,
                                  const tkr_cast_options *given) {
    const tkr_cast_options options = given ? *given : (tkr_cast_options){0};
    const struct scene *scene = tkr__scene_resolve(handle);
    const struct collider_set *set =
        scene && check_cast(ray, radius, &options) ? tkr__colliders_of(scene) : NULL;
    if (!set)
        return no_hit;
    const struct collider_filter filter = {NULL, options.ignore.id, options.ignored_layers, true,
                                           options.include_triggers};
    const struct convex sphere = {CORE_POINT, .radius = radius, .center = double3_from(ray.origin)};
    return tkr__cast(set, &filter, &sphere,
                     double3_normalize_or(double3_from(ray.direction), (double3){0}),
                     options.max_distance > 0 ? options.max_distance : INFINITY);
}

tkr_cast_hit tkr_scene_cast_ray_(tkr_site site, tkr_scene scene, tkr_ray ray,
                                 const tkr_cast_options *options) {
    return ENTER_QUERY(site) ? cast_in_scene(scene, ray, 0, options) : no_hit;
}

tkr_cast_hit tkr_scene_cast_sphere_(tkr_site site, tkr_scene scene, tkr_ray ray, float radius,
                                    const tkr_cast_options *options) {
    return ENTER_QUERY(site) ? cast_in_scene(scene, ray, radius, options) : no_hit;
}
