// The stock shapes, against the areas and volumes that geometry gives for them.
#include "gpu/harness.h"

#include "gpu/geometry/geometry.h"

#include <math.h>

static vec3s read_vector(const struct geometry *geometry, const char *name, uint32_t vertex) {
    vec3s vector;
    tkr__attribute_read(tkr__geometry_find(geometry, name), vertex, 3, vector.raw);
    return vector;
}

struct triangle {
    uint32_t corners[3];
    vec3s points[3];
    vec3s area;      // along its front normal
    vec3s right, up; // the image's directions on it
};

// `v_up` is 1 where v rises towards the top of the image, and -1 where it falls.
static struct triangle read_triangle(const struct geometry *geometry, size_t index, float v_up) {
    struct triangle triangle;
    vec3s uv[3];
    tkr__geometry_triangle(geometry, index, triangle.corners);
    for (int i = 0; i < 3; i++) {
        triangle.points[i] = tkr__geometry_position(geometry, triangle.corners[i]);
        uv[i] = read_vector(geometry, "vertexTexCoord", triangle.corners[i]);
    }
    const vec3s a = glms_vec3_sub(triangle.points[1], triangle.points[0]);
    const vec3s b = glms_vec3_sub(triangle.points[2], triangle.points[0]);
    const vec3s s = glms_vec3_sub(uv[1], uv[0]);
    const vec3s t = glms_vec3_sub(uv[2], uv[0]);
    const float scale = 1 / (s.x * t.y - t.x * s.y);
    triangle.area = glms_vec3_scale(glms_vec3_cross(a, b), 0.5f);
    triangle.right =
        glms_vec3_sub(glms_vec3_scale(a, t.y * scale), glms_vec3_scale(b, s.y * scale));
    triangle.up = glms_vec3_scale(glms_vec3_sub(glms_vec3_scale(b, s.x), glms_vec3_scale(a, t.x)),
                                  scale * v_up);
    return triangle;
}

static bool points_along(const struct geometry *geometry, const char *name, uint32_t vertex,
                         vec3s direction, float least) {
    const vec3s vector = read_vector(geometry, name, vertex);
    return fabsf(glms_vec3_norm(vector) - 1) < 1e-4f &&
           glms_vec3_dot(vector, glms_vec3_normalize(direction)) > least;
}

// The signed volume is right only if the shape is closed and every front faces out.
static void check_shape(tkr_geometry handle, double area, double volume, float v_up) {
    const struct geometry *geometry = tkr__geometry_resolve(handle);
    double area_sum = 0;
    double volume_sum = 0;
    size_t bad_frames = 0;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        const struct triangle triangle = read_triangle(geometry, i, v_up);
        area_sum += glms_vec3_norm(triangle.area);
        volume_sum += glms_vec3_dot(triangle.area, triangle.points[0]) / 3;
        for (int c = 0; c < 3; c++) {
            const uint32_t vertex = triangle.corners[c];
            bad_frames += !points_along(geometry, "vertexNormal", vertex, triangle.area, 0.98f) ||
                          !points_along(geometry, "vertexTangent", vertex, triangle.right, 0.9f) ||
                          !points_along(geometry, "vertexBitangent", vertex, triangle.up, 0.9f);
        }
    }
    ck_assert_uint_eq(bad_frames, 0);
    ck_assert_double_eq_tol(area_sum, area, area * 0.01);
    ck_assert_double_eq_tol(volume_sum, volume, volume * 0.02 + 1e-6);
}

START_TEST(shapes_have_their_size_fronts_and_frames) {
    check_shape(tkr_geometry_quad(), 4, 0, -1);
    check_shape(tkr_geometry_target_quad(), 4, 0, 1);
    check_shape(tkr_geometry_fullscreen(), 8, 0, 1);
    check_shape(tkr_geometry_plane(7), 4, 0, -1);
    check_shape(tkr_geometry_cube(), 24, 8, -1);
    check_shape(tkr_geometry_sphere(0), 4 * GLM_PI, 4 * GLM_PI / 3, -1);
    check_shape(tkr_geometry_cylinder(0), 6 * GLM_PI, 2 * GLM_PI, -1);
    check_shape(tkr_geometry_cone(0), (1 + sqrt(5)) * GLM_PI, 2 * GLM_PI / 3, -1);
    check_shape(tkr_geometry_torus(0.25f, 0), GLM_PI * GLM_PI, GLM_PI * GLM_PI / 8, -1);

    const tkr_geometry_info cube = tkr_geometry_get_info(tkr_geometry_cube());
    ck_assert(cube.vertex_count == 24 && cube.triangle_count == 12);
    ck_assert(glms_vec3_eq(cube.min, -1) && glms_vec3_eq(cube.max, 1));
    ck_assert_uint_eq(tkr_geometry_get_info(tkr_geometry_plane(0)).triangle_count, 2);
    ck_assert_uint_eq(tkr_geometry_get_info(tkr_geometry_sphere(3)).triangle_count, 6);
    ck_assert_uint_eq(tkr_geometry_get_info(tkr_geometry_cone(4)).triangle_count, 8);
}
END_TEST

static bool is_edge(const struct triangle *triangle, int corner, vec3s from, vec3s to) {
    return glms_vec3_eqv(triangle->points[corner], from) &&
           glms_vec3_eqv(triangle->points[(corner + 1) % 3], to);
}

