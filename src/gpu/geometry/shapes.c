// The stock shapes.
#include "base/message.h"
#include "gpu/geometry/grid.h"

#include <math.h>
#include <tukor/shapes.h>

static const tkr_geometry failed_geometry = {FAILED_ID};

// ---- Flat shapes

struct square {
    vec3s center;
    vec3s right;
    vec3s up;
    bool v_rises; // as in a render target; in an image it falls
};

static struct shape_vertex square_vertex(float u, float v, const void *patch) {
    const struct square *square = patch;
    const vec3s across = glms_vec3_scale(square->right, 2 * u - 1);
    const vec3s upward = glms_vec3_scale(square->up, 2 * v - 1);
    return (struct shape_vertex){
        .position = glms_vec3_add(square->center, glms_vec3_add(across, upward)),
        .normal = glms_vec3_cross(square->right, square->up),
        .tex_coord = {{u, square->v_rises ? v : 1 - v}},
        .tangent = square->right,
    };
}

static const struct square image_square = {.right = {{1, 0, 0}}, .up = {{0, 1, 0}}};
static const struct square target_square = {
    .right = {{1, 0, 0}}, .up = {{0, 1, 0}}, .v_rises = true};

static void build_quad(struct shape *shape) {
    tkr__shape_add_patch(shape, 1, 1, square_vertex, &image_square);
}

static void build_target_quad(struct shape *shape) {
    tkr__shape_add_patch(shape, 1, 1, square_vertex, &target_square);
}

static void build_fullscreen(struct shape *shape) {
    tkr__shape_add_vertex(shape, square_vertex(0, 0, &target_square));
    tkr__shape_add_vertex(shape, square_vertex(2, 0, &target_square));
    tkr__shape_add_vertex(shape, square_vertex(0, 2, &target_square));
    tkr__shape_add_triangle(shape, 0, 1, 2);
}

