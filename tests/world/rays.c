// Rays and projections, and that they agree with what is drawn.
#include "suite.h"
#include "support/stage.h"

// At 90 degrees, the view reaches as far up as ahead.
START_TEST(perspective_rays_and_projections) {
    reopen((tkr_config){.width = 128, .height = 64});
    const tkr_camera camera = tkr_camera_perspective(GLM_PI_2f, 1, 100);
    tkr_camera_look_at(camera, V3(10, 1, 0), V3(0, 1, 0)); // right is -z
    const tkr_ray corner = tkr_camera_ray(camera, (vec2s){{128, 0}});
    assert_vec3(corner.origin, 9, 2, -2);
    assert_vec3(corner.direction, -1 / sqrt(6), 1 / sqrt(6), -2 / sqrt(6));
    assert_vec3(tkr_camera_project(camera, V3(6, 3, 4)), 32, 16, 4);
    ck_assert_float_lt(tkr_camera_project(camera, V3(11, 0, 0)).z, 0);

    struct stage stage = stage_of("unlit", "solid");
    stage.camera = camera;
    tkr_object_set_position(stage.object, V3(6, 3, 4));
    tkr_object_set_scale(stage.object, V3(0.5, 0.5, 0.5)); // 4 pixels each way
    tkr_object_set_euler(stage.object, 0, 0, GLM_PI_2f);
    show(&stage);
    assert_pixel(28, 12, 255, 255, 255, 255);
    assert_pixel(35, 19, 255, 255, 255, 255);
    assert_pixel(27, 16, 0, 0, 0, 255);
    assert_pixel(32, 20, 0, 0, 0, 255);
}

START_TEST(orthographic_rays_are_parallel_and_follow_the_viewport) {
    const tkr_camera camera = tkr_camera_orthographic(8, 1, 20);
    tkr_camera_set_position(camera, V3(1, 0, 5));
    tkr_viewport_begin((tkr_rect){0, 16, 64, 32});
    const tkr_ray ray = tkr_camera_ray(camera, (vec2s){{48, 8}});
    assert_vec3(ray.origin, 5, 2, 4);
    assert_vec3(ray.direction, 0, 0, -1);
    assert_vec3(tkr_camera_project(camera, V3(-7, -4, 0)), 0, 32, 5);
    tkr_viewport_end();
}

void add_ray_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "rays");
    tcase_add_test(tests, perspective_rays_and_projections);
    tcase_add_test(tests, orthographic_rays_are_parallel_and_follow_the_viewport);
}
