// The order in which objects are drawn.
#include "suite.h"

static const tkr_pipeline glass = {.blend = TKR_BLEND_ALPHA};
static const tkr_pipeline flat = {.depth_test = TKR_DEPTH_OFF};
#define HALF_RED ((vec4s){{1, 0, 0, 0.5F}})
#define HALF_GREEN ((vec4s){{0, 1, 0, 0.5F}})

START_TEST(blended_objects_follow_opaque_ones_from_the_back) {
    tkr_program program = color_program();
    tkr_scene scene = tkr_scene_new();
    object_at(scene, color_mesh(program, HALF_RED, glass), 0, 0, 1);
    object_at(scene, color_mesh(program, HALF_GREEN, glass), 0, 0, 0);
    tkr_object wall = object_at(scene, color_mesh(program, BLUE, OPAQUE), 0, 0, -2);
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    assert_center(128, 64, 64, 255);

    tkr_object_set_position(wall, (vec3s){{0, 0, 2}});
    tkr_camera_look_at(camera, (vec3s){{0, 0, -8}}, GLMS_VEC3_ZERO);
    draw_frame(scene, camera);
    assert_center(64, 128, 64, 255);
}
END_TEST

START_TEST(a_camera_set_by_hand_sorts_too) {
    tkr_program program = color_program();
    tkr_scene scene = tkr_scene_new();
    object_at(scene, color_mesh(program, HALF_RED, glass), 0, 0, 1);
    object_at(scene, color_mesh(program, HALF_GREEN, glass), 0, 0, 0);
    tkr_provider camera = tkr_provider_new("camera");
    tkr_set(camera, "viewProjMatrix", tkr_camera_get_matrix(front_camera(), TKR_CAMERA_VIEW_PROJ));
    draw_frame(scene, camera);
    assert_center(128, 64, 0, 255);
}
END_TEST

START_TEST(blended_ties_keep_creation_order) {
    tkr_program program = color_program();
    tkr_mesh green = color_mesh(program, HALF_GREEN, glass);
    tkr_mesh red = color_mesh(program, HALF_RED, glass);
    tkr_scene scene = tkr_scene_new();
    tkr_object first = object_at(scene, red, 0, 0, 0);
    object_at(scene, green, 0, 0, 0);
    object_at(scene, red, 0, 0, 0);
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    assert_center(159, 64, 0, 255);

    // The new object takes the old one's row, but not its place.
    tkr_destroy(first);
    object_at(scene, green, 0, 0, 0);
    draw_frame(scene, camera);
    assert_center(64, 159, 0, 255);
}
END_TEST

START_TEST(an_orthographic_camera_keeps_creation_order_until_it_opts_in) {
    const tkr_mesh meshes[] = {color_mesh(color_program(), GREEN, OPAQUE),
                               color_mesh(color_program(), RED, OPAQUE)};
    tkr_scene scene = tkr_scene_new();
    for (int i = 1; i <= 10; i++)
        object_at(scene, meshes[i % 2], 0, 0, 0);
    tkr_camera camera = tkr_camera_orthographic(4, -1, 1);
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 10);
    assert_center(0, 255, 0, 255);
    tkr_camera_set_reordering(camera, true);
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 2);
}
END_TEST

START_TEST(neighbours_in_creation_order_are_still_instanced) {
    tkr_program program = color_program();
    tkr_mesh red = color_mesh(program, RED, flat);
    tkr_scene scene = tkr_scene_new();
    add_row(scene, red, NULL, 5);
    add_row(scene, color_mesh(program, GREEN, flat), NULL, 1);
    for (int i = 0; i < 5; i++)
        object_at(scene, red, 3 * (float)i, 3, 0);
    ck_assert_uint_eq(draw_frame(scene, tkr_camera_orthographic(32, -1, 1)).draw_calls, 1);
    assert_center(0, 255, 0, 255);
    assert_pixel(38, 32, 255, 0, 0, 255);
    assert_pixel(38, 26, 255, 0, 0, 255);
}
END_TEST