START_TEST(closed_shapes_have_no_cracks) {
    const tkr_geometry shapes[] = {tkr_geometry_cube(), tkr_geometry_sphere(7),
                                   tkr_geometry_cylinder(7), tkr_geometry_cone(13),
                                   tkr_geometry_torus(0.3f, 7)};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        const struct geometry *geometry = tkr__geometry_resolve(shapes[s]);
        for (size_t edge = 0; edge < 3 * geometry->triangle_count; edge++) {
            const struct triangle own = read_triangle(geometry, edge / 3, -1);
            int neighbours = 0;
            for (size_t i = 0; i < geometry->triangle_count; i++) {
                const struct triangle other = read_triangle(geometry, i, -1);
                for (int c = 0; c < 3; c++)
                    neighbours +=
                        is_edge(&other, c, own.points[(edge + 1) % 3], own.points[edge % 3]);
            }
            ck_assert_int_eq(neighbours, 1);
        }
    }
}
END_TEST

static vec3s ball(float u, float v, void *radius) {
    if (u < 0 || u > 1 || v < 0 || v > 1)
        ck_abort_msg("asked for (%g, %g)", u, v);
    const float ring = v == 1 ? 0 : sinf(GLM_PIf * v);
    const vec3s unit = {
        {ring * sinf(2 * GLM_PIf * u), -cosf(GLM_PIf * v), ring * cosf(2 * GLM_PIf * u)}};
    return glms_vec3_scale(unit, *(float *)radius);
}

static vec3s broken(float u, float v, void *scale) {
    return glms_vec3_scale((vec3s){{u, v, sqrtf(*(float *)scale - u)}}, *(float *)scale - 2);
}

START_TEST(a_surface_derives_its_normals_even_at_poles) {
    const float radii[] = {0.001f, 1, 5000};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        float radius = radii[i];
        const tkr_geometry surface = tkr_geometry_surface(
            &(tkr_surface_desc){.position = ball, .user_data = &radius, .u_segments = 40});
        const struct geometry *geometry = tkr__geometry_resolve(surface);
        ck_assert_uint_eq(geometry->vertex_count, 41 * 49);
        size_t bad_normals = 0;
        for (uint32_t v = 0; v < geometry->vertex_count; v++)
            bad_normals += !points_along(geometry, "vertexNormal", v,
                                         tkr__geometry_position(geometry, v), 0.9995f);
        ck_assert_uint_eq(bad_normals, 0);
    }
    check_shape(tkr_geometry_surface(&(tkr_surface_desc){ball, ball, &(float){2}}), 16 * GLM_PI,
                32 * GLM_PI / 3, -1);

    ck_assert(!tkr_ok(tkr_geometry_surface(&(tkr_surface_desc){broken, NULL, &(float){0.5f}})));
    expect_error(TKR_CODE_BAD_GEOMETRY, "position function", "u = 50%");
    ck_assert(!tkr_ok(tkr_geometry_surface(&(tkr_surface_desc){broken, NULL, &(float){2}})));
    expect_error(TKR_CODE_BAD_GEOMETRY, "no area");
    ck_assert(!tkr_ok(tkr_geometry_surface(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "position function");
}
END_TEST

// The eye is 1 above the plane and looks along -z, with a field of view of 90 degrees.
START_TEST(the_infinite_plane_reaches_the_horizon) {
    const tkr_geometry plane = tkr_geometry_infinite_plane();
    ck_assert(!tkr_geometry_get_info(plane).has_bounds);
    use_shaders("in vec4 vertexPosition, vertexTexCoord; out vec4 uv; void main() {\n"
                "  vec4 p = vertexPosition; uv = vertexTexCoord;\n"
                "  gl_Position = vec4(p.x, -p.w, -.99 * p.z - .2 * p.w, -p.z); }",
                "in vec4 uv; out vec4 color;\n"
                "void main() { color = vec4(1, uv.xy / uv.w * vec2(.25, -.25), 1); }");
    glEnable(GL_CULL_FACE);
    draw(plane);
    assert_color(color_at(5, 31), BLACK);
    assert_color(color_at(5, 32), VEC4(1, 0, 1, 1));
    assert_color(color_at(47, 47), VEC4(1, 0.25f, 0.25f * 32 / 15.5f, 1));
}
END_TEST

START_TEST(shared_shapes_outlive_a_destroy_but_not_a_close) {
    const tkr_geometry cube = tkr_geometry_cube();
    tkr_destroy(cube);
    ck_assert(tkr_ok(cube) && tkr_geometry_cube().id == cube.id);
    ck_assert(!tkr_geometry_set_instance_count(cube, 2));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_geometry_copy");
    ck_assert(tkr_geometry_set_instance_count(tkr_geometry_copy(cube), 2));

    tkr_geometry_sphere(2);
    expect_error(TKR_CODE_BAD_ARGUMENT, "segments is 2");
    tkr_geometry_plane(5000);
    expect_error(TKR_CODE_BAD_ARGUMENT, "divisions is 5000");
    tkr_geometry_torus(NAN, 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tube_radius");

    reopen((tkr_config){0});
    ck_assert(tkr_ok(tkr_geometry_cube()) && !tkr_ok(cube));
}
END_TEST

void add_shape_tests(TCase *tests) {
    tcase_add_test(tests, shapes_have_their_size_fronts_and_frames);
    tcase_add_test(tests, closed_shapes_have_no_cracks);
    tcase_add_test(tests, a_surface_derives_its_normals_even_at_poles);
    tcase_add_test(tests, the_infinite_plane_reaches_the_horizon);
    tcase_add_test(tests, shared_shapes_outlive_a_destroy_but_not_a_close);
}
