// Scattering things over a surface, or over a list of points.
//
// A seed gives the same bits on every platform. So all arithmetic is on whole numbers, or is one of
// the operations on doubles that IEEE 754 fixes: there is no sine, and no product is fused with a
// sum.
#include "base/assert.h"
#include "base/compiler.h"
#include "base/hash.h"
#include "base/message.h"
#include "base/random.h"
#include "math/ray.h"
#include "spatial/meshes.h"
#include "world/mesh.h"
#include "world/object.h"
#include "world/scene.h"
#include "world/transform.h"

#include <tukor/scatter.h>

enum {
    MOST_FAILURES = 10000, // in a row
    MOST_SLICES = 1 << 16,
};

// ---- Exact arithmetic

NO_FUSED_MULTIPLY_ADD

// By its series, for angles up to pi.
static double exact_cosine(double angle) {
    double term = 1;
    double sum = 1;
    for (int power = 2; power <= 30; power += 2) {
        term *= -angle * angle / (power * (power - 1));
        sum += term;
    }
    return sum;
}

// Returns the length that it had; if that is zero it stays as it is. tkr__normalize_or will not do:
// it rounds to floats and multiplies by an inverse, which would move what a seed has always given.
static double normalize(double vector[3]) {
    const double length =
        sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int axis = 0; length > 0 && axis < 3; axis++)
        vector[axis] /= length;
    return length;
}

// ---- Keeping points a least distance apart, with a hashed grid

struct spacing {
    double distance;
    size_t bucket_count;
    uint32_t *buckets; // the latest point of each, counted from 1
    struct spaced_point *points;
    uint32_t count;
};

struct spaced_point {
    double point[3];
    uint32_t previous; // in its bucket, counted from 1
};

// A distance of 0 costs nothing. False if memory ran out.
static bool start_spacing(struct spacing *spacing, double distance, size_t most_points) {
    *spacing = (struct spacing){distance, most_points + 1};
    if (distance == 0)
        return true;
    spacing->buckets = tkr__allocate(spacing->bucket_count, sizeof *spacing->buckets);
    spacing->points = spacing->buckets ? tkr__allocate(most_points, sizeof *spacing->points) : NULL;
    return spacing->points != NULL;
}

// Cells are twice the distance wide, so the corners of a cube around a point find all that matter.
static uint32_t *bucket_at(const struct spacing *spacing, const double point[3],
                           const double steps[3]) {
    double cell[3];
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = floor((point[axis] / spacing->distance + steps[axis]) / 2) + 0.0; // never -0
    const uint64_t hash = tkr__hash(HASH_INITIAL_STATE, cell, sizeof cell);
    return &spacing->buckets[hash % spacing->bucket_count];
}

static bool is_crowded(const struct spacing *spacing, uint32_t latest, const double point[3]) {
    for (; latest; latest = spacing->points[latest - 1].previous) {
        const double *other = spacing->points[latest - 1].point;
        double apart[] = {other[0] - point[0], other[1] - point[1], other[2] - point[2]};
        if (normalize(apart) < spacing->distance)
            return true;
    }
    return false;
}

// Takes the point in, unless it is too near to another.
static bool admit(struct spacing *spacing, const double point[3]) {
    if (spacing->distance == 0)
        return true;
    for (int corner = 0; corner < 8; corner++) {
        const double steps[] = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        if (is_crowded(spacing, *bucket_at(spacing, point, steps), point))
            return false;
    }
    ASSERT(spacing->count + 1 < spacing->bucket_count);
    uint32_t *bucket = bucket_at(spacing, point, (const double[3]){0});
    spacing->points[spacing->count] =
        (struct spaced_point){{point[0], point[1], point[2]}, *bucket};
    *bucket = ++spacing->count;
    return true;
}

// ---- Random points on a surface

struct spot {
    double point[3];
    double normal[3]; // of length 1
};

// One mesh of one object.
struct placed_mesh {
    const struct geometry *geometry;
    struct matrix model;
    bool is_mirrored;
};

struct scatter_surface {
    struct placed_mesh current; // the one that is being measured
    ARRAY(struct placed_mesh) meshes;
    ARRAY(struct facet) facets;
    ARRAY(size_t) slice_starts; // the facets at equal steps of area, from the first to the last
    double lowest_normal;       // the y below which a triangle is too steep
    double area;                // of all triangles, steep ones too
    bool has_failed;
};

struct facet {
    double area_so_far; // of it and all before it
    uint32_t mesh;
    uint32_t triangle;
};

// A triangle in the world.
struct world_triangle {
    double corner[3];
    double edges[2][3];
    double normal[3];
    double area;
};

