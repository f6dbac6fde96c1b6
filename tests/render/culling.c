// Which objects are skipped as out of view.
#include "suite.h"

// A row as add_row makes it has its first four in front_camera's view; the fourth only just.
enum {
    IN_VIEW = 4
};
static const size_t row_lengths[] = {6, 200}; // without a cache, and with one

#define OBJECT_AND_CAMERA                                            \
    GLSL_HEADER "in vec4 vertexPosition;\n"                          \
                "uniform struct { mat4 modelMatrix; } gameObject;\n" \
                "uniform struct { mat4 viewProjMatrix, viewMatrix, projMatrix; } camera;\n"

static tkr_mesh red_with(const char *vertex_text) {
    return color_mesh(tkr_program_from_text(vertex_text, COLOR_FRAGMENT), RED, OPAQUE);
}

START_TEST(objects_out_of_view_are_skipped) {
    const size_t count = row_lengths[_i];
    tkr_scene scene = tkr_scene_new();
    add_row(scene, red_with(PLACING_VERTEX), NULL, count);
    tkr_camera camera = front_camera();
    tkr_stats stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.culled, count - IN_VIEW);
    ck_assert_uint_eq(stats.triangles, 2 * IN_VIEW);
    assert_pixel(57, 32, 255, 0, 0, 255);

    tkr_camera_look_at(camera, (vec3s){{0, 0, 8}}, (vec3s){{0, 0, 9}});
    stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.culled, count);
    ck_assert_uint_eq(stats.draw_calls, 0);

    tkr_set_optimization(TKR_OPTIMIZE_CULLING, false);
    ck_assert_uint_eq(draw_frame(scene, camera).instances, count);
}
END_TEST

START_TEST(bounds_follow_scale_parents_and_geometry) {
    const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    tkr_geometry geometry =
        tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = corners});
    tkr_mesh mesh = red_with(PLACING_VERTEX);
    tkr_mesh_set_geometry(mesh, geometry);
    tkr_scene scene = tkr_scene_new();
    tkr_object objects[200];
    add_row(scene, mesh, objects, row_lengths[_i]);
    tkr_camera camera = front_camera();
    const size_t culled = draw_frame(scene, camera).culled;

    tkr_object_set_scale(objects[5], (vec3s){{20, 1, 1}});
    ck_assert_uint_eq(draw_frame(scene, camera).culled, culled - 1);
    tkr_object_set_parent(objects[4], object_at(scene, (tkr_mesh){0}, -16, 0, 0));
    ck_assert_uint_eq(draw_frame(scene, camera).culled, culled - 2);
    tkr_geometry_update_attribute(geometry, "vertexPosition", 0, 1, (const float[]){-1000, 0, 0});
    ck_assert_uint_eq(draw_frame(scene, camera).culled, 0);
}
END_TEST

START_TEST(matrices_set_by_hand_are_the_ones_culled_with) {
    const size_t count = row_lengths[_i];
    tkr_scene scene = tkr_scene_new();
    tkr_object objects[200];
    add_row(scene, red_with(PLACING_VERTEX), objects, count);
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    tkr_set(objects[count - 1], "modelMatrix", glms_translate_make((vec3s){{-4, 0, 0}}));
    ck_assert_uint_eq(draw_frame(scene, camera).instances, IN_VIEW + 1);
    assert_pixel(16, 32, 255, 0, 0, 255);

    // Its w brings it back into view.
    mat4s projective = glms_translate_make((vec3s){{0, 400, 0}});
    projective.m00 = projective.m11 = projective.m33 = 100;
    tkr_set(objects[count - 1], "modelMatrix", projective);
    draw_frame(scene, camera);
    assert_pixel(32, 16, 255, 0, 0, 255);

    tkr_unset(objects[count - 1], "modelMatrix");
    const mat4s view_proj = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW_PROJ);
    tkr_set(camera, "viewProjMatrix", glms_translate_x(view_proj, -3 * (float)(count - 1)));
    ck_assert_uint_eq(draw_frame(scene, camera).instances, IN_VIEW);
    assert_center(255, 0, 0, 255);
}
END_TEST

