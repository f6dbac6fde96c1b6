// The stock shapes, and parametric surfaces. Each is made of patches, which are grids of vertices
// sampled from a function.
#include "base/message.h"
#include "gpu/geometry/geometry.h"
#include "math/vector.h"

#include <tukor/shapes.h>

enum {
    DEFAULT_SEGMENTS = 48,
    SEGMENT_LIMIT = 2048
};

struct shape_vertex {
    vec3s position;
    vec3s normal;
    vec2s tex_coord;
    vec3s tangent;
    vec3s bitangent; // always the normal crossed with the tangent; filled in by the builder
};

// Seen from the front, `u` runs right and `v` up, both from 0 to 1.
typedef struct shape_vertex (*patch_function)(float u, float v, const void *patch);

// A zeroed one is empty. Once a step has failed, the rest do nothing.
struct shape_builder {
    ARRAY(struct shape_vertex) vertices;
    ARRAY(uint32_t) indices;
    bool failed;
};

static const tkr_geometry failed_geometry = {FAILED_ID};

// ---- Building

static void add_vertex(struct shape_builder *shape, struct shape_vertex vertex) {
    vertex.bitangent = glms_vec3_cross(vertex.normal, vertex.tangent);
    shape->failed = shape->failed || !ARRAY_PUSH(&shape->vertices, vertex);
}

static bool coincide(const struct shape_builder *shape, size_t a, size_t b) {
    return glms_vec3_eqv(shape->vertices.items[a].position, shape->vertices.items[b].position);
}

static void add_triangle(struct shape_builder *shape, size_t a, size_t b, size_t c) {
    // At a pole a whole edge of the grid is one point.
    if (shape->failed || coincide(shape, a, b) || coincide(shape, b, c) || coincide(shape, c, a))
        return;
    shape->failed = !ARRAY_PUSH(&shape->indices, (uint32_t)a) ||
                    !ARRAY_PUSH(&shape->indices, (uint32_t)b) ||
                    !ARRAY_PUSH(&shape->indices, (uint32_t)c);
}

static void add_patch(struct shape_builder *shape, int columns, int rows, patch_function function,
                      const void *patch) {
    const size_t first = shape->vertices.count;
    const size_t stride = (size_t)columns + 1;
    shape->failed =
        shape->failed || !ARRAY_RESERVE(&shape->vertices, first + stride * ((size_t)rows + 1));
    for (int row = 0; row <= rows && !shape->failed; row++)
        for (int column = 0; column <= columns; column++)
            add_vertex(shape,
                       function((float)column / (float)columns, (float)row / (float)rows, patch));

    for (size_t row = 0; row < (size_t)rows; row++) {
        for (size_t column = 0; column < (size_t)columns; column++) {
            const size_t below = first + row * stride + column;
            const size_t above = below + stride;
            add_triangle(shape, below, below + 1, above + 1);
            add_triangle(shape, below, above + 1, above);
        }
    }
}

static struct geometry *build_geometry(const struct shape_builder *shape) {
    const struct shape_vertex *first = shape->vertices.items;
    const size_t stride = sizeof *first;
    return tkr__geometry_new(&(tkr_geometry_desc){
        .vertex_count = shape->vertices.count,
        .attributes =
            {
                {"vertexPosition", 3, &first->position, .stride = stride},
                {"vertexNormal", 3, &first->normal, .stride = stride},
                {"vertexTexCoord", 2, &first->tex_coord, .stride = stride},
                {"vertexTangent", 3, &first->tangent, .stride = stride},
                {"vertexBitangent", 3, &first->bitangent, .stride = stride},
            },
        .index_count = shape->indices.count,
        .indices = shape->indices.items,
    });
}

// Frees the shape's arrays, and gives a handle to the geometry that they made.
static tkr_geometry finish(struct shape_builder *shape) {
    struct geometry *geometry = shape->failed ? NULL : build_geometry(shape);
    ARRAY_FREE(&shape->vertices);
    ARRAY_FREE(&shape->indices);
    return tkr__geometry_publish(geometry);
}

static tkr_geometry made_by(struct shape_call call, tkr_geometry handle) {
    struct geometry *geometry = (struct geometry *)tkr__peek(handle.id);
    if (geometry)
        geometry->shape = call;
    return handle;
}

// Turns zero into `fallback`, and reports a number that is out of range.
static bool check_segments(int *segments, const char *name, int least, int fallback) {
    if (*segments == 0)
        *segments = fallback;
    return REQUIRE(*segments >= least && *segments <= SEGMENT_LIMIT,
                   "%s is %d; give %d to %d, or 0 for the default", name, *segments, least,
                   SEGMENT_LIMIT);
}

static tkr_geometry from_patch(int columns, int rows, patch_function function, const void *patch) {
    struct shape_builder shape = {0};
    add_patch(&shape, columns, rows, function, patch);
    return finish(&shape);
}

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

