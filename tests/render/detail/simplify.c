// Simplifying. All of this holds with meshoptimizer and without it.
#include "suite.h"

enum {
    MOST_CORNERS = 3 * 8192
};

struct corner_list {
    size_t count;
    vec3s positions[MOST_CORNERS], normals[MOST_CORNERS], tex_coords[MOST_CORNERS];
};

static struct corner_list corners;

static void unroll_attribute(tkr_geometry geometry, const char *name, const uint32_t *indices,
                             vec3s *values) {
    static vec3s packed[MOST_CORNERS];
    if (!tkr_geometry_has_attribute(geometry, name))
        return;
    ck_assert(tkr_geometry_read_floats(geometry, name, 3, packed->raw, (size_t)3 * MOST_CORNERS));
    for (size_t i = 0; i < corners.count; i++)
        values[i] = packed[indices[i]];
}

static void unroll(tkr_geometry geometry) {
    static uint32_t indices[MOST_CORNERS];
    corners.count = 3 * tkr_geometry_get_info(geometry).triangle_count;
    ck_assert(tkr_geometry_read_triangles(geometry, indices, MOST_CORNERS));
    unroll_attribute(geometry, "vertexPosition", indices, corners.positions);
    unroll_attribute(geometry, "vertexNormal", indices, corners.normals);
    unroll_attribute(geometry, "vertexTexCoord", indices, corners.tex_coords);
}

static vec3s face_normal(size_t first) {
    const vec3s *at = &corners.positions[first];
    return glms_vec3_crossn(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
}

// With no indices, and a normal for each face.
static tkr_geometry faceted_sphere(void) {
    unroll(tkr_geometry_sphere(80));
    for (size_t i = 0; i < corners.count; i++)
        corners.normals[i] = face_normal(i - i % 3);
    return tkr_geometry_new(
        &(tkr_geometry_desc){corners.count, corners.positions->raw, corners.normals->raw});
}

START_TEST(a_sphere_stays_round) {
    const tkr_geometry sphere = _i ? faceted_sphere() : tkr_geometry_sphere(80);
    const float error = 0.2F;
    unroll(tkr_geometry_simplify(sphere, error));
    ck_assert_uint_gt(corners.count, 0);
    ck_assert_uint_lt(corners.count / 3, tkr_geometry_get_info(sphere).triangle_count / 5);
    float area = 0;
    for (size_t i = 0; i < corners.count; i += 3) {
        const vec3s *at = &corners.positions[i];
        const vec3s middle = glms_vec3_divs(glms_vec3_add(at[0], glms_vec3_add(at[1], at[2])), 3);
        ck_assert_float_gt(glms_vec3_norm(middle), 1 - 2 * error);
        ck_assert_float_eq_tol(glms_vec3_norm(at[0]), 1, 1e-5F);
        ck_assert_float_gt(glms_vec3_dot(corners.normals[i], at[0]), 0.99F);
        area += glms_vec3_dot(glms_vec3_cross(at[0], at[1]), at[2]) / 2;
    }
    ck_assert_float_gt(area, 0.6F * 4 * GLM_PIf); // thrice the volume: it has no holes
}

// Up to its diagonal, an error must leave something of the shape.
START_TEST(an_error_near_its_size_leaves_few_triangles) {
    const tkr_geometry shape = _i ? tkr_geometry_cylinder(32) : tkr_geometry_sphere(32);
    for (int tenths = 6; tenths < 34; tenths += 2) {
        const tkr_geometry simple = tkr_geometry_simplify(shape, 0.1F * (float)tenths);
        ck_assert_uint_gt(tkr_geometry_get_info(simple).triangle_count, 0);
        ck_assert_uint_lt(tkr_geometry_get_info(simple).triangle_count, 20);
    }
}

START_TEST(textures_are_not_smeared_across_a_seam) {
    unroll(tkr_geometry_simplify(tkr_geometry_torus(0.4F, 64), 0.15F));
    size_t smeared = 0;
    for (size_t i = 0; i < corners.count; i++)
        smeared += glms_vec3_distance(corners.tex_coords[i], corners.tex_coords[i - i % 3]) > 0.7F;
    ck_assert_uint_lt(smeared, corners.count / 20);
}

START_TEST(small_parts_go_and_large_ones_stay) {
    unroll(tkr_geometry_cube());
    for (size_t i = 0; i < 36; i++) {
        corners.positions[36 + i] = glms_vec3_adds(glms_vec3_scale(corners.positions[i], 0.02F), 3);
        corners.normals[36 + i] = corners.normals[i];
    }
    const tkr_geometry both =
        tkr_geometry_new(&(tkr_geometry_desc){72, corners.positions->raw, corners.normals->raw});
    ck_assert_uint_eq(tkr_geometry_get_info(tkr_geometry_simplify(both, 0)).triangle_count, 24);
    unroll(tkr_geometry_simplify(both, 0.1F));
    ck_assert_uint_eq(corners.count, 36);
    for (size_t i = 0; i < corners.count; i++)
        ck_assert_float_gt(glms_vec3_dot(corners.normals[i], face_normal(i - i % 3)), 0.99F);

    const tkr_geometry nothing = tkr_geometry_simplify(both, 1e30F);
    ck_assert(tkr_ok(nothing));
    ck_assert_uint_eq(tkr_geometry_get_info(nothing).vertex_count, 0);
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(tkr_material_new(color_program()), nothing));
    ck_assert_uint_eq(draw_frame(scene, front_camera()).triangles, 0);
}