START_TEST(a_model_matrix_from_an_extra_is_not_culled_by_the_objects) {
    tkr_scene scene = tkr_scene_new();
    object_at(scene, red_with(PLACING_VERTEX), 100, 0, 0);
    tkr_provider place = tkr_provider_new("gameObject");
    tkr_set(place, "modelMatrix", (GLMS_MAT4_IDENTITY));
    draw_frame(scene, front_camera(), place);
    assert_center(255, 0, 0, 255);
}
END_TEST

START_TEST(view_and_projection_may_be_apart) {
    tkr_scene scene = tkr_scene_new();
    add_row(scene,
            red_with(OBJECT_AND_CAMERA "void main() { gl_Position = camera.projMatrix * "
                                       "camera.viewMatrix * gameObject.modelMatrix * "
                                       "vertexPosition; }"),
            NULL, 6);
    ck_assert_uint_eq(draw_frame(scene, front_camera()).culled, 6 - IN_VIEW);
}
END_TEST

START_TEST(a_shader_that_moves_vertices_is_culled_only_with_a_padding) {
    tkr_mesh mesh = red_with(OBJECT_AND_CAMERA
                             "void main() { gl_Position = camera.viewProjMatrix * "
                             "gameObject.modelMatrix * (vertexPosition - vec4(15, 0, 0, 0)); }");
    tkr_scene scene = tkr_scene_new();
    add_row(scene, mesh, NULL, 20);
    tkr_camera camera = front_camera();
    ck_assert_uint_eq(draw_frame(scene, camera).culled, 0);
    assert_center(255, 0, 0, 255);
    tkr_material_set_bounds_padding(tkr_mesh_get_material(mesh), 15);
    const size_t culled = draw_frame(scene, camera).culled;
    ck_assert(culled > 0 && culled <= 11);
    assert_center(255, 0, 0, 255);
}
END_TEST

START_TEST(a_shader_that_drops_z_is_culled_where_it_draws) {
    const float far_away[] = {-1, -1, 500, 1, -1, 500, 0, 1, 500};
    tkr_mesh mesh =
        red_with(OBJECT_AND_CAMERA "void main() { gl_Position = camera.viewProjMatrix * "
                                   "gameObject.modelMatrix * vec4(vertexPosition.xy, 0, 1); }");
    tkr_mesh_set_geometry(
        mesh, tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = far_away}));
    tkr_scene scene = tkr_scene_new();
    add_row(scene, mesh, NULL, 6);
    ck_assert_uint_eq(draw_frame(scene, front_camera()).culled, 6 - IN_VIEW);
    assert_center(255, 0, 0, 255);
}
END_TEST

START_TEST(backgrounds_and_endless_planes_are_never_culled) {
    tkr_scene scene = tkr_scene_new();
    object_at(scene, red_with(FILLING_VERTEX), 1000, 0, 0);
    tkr_mesh ground = red_with(PLACING_VERTEX);
    tkr_mesh_set_geometry(ground, tkr_geometry_infinite_plane());
    object_at(scene, ground, 1000, -1, 0);
    ck_assert_uint_eq(draw_frame(scene, front_camera()).draw_calls, 2);
}
END_TEST

void add_culling_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "culling");
    tcase_add_loop_test(tests, objects_out_of_view_are_skipped, 0, 2);
    tcase_add_loop_test(tests, bounds_follow_scale_parents_and_geometry, 0, 2);
    tcase_add_loop_test(tests, matrices_set_by_hand_are_the_ones_culled_with, 0, 2);
    tcase_add_test(tests, a_model_matrix_from_an_extra_is_not_culled_by_the_objects);
    tcase_add_test(tests, view_and_projection_may_be_apart);
    tcase_add_test(tests, a_shader_that_moves_vertices_is_culled_only_with_a_padding);
    tcase_add_test(tests, a_shader_that_drops_z_is_culled_where_it_draws);
    tcase_add_test(tests, backgrounds_and_endless_planes_are_never_culled);
}
