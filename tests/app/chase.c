// The chase camera.
#include "app/cases.h"
#include "support/stage.h"

static tkr_camera camera;

static tkr_chase chase_new_object(void) {
    camera = tkr_camera_perspective(1, 0.1f, 100);
    return (tkr_chase){.target = tkr_object_new(tkr_scene_new(), (tkr_mesh){0})};
}

static vec3s camera_axis(vec3s axis) {
    return glms_quat_rotatev(tkr_camera_get_rotation(camera), axis);
}

START_TEST(it_stays_behind_the_target_and_looks_at_it) {
    tkr_chase chase = chase_new_object();
    tkr_object_set_position(chase.target, V3(1, 0, 0));
    tkr_object_set_scale(chase.target, V3(9, 9, 9));
    tkr_object_set_euler(chase.target, GLM_PI_2f, 0.3f, GLM_PI_2f); // it heads along -x
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 7, 2, 0);
    assert_vec3(camera_axis(V3(0, 0, -sqrt(40))), -6, -2, 0);
    assert_vec3(camera_axis(GLMS_XUP), 0, 0, -1);

    chase = (tkr_chase){chase.target, .offset = V3(0, 5, 0), .ignore_rotation = true};
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 1, 5, 0);
    assert_vec3(camera_axis(GLMS_YUP), 0, 0, -1);

    tkr_object_set_euler(chase.target, GLM_PI_2f, 0, 0);
    chase = (tkr_chase){chase.target, .aim = V3(0, 2, 0), .follow_tilt = true};
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), -1, 0, 6);
    assert_vec3(camera_axis(GLMS_YUP), -1, 0, 0);
}

// At a speed of 8 the camera falls behind by 8 * lag * (1 - exp(-time / lag)).
START_TEST(it_trails_alike_at_any_frame_rate) {
    run_at_step(_i ? "0.125" : "0.005");
    tkr_chase chase = chase_new_object();
    while (tkr_frame() && tkr_get_time() < 0.501) {
        tkr_object_set_position(chase.target, V3(0, 0, -8 * tkr_get_time()));
        tkr_chase_update(&chase, camera);
    }
    assert_vec3(tkr_camera_get_position(camera), 0, 2, 2 + 2 * (1 - exp(-2)));
    tkr_set_paused(true);
    tkr_frame();
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 0, 2, 2 + 2 * (1 - exp(-2)));
    chase.has_started = false;
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 0, 2, 2);
}

START_TEST(with_a_clearance_it_stays_in_front_of_colliders) {
    tkr_chase chase = chase_new_object();
    chase.offset = V3(0, 0, 6);
    chase.clearance = 0.5f;
    tkr_object_set_collider(chase.target, &(tkr_collider_desc){TKR_COLLIDER_SPHERE});
    const tkr_object wall = tkr_object_new(tkr_object_get_scene(chase.target), (tkr_mesh){0});
    tkr_object_set_collider(wall, &(tkr_collider_desc){TKR_COLLIDER_BOX, .layer = 3});
    tkr_object_set_position(wall, V3(0, 0, 4));
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 0, 0, 2.5);
    assert_vec3(camera_axis(GLMS_ZUP), 0, 0, 1);

    // It goes back as smoothly as it follows.
    chase.ignored_layers = 1u << 3;
    tkr_frame();
    tkr_frame();
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), 0, 0, 6 - 3.5 * exp(-4.0 / 60));

    // The aim is nearer to the wall than the clearance, and the camera's parent is elsewhere.
    const tkr_object platform = tkr_object_new(tkr_scene_new(), (tkr_mesh){0});
    tkr_object_set_position(platform, V3(10, 0, 0));
    tkr_camera_set_parent(camera, platform);
    tkr_object_set_position(wall, V3(0, 0, 1.4));
    chase.ignored_layers = 0;
    chase.has_started = false;
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), -10, 0, 0.15);
    chase.clearance = -1;
    tkr_chase_update(&chase, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "clearance is -1");
}

START_TEST(it_allows_for_a_parent_and_refuses_mistakes) {
    tkr_chase chase = chase_new_object();
    const tkr_object platform = tkr_object_new(tkr_scene_new(), (tkr_mesh){0});
    tkr_object_set_position(platform, V3(10, 0, 0));
    tkr_camera_set_parent(camera, platform);
    tkr_chase_update(&chase, camera);
    assert_vec3(tkr_camera_get_position(camera), -10, 2, 6);
    chase.lag = -1;
    tkr_chase_update(&chase, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "lag is -1");
    tkr_destroy(chase.target);
    tkr_chase_update(&chase, camera);
    expect_error(TKR_CODE_STALE_HANDLE, "tkr_chase_update");
    assert_vec3(tkr_camera_get_position(camera), -10, 2, 6);
}

void add_chase_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "chase");
    tcase_add_test(tests, it_stays_behind_the_target_and_looks_at_it);
    tcase_add_loop_test(tests, it_trails_alike_at_any_frame_rate, 0, 2);
    tcase_add_test(tests, with_a_clearance_it_stays_in_front_of_colliders);
    tcase_add_test(tests, it_allows_for_a_parent_and_refuses_mistakes);
}