START_TEST(odd_triangles_do_no_harm) {
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        const float scales[] = {0, 1e-30F, 1, 1e15F};
        const float scale = scales[round % 4];
        uint32_t indices[90];
        for (size_t i = 0; i < 90; i++) {
            indices[i] = random_below(&seed, 30);
            corners.positions[i / 3].raw[i % 3] = scale * (float)random_below(&seed, 4);
        }
        const tkr_geometry mess = tkr_geometry_new(
            &(tkr_geometry_desc){30, corners.positions->raw, .index_count = 90, .indices = indices,
                                 .primitive = (tkr_primitive)(round % 3)});
        const tkr_geometry simple =
            tkr_geometry_simplify(mess, fmaxf(scale, 1e-30F) * random_between(&seed, 0, 3));
        ck_assert(tkr_ok(simple));
        ck_assert_uint_le(tkr_geometry_get_info(simple).triangle_count,
                          tkr_geometry_get_info(mess).triangle_count);
    }
}

START_TEST(generated_levels_look_alike) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = front_camera();
    const tkr_mesh mesh = color_mesh(color_program(), RED, OPAQUE);
    tkr_mesh_set_geometry(mesh, tkr_geometry_torus(0.4F, 128));
    tkr_object_set_euler(tkr_object_new(scene, mesh), 0, 1, 0);
    ck_assert(tkr_mesh_generate_lod(mesh));
    size_t before = SIZE_MAX;
    const float distances[] = {2, 25, 70};
    for (int i = 0; i < 3; i++) {
        tkr_camera_set_position(camera, (vec3s){{0, 0, distances[i]}});
        tkr_set_optimization(TKR_OPTIMIZE_LOD, false);
        (void)draw_frame(scene, camera);
        const struct picture full = take_picture();
        tkr_set_optimization(TKR_OPTIMIZE_LOD, true);
        const size_t triangles = draw_frame(scene, camera).triangles;
        const struct picture simple = take_picture();
        ck_assert(triangles > 0 && triangles < before);
        ck_assert_int_le(count_differences(&full, &simple, 0), 2);
        before = triangles;
    }
}

START_TEST(what_cannot_be_simplified_says_why) {
    ck_assert(!tkr_ok(tkr_geometry_simplify(tkr_geometry_cube(), NAN)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_geometry_simplify");
    ck_assert(!tkr_ok(tkr_geometry_simplify(tkr_geometry_infinite_plane(), 1)));
    expect_error(TKR_CODE_BAD_GEOMETRY, "has no bounds");
    const float ends[6] = {0, 0, 0, 1, 1, 1};
    const tkr_geometry line =
        tkr_geometry_new(&(tkr_geometry_desc){2, ends, .primitive = TKR_PRIMITIVE_LINES});
    ck_assert(!tkr_mesh_generate_lod(tkr_mesh_new(tkr_material_new(color_program()), line)));
    expect_error(TKR_CODE_BAD_GEOMETRY, "has no triangles");
}

void add_simplify_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "simplify");
    tcase_add_loop_test(tests, a_sphere_stays_round, 0, 2);
    tcase_add_loop_test(tests, an_error_near_its_size_leaves_few_triangles, 0, 2);
    tcase_add_test(tests, textures_are_not_smeared_across_a_seam);
    tcase_add_test(tests, small_parts_go_and_large_ones_stay);
    tcase_add_test(tests, odd_triangles_do_no_harm);
    tcase_add_test(tests, generated_levels_look_alike);
    tcase_add_test(tests, what_cannot_be_simplified_says_why);
}
