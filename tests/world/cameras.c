// The members that cameras and scenes compute.
#include "suite.h"
#include "support/drawn.h"

#include <stdlib.h>

static void assert_same_matrix(mat4s found, mat4s expected) {
    for (int i = 0; i < 16; i++)
        ck_assert_float_eq_tol(found.raw[i / 4][i % 4], expected.raw[i / 4][i % 4], 1e-3F);
}

START_TEST(a_camera_computes_its_members) {
    reopen((tkr_config){.width = 96, .height = 48});
    filling_mesh(FRAGMENT("uniform struct { mat4 viewProjMatrix, viewProjMatrixInverse, viewMatrix,"
                          "projMatrix, rayDirMatrix; vec4 position; } camera;",
                          "camera.position"));
    const vec3s eye = {{3, 2, 4}};
    tkr_camera camera = _i ? tkr_camera_orthographic(4, 1, 9) : tkr_camera_perspective(1, 1, 9);
    tkr_camera_look_at(camera, eye, GLMS_VEC3_ZERO);
    const mat4s view = glms_lookat(eye, GLMS_VEC3_ZERO, GLMS_YUP);
    const mat4s proj = _i ? glms_ortho(-4, 4, -2, 2, 1, 9) : glms_perspective(1, 2, 1, 9);
    assert_same_matrix(tkr_get_mat4(camera, "viewMatrix"), view);
    assert_same_matrix(tkr_get_mat4(camera, "projMatrix"), proj);
    assert_same_matrix(tkr_get_mat4(camera, "viewProjMatrix"), glms_mat4_mul(proj, view));
    assert_same_matrix(tkr_get_mat4(camera, "viewProjMatrixInverse"),
                       glms_mat4_inv(glms_mat4_mul(proj, view)));
    ck_assert(glms_vec4_eqv(tkr_get_vec4(camera, "position"), glms_vec4(eye, 1)));

    const vec3s corner =
        glms_mat4_mulv3(tkr_get_mat4(camera, "rayDirMatrix"), (vec3s){{1, 1, 0}}, 1);
    const tkr_ray ray = tkr_camera_ray(camera, (vec2s){{96, 0}});
    assert_vec3(glms_vec3_sub(glms_vec3_normalize(corner), ray.direction), 0, 0, 0);
    assert_vec3(tkr_camera_project(camera, ray.origin), 96, 0, 1);
}
END_TEST

START_TEST(the_aspect_follows_what_is_drawn_into) {
    tkr_object object =
        object_at(tkr_scene_new(), color_mesh(color_program(), RED, OPAQUE), 12, 0, 0);
    glViewport(0, 0, SCREEN_SIZE, SCREEN_SIZE / 2);
    tkr_draw(object, front_camera());
    assert_pixel(56, 48, 255, 0, 0, 255);
    assert_pixel(59, 48, 0, 0, 0, 255);
}
END_TEST

START_TEST(looking_straight_down_is_fine_and_a_mount_is_followed) {
    tkr_camera camera = front_camera();
    tkr_camera_look_at(camera, (vec3s){{0, 5, 0}}, GLMS_VEC3_ZERO);
    assert_vec3(tkr_camera_project(camera, GLMS_VEC3_ZERO), 32, 32, 5);
    tkr_object mount = object_at(tkr_scene_new(), (tkr_mesh){0}, 10, 0, 0);
    tkr_object_set_euler(mount, GLM_PI_2f, 0, 0);
    tkr_camera_set_parent(camera, mount);
    assert_vec3(tkr_camera_project(camera, (vec3s){{7, 0, 0}}), 32, 32, 2);
    tkr_camera_look_at(camera, GLMS_YUP, GLMS_YUP);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_camera_look_at");
}
END_TEST

START_TEST(a_scene_supplies_the_time) {
    setenv("TUKOR_FRAMES", "100", 1);
    reopen((tkr_config){0});
    unsetenv("TUKOR_FRAMES");
    tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, filling_mesh(FRAGMENT("uniform struct { float time; } scene;",
                                                "vec4(scene.time, 0, 0, 1)")));
    for (int frame = 0; frame < 12; frame++)
        tkr_frame();
    assert_drawn(scene, 51, 0, 0, 255);
    tkr_set(scene, "time", 1);
    assert_drawn(scene, 255, 0, 0, 255);
}
END_TEST

void add_camera_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "cameras");
    tcase_add_loop_test(tests, a_camera_computes_its_members, 0, 2);
    tcase_add_test(tests, the_aspect_follows_what_is_drawn_into);
    tcase_add_test(tests, looking_straight_down_is_fine_and_a_mount_is_followed);
    tcase_add_test(tests, a_scene_supplies_the_time);
}