static void place_vertex(const struct placed_mesh *mesh, uint32_t vertex, double point[3]) {
    const vec3s local = tkr__geometry_position(mesh->geometry, vertex);
    for (int i = 0; i < 3; i++) {
        point[i] = mesh->model.columns[3][i];
        for (int axis = 0; axis < 3; axis++)
            point[i] += (double)mesh->model.columns[axis][i] * local.raw[axis];
    }
}

static struct world_triangle place_triangle(const struct placed_mesh *mesh, uint32_t triangle) {
    uint32_t vertices[3];
    tkr__geometry_triangle(mesh->geometry, triangle, vertices);
    struct world_triangle placed;
    place_vertex(mesh, vertices[0], placed.corner);
    for (int edge = 0; edge < 2; edge++) {
        place_vertex(mesh, vertices[edge + 1], placed.edges[edge]);
        for (int i = 0; i < 3; i++)
            placed.edges[edge][i] -= placed.corner[i];
    }
    tkr__cross(placed.edges[mesh->is_mirrored], placed.edges[!mesh->is_mirrored], placed.normal);
    placed.area = normalize(placed.normal) / 2;
    return placed;
}

static double usable_area(const struct scatter_surface *surface) {
    return surface->facets.count ? surface->facets.items[surface->facets.count - 1].area_so_far : 0;
}

static void add_mesh(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct scatter_surface *surface = context;
    if (!mesh->geometry->bounds.is_finite || surface->has_failed)
        return;
    surface->current.geometry = mesh->geometry;
    const uint32_t index = (uint32_t)surface->meshes.count;
    const size_t count = mesh->geometry->triangle_count;
    surface->has_failed = !ARRAY_PUSH(&surface->meshes, surface->current) ||
                          !ARRAY_RESERVE(&surface->facets, surface->facets.count + count);
    for (uint32_t triangle = 0; !surface->has_failed && triangle < count; triangle++) {
        const struct world_triangle placed = place_triangle(&surface->current, triangle);
        if (!(placed.area > 0 && isfinite(placed.area)))
            continue;
        surface->area += placed.area;
        const struct facet facet = {usable_area(surface) + placed.area, index, triangle};
        if (placed.normal[1] >= surface->lowest_normal)
            surface->facets.items[surface->facets.count++] = facet;
    }
}

