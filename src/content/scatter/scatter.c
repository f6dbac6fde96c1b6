// The public calls that scatter.
#include "base/message.h"
#include "content/scatter/exact.h"
#include "content/scatter/spacing.h"
#include "content/scatter/surface.h"
#include "world/mesh.h"
#include "world/scene.h"
#include "world/world_matrix.h"

#include <tukor/scatter.h>

enum {
    MOST_FAILURES = 10000 // in a row
};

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

// ---- One place

// The cosine and sine of half a random angle: the direction of a random point in a disc.
static void choose_turn(uint64_t *random, double turn[3]) {
    double length = 0;
    do {
        turn[0] = 2 * tkr__random_double(random) - 1;
        turn[1] = 2 * tkr__random_double(random) - 1;
        length = tkr__normalize(turn);
    } while (length > 1 || length == 0);
}

// Turns about y, and then tilts y to `up` by the shortest way.
static versors rotation_for(const double up[3], const double turn[3]) {
    double tilt[] = {up[2], -up[0], 1 + up[1]}; // the quaternion's x, z and w
    if (tkr__normalize(tilt) == 0)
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
    if (tkr__normalize(up) == 0)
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
        !tkr__spacing_admit(&scattering->spacing, spot->point))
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
    struct surface surface = {.lowest_normal = scattering->lowest_normal};
    tkr__world_settle();
    const bool is_usable =
        root != NO_ROW && tkr__surface_measure(&surface, root) &&
        REQUIRE(surface.area > 0, "the surface has no triangles of finite size") &&
        surface.facets.count > 0;
    uint64_t random = desc->seed;
    for (size_t failures = 0;
         is_usable && scattering->count < desc->count && failures < MOST_FAILURES;) {
        uint64_t own_random = split_random(&random);
        const struct spot spot = tkr__surface_sample(&surface, &own_random);
        failures = try_spot(scattering, &spot, &own_random) ? 0 : failures + 1;
    }
    tkr__surface_free(&surface);
}

static void scatter_at_points(struct scattering *scattering) {
    const tkr_scatter_desc *desc = scattering->desc;
    uint64_t random = desc->seed;
    for (size_t i = 0; i < desc->count; i++) {
        const vec3s point = desc->points[i];
        const vec3s normal = desc->normals ? desc->normals[i] : GLMS_YUP;
        struct spot spot = {{point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
        if (!REQUIRE(tkr__is_finite(point) && tkr__is_finite(normal) &&
                         tkr__normalize(spot.normal) > 0,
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
        .lowest_normal = limits_slope ? tkr__exact_cosine(desc->max_slope) : -INFINITY,
        .transforms = transforms,
    };
    const bool has_room = tkr__spacing_init(&scattering.spacing, desc->spacing, desc->count);
    if (has_room && desc->surface.id)
        scatter_over_surface(&scattering);
    else if (has_room)
        scatter_at_points(&scattering);
    tkr__spacing_free(&scattering.spacing);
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