static void build_cube(struct shape *shape) {
    static const struct square faces[] = {
        {.center = {{1, 0, 0}}, .right = {{0, 0, -1}}, .up = {{0, 1, 0}}},
        {.center = {{-1, 0, 0}}, .right = {{0, 0, 1}}, .up = {{0, 1, 0}}},
        {.center = {{0, 1, 0}}, .right = {{1, 0, 0}}, .up = {{0, 0, -1}}},
        {.center = {{0, -1, 0}}, .right = {{1, 0, 0}}, .up = {{0, 0, 1}}},
        {.center = {{0, 0, 1}}, .right = {{1, 0, 0}}, .up = {{0, 1, 0}}},
        {.center = {{0, 0, -1}}, .right = {{-1, 0, 0}}, .up = {{0, 1, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        tkr__shape_add_patch(shape, 1, 1, square_vertex, &faces[i]);
}

// A handle from before tkr_close is stale for good, so `*shared` needs no resetting.
static tkr_geometry share(tkr_geometry *shared, void (*build)(struct shape *shape)) {
    if (tkr__peek(shared->id))
        return *shared;
    struct shape shape = {0};
    build(&shape);
    *shared = tkr__shape_finish(&shape);
    struct resource *resource = tkr__peek(shared->id);
    if (resource)
        resource->shared = true;
    return *shared;
}

tkr_geometry tkr_geometry_quad_(tkr_site site) {
    static tkr_geometry quad;
    return ENTER(site) ? share(&quad, build_quad) : failed_geometry;
}

tkr_geometry tkr_geometry_target_quad_(tkr_site site) {
    static tkr_geometry quad;
    return ENTER(site) ? share(&quad, build_target_quad) : failed_geometry;
}

tkr_geometry tkr_geometry_fullscreen_(tkr_site site) {
    static tkr_geometry triangle;
    return ENTER(site) ? share(&triangle, build_fullscreen) : failed_geometry;
}

tkr_geometry tkr_geometry_cube_(tkr_site site) {
    static tkr_geometry cube;
    return ENTER(site) ? share(&cube, build_cube) : failed_geometry;
}

tkr_geometry tkr_geometry_plane_(tkr_site site, int divisions) {
    static const struct square ground = {.right = {{1, 0, 0}}, .up = {{0, 0, -1}}};
    if (!ENTER(site) || !tkr__settle_segments(&divisions, "divisions", 1, 1))
        return failed_geometry;
    struct shape shape = {0};
    tkr__shape_add_patch(&shape, divisions, divisions, square_vertex, &ground);
    return tkr__shape_finish(&shape);
}

// ---- Shapes turned about the y axis

// The cosine and sine of a lap that starts and ends at -x. Both ends are the very same numbers, or
// the seam would have cracks.
static vec2s lap(float share) {
    const float angle = 2 * GLM_PIf * ((share == 1 ? 0 : share) - 0.5f);
    return (vec2s){{cosf(angle), sinf(angle)}};
}

// Turns a point of the outline and its normal, each given as (distance from the axis, height).
static struct shape_vertex turn(float u, float v, vec2s point, vec2s normal) {
    const float z = lap(u).x;
    const float x = lap(u).y;
    return (struct shape_vertex){
        .position = {{point.x * x, point.y, point.x * z}},
        .normal = {{normal.x * x, normal.y, normal.x * z}},
        .tex_coord = {{u, 1 - v}},
        .tangent = {{z, 0, -x}},
    };
}

static struct shape_vertex sphere_vertex(float u, float v, const void *patch) {
    (void)patch;
    const vec2s point = {{v == 1 ? 0 : sinf(GLM_PIf * v), -cosf(GLM_PIf * v)}};
    return turn(u, v, point, point);
}

static struct shape_vertex torus_vertex(float u, float v, const void *patch) {
    const float tube_radius = *(const float *)patch;
    const vec2s normal = lap(v);
    return turn(u, v, (vec2s){{1 + tube_radius * normal.x, tube_radius * normal.y}}, normal);
}

// The side of a cylinder or a cone, which has radius 1 at its base.
static struct shape_vertex side_vertex(float u, float v, const void *patch) {
    const float narrowing = 1 - *(const float *)patch;
    return turn(u, v, (vec2s){{1 - narrowing * v, 2 * v - 1}},
                glms_vec2_normalize((vec2s){{2, narrowing}}));
}

// A disc at y = 1 or y = -1. It shows the image flat, as the cube's top and bottom do.
static struct shape_vertex cap_vertex(float u, float v, const void *patch) {
    const float y = *(const float *)patch;
    struct shape_vertex vertex = turn(u, v, (vec2s){{y > 0 ? 1 - v : v, y}}, (vec2s){{0, y}});
    vertex.tex_coord = (vec2s){{(1 + vertex.position.x) / 2, (1 + y * vertex.position.z) / 2}};
    vertex.tangent = (vec3s){{1, 0, 0}};
    return vertex;
}

static bool settle_segments(int *segments) {
    return tkr__settle_segments(segments, "segments", 3, DEFAULT_SEGMENTS);
}

tkr_geometry tkr_geometry_sphere_(tkr_site site, int segments) {
    if (!ENTER(site) || !settle_segments(&segments))
        return failed_geometry;
    struct shape shape = {0};
    tkr__shape_add_patch(&shape, segments, (segments + 1) / 2, sphere_vertex, NULL);
    return tkr__shape_finish(&shape);
}

tkr_geometry tkr_geometry_torus_(tkr_site site, float tube_radius, int segments) {
    if (!ENTER(site) ||
        !REQUIRE(tube_radius > 0 && tube_radius <= 1,
                 "tube_radius must be above 0 and at most 1, the radius of the ring") ||
        !settle_segments(&segments))
        return failed_geometry;
    struct shape shape = {0};
    const int sides = segments < 6 ? 3 : segments / 2;
    tkr__shape_add_patch(&shape, segments, sides, torus_vertex, &tube_radius);
    return tkr__shape_finish(&shape);
}

static tkr_geometry build_column(float top_radius, int segments, int rings) {
    static const float bottom = -1;
    static const float top = 1;
    struct shape shape = {0};
    tkr__shape_add_patch(&shape, segments, rings, side_vertex, &top_radius);
    tkr__shape_add_patch(&shape, segments, 1, cap_vertex, &bottom);
    if (top_radius > 0)
        tkr__shape_add_patch(&shape, segments, 1, cap_vertex, &top);
    return tkr__shape_finish(&shape);
}

tkr_geometry tkr_geometry_cylinder_(tkr_site site, int segments) {
    if (!ENTER(site) || !settle_segments(&segments))
        return failed_geometry;
    return build_column(1, segments, 1);
}

tkr_geometry tkr_geometry_cone_(tkr_site site, int segments) {
    if (!ENTER(site) || !settle_segments(&segments))
        return failed_geometry;
    // The triangles at the tip cannot shade smoothly, so a fine cone keeps them short.
    return build_column(0, segments, 1 + segments / 12);
}