// The first facet from `low` to `high` that ends beyond that share of the usable area, or the last.
static size_t find_facet(const struct scatter_surface *surface, double share, size_t low,
                         size_t high) {
    const double area = share * usable_area(surface);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (surface->facets.items[middle].area_so_far > area)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// A search through millions of facets waits for memory at every step, so each starts from a slice.
// Their number is a power of two, so that no rounding puts a share in the wrong one.
static bool cut_into_slices(struct scatter_surface *surface) {
    size_t slices = 1;
    while (slices < MOST_SLICES && slices < surface->facets.count)
        slices *= 2;
    bool ok = true;
    for (size_t i = 0; ok && i <= slices; i++)
        ok = ARRAY_PUSH(&surface->slice_starts, find_facet(surface, (double)i / (double)slices, 0,
                                                           surface->facets.count - 1));
    return ok;
}

// Adds the triangles of an object and its transform children. False if memory ran out.
static bool measure_surface(struct scatter_surface *surface, uint32_t root) {
    for (uint32_t row = root; row != NO_ROW; row = tkr__hierarchy_next(root, row)) {
        struct matrix storage;
        const struct matrix *model =
            tkr__model_matrix(tkr__object_group(row), tkr__object_place(row), &storage);
        const bool is_mirrored = glms_mat3_det(glms_mat4_pick3(tkr__matrix_load(model))) < 0;
        surface->current = (struct placed_mesh){NULL, *model, is_mirrored};
        if (tkr__is_affine(model))
            tkr__visit_meshes(tkr__object_archetype(row), add_mesh, surface);
    }
    return !surface->has_failed && (surface->facets.count == 0 || cut_into_slices(surface));
}

static const struct facet *facet_at(const struct scatter_surface *surface, double share) {
    ASSERT(surface->facets.count > 0);
    const size_t slice = (size_t)(share * (double)(surface->slice_starts.count - 1));
    const size_t *starts = &surface->slice_starts.items[slice];
    return &surface->facets.items[find_facet(surface, share, starts[0], starts[1])];
}

static struct spot sample_surface(const struct scatter_surface *surface, uint64_t *random) {
    const struct facet *facet = facet_at(surface, tkr__random_double(random));
    const struct world_triangle placed =
        place_triangle(&surface->meshes.items[facet->mesh], facet->triangle);
    double along = tkr__random_double(random);
    double across = tkr__random_double(random);
    if (along + across > 1) { // in the other half of the parallelogram
        along = 1 - along;
        across = 1 - across;
    }
    struct spot spot;
    for (int i = 0; i < 3; i++) {
        spot.point[i] = placed.corner[i] + along * placed.edges[0][i] + across * placed.edges[1][i];
        spot.normal[i] = placed.normal[i];
    }
    return spot;
}

// ---- One place

struct scattering {
    const tkr_scatter_desc *desc;
    double lowest_normal;
    struct spacing spacing;
    tkr_transform *transforms;
    size_t count;
};

static vec3s narrow(const double vector[3]) {
    return (vec3s){{(float)vector[0], (float)vector[1], (float)vector[2]}};
}

// The cosine and sine of half a random angle: the direction of a random point in a disc.
static void choose_turn(uint64_t *random, double turn[3]) {
    double length = 0;
    do {
        turn[0] = 2 * tkr__random_double(random) - 1;
        turn[1] = 2 * tkr__random_double(random) - 1;
        length = normalize(turn);
    } while (length > 1 || length == 0);
}

// Turns about y, and then tilts y to `up` by the shortest way.
static versors rotation_for(const double up[3], const double turn[3]) {
    double tilt[] = {up[2], -up[0], 1 + up[1]}; // the quaternion's x, z and w
    if (normalize(tilt) == 0)
        tilt[0] = 1;
    return (versors){{(float)(tilt[0] * turn[0] - tilt[1] * turn[1]), (float)(tilt[2] * turn[1]),
                      (float)(tilt[0] * turn[1] + tilt[1] * turn[0]), (float)(tilt[2] * turn[0])}};
}

static tkr_transform transform_at(const tkr_scatter_desc *desc, const struct spot *spot,
                                  uint64_t *random) {
    const double smallest = desc->min_scale > 0 ? desc->min_scale : 1;
    const double largest = desc->max_scale > 0 ? desc->max_scale : smallest;
    const double size = smallest + (largest - smallest) * tkr__random_double(random);
    double turn[] = {1, 0, 0};
    if (desc->random_turn)
        choose_turn(random, turn);

    double up[3];
    for (int i = 0; i < 3; i++)
        up[i] = spot->normal[i] * desc->alignment + (i == 1 ? 1.0 - desc->alignment : 0);
    if (normalize(up) == 0)
        up[1] = 1;
    double position[3];
    for (int i = 0; i < 3; i++)
        position[i] = spot->point[i] + up[i] * size * desc->offset;
    return (tkr_transform){rotation_for(up, turn), narrow(position),
                           glms_vec3_broadcast((float)size)};
}

static double density_at(const tkr_scatter_desc *desc, const struct spot *spot) {
    if (!desc->density)
        return 1;
    const struct call interrupted = tkr__callback_begin();
    const float density = desc->density(narrow(spot->point), narrow(spot->normal), desc->user_data);
    tkr__callback_end(interrupted);
    return density;
}

static bool try_spot(struct scattering *scattering, const struct spot *spot, uint64_t *random) {
    if (spot->normal[1] < scattering->lowest_normal ||
        !(tkr__random_double(random) < density_at(scattering->desc, spot)) ||
        !admit(&scattering->spacing, spot->point))
        return false;
    scattering->transforms[scattering->count++] = transform_at(scattering->desc, spot, random);
    return true;
}

// Each try has random numbers of its own, so that a change of density in one region, or of the
// turn, leaves all other places as they were.
static uint64_t split_random(uint64_t *random) {
    return (uint64_t)(tkr__random_double(random) * 0x1p53);
}

// ---- All places

static void scatter_over_surface(struct scattering *scattering) {
    const tkr_scatter_desc *desc = scattering->desc;
    const uint32_t root = tkr__object_resolve(desc->surface.id);
    struct scatter_surface surface = {.lowest_normal = scattering->lowest_normal};
    tkr__update_world_matrices();
    const bool is_usable =
        root != NO_ROW && measure_surface(&surface, root) &&
        REQUIRE(surface.area > 0, "the surface has no triangles of finite size") &&
        surface.facets.count > 0;
    uint64_t random = desc->seed;
    for (size_t failures = 0;
         is_usable && scattering->count < desc->count && failures < MOST_FAILURES;) {
        uint64_t own_random = split_random(&random);
        const struct spot spot = sample_surface(&surface, &own_random);
        failures = try_spot(scattering, &spot, &own_random) ? 0 : failures + 1;
    }
    ARRAY_FREE(&surface.meshes);
    ARRAY_FREE(&surface.facets);
    ARRAY_FREE(&surface.slice_starts);
}

static void scatter_at_points(struct scattering *scattering) {
    const tkr_scatter_desc *desc = scattering->desc;
    uint64_t random = desc->seed;
    for (size_t i = 0; i < desc->count; i++) {
        const vec3s point = desc->points[i];
        const vec3s normal = desc->normals ? desc->normals[i] : GLMS_YUP;
        struct spot spot = {{point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
        if (!REQUIRE(tkr__is_finite(point) && tkr__is_finite(normal) && normalize(spot.normal) > 0,
                     "point %zu or its normal is not finite, or the normal is zero", i)) {
            scattering->count = 0;
            return;
        }
        uint64_t own_random = split_random(&random);
        try_spot(scattering, &spot, &own_random);
    }
}

static bool is_size(float number) {
    return number >= 0 && isfinite(number);
}

static bool check_desc(const tkr_scatter_desc *desc) {
    if (!REQUIRE(desc, "the descriptor is NULL"))
        return false;
    const float smallest = desc->min_scale > 0 ? desc->min_scale : 1;
    return REQUIRE(desc->surface.id ? !desc->points && !desc->normals
                                    : desc->points || !desc->count,
                   "give either a surface or points") &&
           REQUIRE(desc->count <= ID_INDEX_LIMIT, "the count is %zu; it can be %d at most",
                   desc->count, ID_INDEX_LIMIT) &&
           REQUIRE(desc->max_slope >= 0 && desc->max_slope <= GLM_PIf,
                   "max_slope is %g; it is in radians, from 0 to pi", (double)desc->max_slope) &&
           REQUIRE(is_size(desc->spacing) && is_size(desc->min_scale) && is_size(desc->max_scale),
                   "the spacing or a scale is negative or not finite") &&
           REQUIRE(desc->max_scale == 0 || desc->max_scale >= smallest,
                   "max_scale is %g, below the min_scale of %g", (double)desc->max_scale,
                   (double)smallest) &&
           REQUIRE(desc->alignment >= 0 && desc->alignment <= 1,
                   "the alignment is %g; it runs from 0 to 1", (double)desc->alignment) &&
           REQUIRE(isfinite(desc->offset), "the offset is not finite");
}

static size_t scatter(const tkr_scatter_desc *desc, tkr_transform *transforms) {
    const bool limits_slope = desc->max_slope > 0 && desc->max_slope < GLM_PIf;
    struct scattering scattering = {
        .desc = desc,
        .lowest_normal = limits_slope ? exact_cosine(desc->max_slope) : -INFINITY,
        .transforms = transforms,
    };
    const bool has_room = start_spacing(&scattering.spacing, desc->spacing, desc->count);
    if (has_room && desc->surface.id)
        scatter_over_surface(&scattering);
    else if (has_room)
        scatter_at_points(&scattering);
    tkr__free(scattering.spacing.buckets);
    tkr__free(scattering.spacing.points);
    return scattering.count;
}

size_t tkr_scatter_(tkr_site site, const tkr_scatter_desc *desc, tkr_transform *transforms) {
    const bool is_valid = ENTER_QUERY(site) && check_desc(desc) && desc->count > 0 &&
                          REQUIRE(transforms, "transforms is NULL");
    return is_valid ? scatter(desc, transforms) : 0;
}

size_t tkr_scatter_objects_(tkr_site site, tkr_scene scene, tkr_mesh mesh,
                            const tkr_scatter_desc *desc, tkr_object *objects, size_t capacity) {
    if (!ENTER(site) || !tkr__scene_resolve(scene) || (mesh.id && !tkr__mesh_resolve(mesh)) ||
        !check_desc(desc) || !REQUIRE(objects || !capacity, "objects is NULL"))
        return 0;
    tkr_transform *transforms = tkr__allocate(desc->count, sizeof *transforms);
    const size_t count = transforms ? scatter(desc, transforms) : 0;
    size_t made = 0;
    for (; made < count; made++) {
        const tkr_object object = tkr_object_new_(site, scene, mesh);
        if (!tkr_ok(object))
            break;
        tkr_object_set_position_(site, object, transforms[made].position);
        tkr_object_set_rotation_(site, object, transforms[made].rotation);
        tkr_object_set_scale_(site, object, transforms[made].scale);
        if (made < capacity)
            objects[made] = object;
    }
    tkr__free(transforms);
    return made;
}