static void build_quad(struct shape_builder *shape) {
    add_patch(shape, 1, 1, square_vertex, &image_square);
}

static void build_target_quad(struct shape_builder *shape) {
    add_patch(shape, 1, 1, square_vertex, &target_square);
}

static void build_fullscreen(struct shape_builder *shape) {
    add_vertex(shape, square_vertex(0, 0, &target_square));
    add_vertex(shape, square_vertex(2, 0, &target_square));
    add_vertex(shape, square_vertex(0, 2, &target_square));
    add_triangle(shape, 0, 1, 2);
}

static void build_cube(struct shape_builder *shape) {
    static const struct square faces[] = {
        {.center = {{1, 0, 0}}, .right = {{0, 0, -1}}, .up = {{0, 1, 0}}},
        {.center = {{-1, 0, 0}}, .right = {{0, 0, 1}}, .up = {{0, 1, 0}}},
        {.center = {{0, 1, 0}}, .right = {{1, 0, 0}}, .up = {{0, 0, -1}}},
        {.center = {{0, -1, 0}}, .right = {{1, 0, 0}}, .up = {{0, 0, 1}}},
        {.center = {{0, 0, 1}}, .right = {{1, 0, 0}}, .up = {{0, 1, 0}}},
        {.center = {{0, 0, -1}}, .right = {{-1, 0, 0}}, .up = {{0, 1, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        add_patch(shape, 1, 1, square_vertex, &faces[i]);
}

// A handle from before tkr_close is stale for good, so these need no resetting.
static struct { tkr_geometry quad, target_quad, fullscreen, cube; } shared_shapes;

static tkr_geometry share(tkr_geometry *shared, enum shape_kind kind,
                          void (*build)(struct shape_builder *shape)) {
    if (tkr__peek(shared->id))
        return *shared;
    struct shape_builder shape = {0};
    build(&shape);
    *shared = made_by((struct shape_call){kind}, finish(&shape));
    struct resource *resource = tkr__peek(shared->id);
    if (resource)
        resource->shared = true;
    return *shared;
}

tkr_geometry tkr_geometry_quad_(tkr_site site) {
    return ENTER(site) ? share(&shared_shapes.quad, SHAPE_QUAD, build_quad) : failed_geometry;
}

tkr_geometry tkr_geometry_target_quad_(tkr_site site) {
    return ENTER(site) ? share(&shared_shapes.target_quad, SHAPE_TARGET_QUAD, build_target_quad)
                       : failed_geometry;
}

tkr_geometry tkr_geometry_fullscreen_(tkr_site site) {
    return ENTER(site) ? share(&shared_shapes.fullscreen, SHAPE_FULLSCREEN, build_fullscreen)
                       : failed_geometry;
}

tkr_geometry tkr_geometry_cube_(tkr_site site) {
    return ENTER(site) ? share(&shared_shapes.cube, SHAPE_CUBE, build_cube) : failed_geometry;
}

tkr_geometry tkr_geometry_plane_(tkr_site site, int divisions) {
    static const struct square ground = {.right = {{1, 0, 0}}, .up = {{0, 0, -1}}};
    if (!ENTER(site) || !check_segments(&divisions, "divisions", 1, 1))
        return failed_geometry;
    return made_by((struct shape_call){SHAPE_PLANE, divisions},
                   from_patch(divisions, divisions, square_vertex, &ground));
}

// ---- The infinite plane: square rings about the origin, the last of them at infinity

// Four triangles would do, but Chromium's software renderer misdraws one in view that has a vertex
// whose w comes out as exactly 0. Under an orthographic camera, such as a shadow's, every vertex at
// infinity does, so finite rings keep those out of view. The corners lie askew, since a perspective
// camera that looks along an axis would do the same to some.
enum {
    CORNERS = 4,
    RINGS = 4,
    VERTEX_COUNT = RINGS * CORNERS,
    INDEX_COUNT = 6 + 6 * CORNERS * (RINGS - 1),
};

struct plane_vertex {
    float position[4], tex_coord[4], normal[3], tangent[3], bitangent[3];
};

static struct plane_vertex vertex_at(int ring, int corner) {
    static const float directions[CORNERS][2] = {
        {1, 0.37F}, {0.37F, -1}, {-1, -0.37F}, {-0.37F, 1}};
    static const float radii[RINGS] = {32, 1024, 32768, 1};
    const float x = radii[ring] * directions[corner][0];
    const float z = radii[ring] * directions[corner][1];
    const float w = ring == RINGS - 1 ? 0 : 1;
    return (struct plane_vertex){.position = {x, 0, z, w},
                                 .tex_coord = {x, z, 0, w},
                                 .normal = {0, 1, 0},
                                 .tangent = {1, 0, 0},
                                 .bitangent = {0, 0, -1}};
}

// Returns where the next one goes.
static uint16_t *write_quad(uint16_t *indices, int a, int b, int c, int d) {
    const int triangles[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT_OF(triangles); i++)
        indices[i] = (uint16_t)triangles[i];
    return indices + COUNT_OF(triangles);
}

static void write_indices(uint16_t indices[INDEX_COUNT]) {
    uint16_t *next = write_quad(indices, 0, 1, 2, 3);
    for (int first = 0; first + CORNERS < VERTEX_COUNT; first += CORNERS) {
        for (int corner = 0; corner < CORNERS; corner++) {
            const int from = first + corner;
            const int to = first + (corner + 1) % CORNERS;
            next = write_quad(next, from, from + CORNERS, to + CORNERS, to);
        }
    }
}

tkr_geometry tkr_geometry_infinite_plane_(tkr_site site) {
    if (!ENTER(site))
        return failed_geometry;
    struct plane_vertex vertices[VERTEX_COUNT];
    for (int i = 0; i < VERTEX_COUNT; i++)
        vertices[i] = vertex_at(i / CORNERS, i % CORNERS);
    uint16_t indices[INDEX_COUNT];
    write_indices(indices);

    const size_t stride = sizeof *vertices;
    struct geometry *plane = tkr__geometry_new(&(tkr_geometry_desc){
        .vertex_count = VERTEX_COUNT,
        .attributes =
            {
                {"vertexPosition", 4, vertices->position, .stride = stride},
                {"vertexNormal", 3, vertices->normal, .stride = stride},
                {"vertexTexCoord", 4, vertices->tex_coord, .stride = stride},
                {"vertexTangent", 3, vertices->tangent, .stride = stride},
                {"vertexBitangent", 3, vertices->bitangent, .stride = stride},
            },
        .index_count = INDEX_COUNT,
        .indices16 = indices,
    });
    return made_by((struct shape_call){SHAPE_INFINITE_PLANE}, tkr__geometry_publish(plane));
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

static bool check_turn_segments(int *segments) {
    return check_segments(segments, "segments", 3, DEFAULT_SEGMENTS);
}

tkr_geometry tkr_geometry_sphere_(tkr_site site, int segments) {
    if (!ENTER(site) || !check_turn_segments(&segments))
        return failed_geometry;
    return made_by((struct shape_call){SHAPE_SPHERE, segments},
                   from_patch(segments, (segments + 1) / 2, sphere_vertex, NULL));
}

tkr_geometry tkr_geometry_torus_(tkr_site site, float tube_radius, int segments) {
    if (!ENTER(site) ||
        !REQUIRE(tube_radius > 0 && tube_radius <= 1,
                 "tube_radius must be above 0 and at most 1, the radius of the ring") ||
        !check_turn_segments(&segments))
        return failed_geometry;
    const int sides = segments < 6 ? 3 : segments / 2;
    return made_by((struct shape_call){SHAPE_TORUS, segments, tube_radius},
                   from_patch(segments, sides, torus_vertex, &tube_radius));
}

static tkr_geometry build_column(float top_radius, int segments, int rings) {
    static const float bottom = -1;
    static const float top = 1;
    struct shape_builder shape = {0};
    add_patch(&shape, segments, rings, side_vertex, &top_radius);
    add_patch(&shape, segments, 1, cap_vertex, &bottom);
    if (top_radius > 0)
        add_patch(&shape, segments, 1, cap_vertex, &top);
    return finish(&shape);
}

tkr_geometry tkr_geometry_cylinder_(tkr_site site, int segments) {
    return ENTER(site) && check_turn_segments(&segments)
               ? made_by((struct shape_call){SHAPE_CYLINDER, segments},
                         build_column(1, segments, 1))
               : failed_geometry;
}

tkr_geometry tkr_geometry_cone_(tkr_site site, int segments) {
    if (!ENTER(site) || !check_turn_segments(&segments))
        return failed_geometry;
    // The triangles at the tip cannot shade smoothly, so a fine cone keeps them short.
    return made_by((struct shape_call){SHAPE_CONE, segments},
                   build_column(0, segments, 1 + segments / 12));
}

// ---- Parametric surfaces: normals and tangents from nothing but positions

// Small enough to follow fine ripples, and large enough to outweigh the rounding of floats.
static const float derivative_step = 1.0f / 2048;

struct parametric {
    tkr_surface_desc desc;
    bool *failed;
};

struct derivatives {
    vec3s along_u;
    vec3s along_v;
};

static vec3s evaluate(const struct parametric *surface, tkr_surface_function function, float u,
                      float v) {
    const struct call interrupted = tkr__callback_begin();
    const vec3s value = function(u, v, surface->desc.user_data);
    tkr__callback_end(interrupted);
    if (tkr__is_finite(value))
        return value;
    if (!*surface->failed)
        tkr__reject(TKR_CODE_BAD_GEOMETRY,
                    "the %s function gives NaN or infinity near u = %d%%, v = %d%%; look for a "
                    "division by zero or the root of a negative number",
                    function == surface->desc.position ? "position" : "normal",
                    (int)lroundf(u * 100), (int)lroundf(v * 100));
    *surface->failed = true;
    return GLMS_VEC3_ZERO;
}

static vec3s position_at(const struct parametric *surface, float u, float v) {
    return evaluate(surface, surface->desc.position, glm_clamp_zo(u), glm_clamp_zo(v));
}

// The derivative along (du, dv), times twice that step. At an edge it looks only inwards, with
// three points, so that both sides of a seam agree.
static vec3s difference(const struct parametric *surface, float u, float v, float du, float dv) {
    const bool is_at_start = u - du < 0 || v - dv < 0;
    const bool is_at_end = u + du > 1 || v + dv > 1;
    if (!is_at_start && !is_at_end)
        return glms_vec3_sub(position_at(surface, u + du, v + dv),
                             position_at(surface, u - du, v - dv));
    const float inwards = is_at_start ? 1 : -1;
    const vec3s here = position_at(surface, u, v);
    const vec3s first = position_at(surface, u + inwards * du, v + inwards * dv);
    const vec3s second = position_at(surface, u + 2 * inwards * du, v + 2 * inwards * dv);
    const vec3s sum =
        glms_vec3_sub(glms_vec3_scale(glms_vec3_sub(first, here), 4), glms_vec3_sub(second, here));
    return glms_vec3_scale(sum, inwards);
}

static struct derivatives derivatives_at(const struct parametric *surface, float u, float v) {
    return (struct derivatives){difference(surface, u, v, derivative_step, 0),
                                difference(surface, u, v, 0, derivative_step)};
}

static bool spans_a_plane(struct derivatives slopes) {
    const float longest = glm_max(glms_vec3_norm2(slopes.along_u), glms_vec3_norm2(slopes.along_v));
    return glms_vec3_norm(glms_vec3_cross(slopes.along_u, slopes.along_v)) > longest * 1e-4f;
}

// At a pole one derivative vanishes, so both are taken from a little way inside.
static struct derivatives derivatives_near(const struct parametric *surface, float u, float v) {
    static const float nudges[] = {1.0f / 512, 1.0f / 64};
    struct derivatives slopes = derivatives_at(surface, u, v);
    for (size_t i = 0; i < COUNT_OF(nudges) && !spans_a_plane(slopes); i++)
        slopes = derivatives_at(surface, u < 0.5f ? u + nudges[i] : u - nudges[i],
                                v < 0.5f ? v + nudges[i] : v - nudges[i]);
    return slopes;
}

static struct shape_vertex surface_vertex(float u, float v, const void *patch) {
    const struct parametric *surface = patch;
    const vec3s position = position_at(surface, u, v);
    const struct derivatives slopes = derivatives_near(surface, u, v);
    vec3s normal = tkr__normalize_or(glms_vec3_cross(slopes.along_u, slopes.along_v), GLMS_YUP);
    if (surface->desc.normal)
        normal = tkr__normalize_or(evaluate(surface, surface->desc.normal, u, v), normal);

    const vec3s off_plane = glms_vec3_scale(normal, glms_vec3_dot(normal, slopes.along_u));
    const vec3s any_tangent =
        glms_vec3_crossn(normal, fabsf(normal.z) < 0.9f ? GLMS_ZUP : GLMS_YUP);
    return (struct shape_vertex){
        .position = position,
        .normal = normal,
        .tex_coord = {{u, 1 - v}},
        .tangent = tkr__normalize_or(glms_vec3_sub(slopes.along_u, off_plane), any_tangent),
    };
}

tkr_geometry tkr_geometry_surface_(tkr_site site, const tkr_surface_desc *desc) {
    if (!ENTER(site) ||
        !REQUIRE(desc && desc->position, "the descriptor needs a position function"))
        return failed_geometry;

    struct shape_builder shape = {0};
    struct parametric surface = {*desc, &shape.failed};
    if (!check_segments(&surface.desc.u_segments, "u_segments", 1, DEFAULT_SEGMENTS) ||
        !check_segments(&surface.desc.v_segments, "v_segments", 1, DEFAULT_SEGMENTS))
        return failed_geometry;
    add_patch(&shape, surface.desc.u_segments, surface.desc.v_segments, surface_vertex, &surface);
    if (!shape.failed && shape.indices.count == 0) {
        tkr__reject(TKR_CODE_BAD_GEOMETRY,
                    "the surface has no area; its position must depend on both u and v");
        shape.failed = true;
    }
    return finish(&shape);
}