START_TEST(an_object_with_no_depth_test_keeps_its_place) {
    tkr_program program = color_program();
    tkr_mesh red = color_mesh(program, RED, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    object_at(scene, red, -4, 0, 0);
    tkr_object_set_scale(object_at(scene, color_mesh(program, GREEN, flat), 0, 0, -1),
                         (vec3s){{9, 9, 9}});
    object_at(scene, red, 4, 0, 0);
    draw_frame(scene, front_camera());
    assert_pixel(16, 32, 0, 255, 0, 255);
    assert_pixel(48, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(a_depth_mask_hides_only_what_was_made_after_it) {
    tkr_program program = color_program();
    tkr_mesh mask = color_mesh(program, GREEN, (tkr_pipeline){.no_color_write = true});
    tkr_mesh red = color_mesh(program, RED, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    object_at(scene, red, -4, 0, 0);
    tkr_object_set_scale(object_at(scene, mask, 0, 0, 1), (vec3s){{9, 9, 9}});
    object_at(scene, red, 4, 0, 0);
    draw_frame(scene, front_camera());
    assert_pixel(16, 32, 255, 0, 0, 255);
    assert_pixel(48, 32, 0, 0, 0, 255);
}
END_TEST

START_TEST(layers_come_first) {
    tkr_program program = color_program();
    tkr_scene scene = tkr_scene_new();
    tkr_object hud = object_at(scene, color_mesh(program, RED, flat), 0, 0, -1);
    object_at(scene, color_mesh(program, HALF_GREEN, glass), 0, 0, 0);
    tkr_object sky = object_at(scene, color_mesh(program, BLUE, flat), 0, 0, 1);
    tkr_object_set_layer(hud, INT32_MAX);
    tkr_object_set_layer(sky, INT32_MIN);
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    assert_center(255, 0, 0, 255);
    tkr_object_set_visible(hud, false);
    draw_frame(scene, camera);
    assert_center(0, 128, 128, 255);
}
END_TEST

START_TEST(a_change_of_pipeline_reorders) {
    tkr_program program = color_program();
    tkr_mesh red = color_mesh(program, HALF_RED, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    object_at(scene, red, 0, 0, 1);
    object_at(scene, color_mesh(program, BLUE, OPAQUE), 0, 0, 0);
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    assert_center(255, 0, 0, 128);
    tkr_material_set_pipeline(tkr_mesh_get_material(red), &glass);
    draw_frame(scene, camera);
    assert_center(128, 0, 128, 255);
}
END_TEST

START_TEST(state_and_shared_values_are_sent_once) {
    const tkr_program programs[] = {color_program(), color_program()};
    tkr_mesh meshes[6];
    for (int i = 0; i < 6; i++)
        meshes[i] = color_mesh(programs[i % 2], (vec4s){{(float)i / 6, 0, 0, 1}}, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 60; i++)
        object_at(scene, meshes[i % 6], 0, 0, -(float)i);
    const tkr_stats stats = draw_frame(scene, front_camera());
    ck_assert_uint_eq(stats.draw_calls, 2);
    ck_assert_uint_eq(stats.instances, 60);
    ck_assert_uint_eq(stats.triangles, 120);
    ck_assert_uint_eq(stats.uniform_uploads, 2); // the camera, for each program
    ck_assert_uint_le(stats.state_changes, 1 + 2 + 2);
}
END_TEST

START_TEST(scenes_nest_and_hold_bare_meshes) {
    tkr_program program = color_program();
    tkr_scene inner = tkr_scene_new();
    object_at(inner, color_mesh(program, RED, OPAQUE), -4, 0, 0);
    tkr_scene outer = tkr_scene_new();
    tkr_add(outer, inner);
    tkr_provider holder = tkr_provider_new("gameObject");
    tkr_set(holder, "modelMatrix", glms_translate_make((vec3s){{4, 0, 0}}));
    tkr_add(holder, color_mesh(program, GREEN, OPAQUE));
    tkr_add(outer, holder);
    draw_frame(outer, front_camera());
    assert_pixel(16, 32, 255, 0, 0, 255);
    assert_pixel(48, 32, 0, 255, 0, 255);

    tkr_scene deepest = inner;
    for (int i = 0; i < 20; i++) {
        const tkr_scene next = tkr_scene_new();
        tkr_add(deepest, next);
        deepest = next;
    }
    draw_frame(outer, front_camera());
    expect_error(TKR_CODE_LIMIT, "nested");
}
END_TEST

void add_order_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "order");
    tcase_add_test(tests, blended_objects_follow_opaque_ones_from_the_back);
    tcase_add_test(tests, a_camera_set_by_hand_sorts_too);
    tcase_add_test(tests, blended_ties_keep_creation_order);
    tcase_add_test(tests, an_orthographic_camera_keeps_creation_order_until_it_opts_in);
    tcase_add_test(tests, neighbours_in_creation_order_are_still_instanced);
    tcase_add_test(tests, an_object_with_no_depth_test_keeps_its_place);
    tcase_add_test(tests, a_depth_mask_hides_only_what_was_made_after_it);
    tcase_add_test(tests, layers_come_first);
    tcase_add_test(tests, a_change_of_pipeline_reorders);
    tcase_add_test(tests, state_and_shared_values_are_sent_once);
    tcase_add_test(tests, scenes_nest_and_hold_bare_meshes);
}
