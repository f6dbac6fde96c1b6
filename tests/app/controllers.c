// Orbit, fly and paths, with injected input. The screen is 64 pixels high.
#include "app/cases.h"
#include "support/stage.h"

static tkr_camera new_camera(void) {
    return tkr_camera_perspective(GLM_PI_2f, 0.5f, 100);
}

static vec3s axis_of(tkr_camera camera, vec3s axis) {
    return glms_quat_rotatev(tkr_camera_get_rotation(camera), axis);
}
#define assert_looks(camera, ...) assert_vec3(axis_of(camera, V3(0, 0, -1)), __VA_ARGS__)
#define assert_is_at(camera, ...) assert_vec3(tkr_camera_get_position(camera), __VA_ARGS__)

static void drag(tkr_button button, float x, float y) {
    tkr_inject_cursor(0, 0);
    tkr_inject_button(button, true);
    tkr_inject_cursor(x, y);
    tkr_inject_button(button, false);
    tkr_frame();
}

static void turn_wheel(float notches) {
    tkr_inject_wheel(0, notches);
    tkr_frame();
}

START_TEST(an_orbit_turns_with_its_button_alone) {
    const tkr_camera camera = new_camera();
    tkr_orbit orbit = {.target = V3(1, 2, 3)};
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, 1, 2, 8);
    drag(TKR_BUTTON_LEFT, -32, 16); // a quarter turn, and an eighth
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, 1 + 5 * sqrt(0.5), 2 + 5 * sqrt(0.5), 3);
    assert_looks(camera, -sqrt(0.5), -sqrt(0.5), 0);

    orbit = (tkr_orbit){.button = TKR_BUTTON_RIGHT};
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, 0, 0, 5);
    drag(TKR_BUTTON_RIGHT, 32, 0);
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, -5, 0, 0);
    orbit.ignore_input = true;
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, -5, 0, 0);
}

START_TEST(an_orbit_stops_at_the_poles_and_keeps_its_heading) {
    const tkr_camera camera = new_camera();
    const float side = _i ? 1 : -1;
    tkr_orbit orbit = {.yaw = GLM_PI_2f};
    drag(TKR_BUTTON_LEFT, 0, 5000 * side);
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, 0, 5 * side, 0);
    assert_looks(camera, 0, -side, 0);
    assert_vec3(axis_of(camera, GLMS_XUP), 0, 0, -1);
    drag(TKR_BUTTON_LEFT, 0, -32 * side);
    tkr_orbit_update(&orbit, camera);
    assert_is_at(camera, 5, 0, 0);
}

START_TEST(panning_keeps_the_target_under_the_cursor) {
    const tkr_camera camera = _i ? new_camera() : tkr_camera_orthographic(3, 0, 10);
    tkr_orbit orbit = {.yaw = 1, .pitch = 0.5f};
    drag(_i ? TKR_BUTTON_RIGHT : TKR_BUTTON_MIDDLE, 10, -7);
    tkr_orbit_update(&orbit, camera);
    assert_vec3(tkr_camera_project(camera, GLMS_VEC3_ZERO), 42, 25, 5);
}

START_TEST(the_wheel_zooms_within_limits) {
    const tkr_camera camera = new_camera();
    tkr_orbit orbit = {.distance = 10, .max_distance = 20};
    const float steps[][2] = {{2, 8.1f}, {-5000, 20}, {5000, 0.5f}};
    for (size_t i = 0; i < 3; i++) {
        turn_wheel(steps[i][0]);
        tkr_orbit_update(&orbit, camera);
        assert_is_at(camera, 0, 0, steps[i][1]);
    }
    const tkr_camera flat = tkr_camera_orthographic(10, 0, 10);
    turn_wheel(1);
    tkr_orbit_update(&orbit, flat);
    ck_assert_float_eq_tol(tkr_camera_get_lens(flat).height, 9, 1e-4);
}

START_TEST(fitting_touches_the_sphere_around_the_box) {
    const tkr_camera camera = new_camera();
    tkr_orbit orbit = {0};
    tkr_orbit_fit(&orbit, camera, V3(0, 0, 0), V3(2, 4, 4)); // a radius of 3
    assert_is_at(camera, 1, 2, 2 + 3 * sqrt(2));
    tkr_viewport_begin((tkr_rect){0, 0, 48, 64}); // half the view is now atan(3 / 4) wide
    tkr_orbit_fit(&orbit, camera, V3(0, 0, 0), V3(2, 4, 4));
    tkr_viewport_end();
    assert_is_at(camera, 1, 2, 7);
}

START_TEST(flying_goes_where_the_camera_looks) {
    const tkr_camera camera = new_camera();
    const tkr_fly fly = {.speed = 60};
    tkr_camera_look_at(camera, GLMS_VEC3_ZERO, V3(3, 4, 0));
    tkr_inject_key(TKR_KEY_W, true);
    tkr_frame();
    tkr_fly_update(&fly, camera);
    assert_is_at(camera, 0.6, 0.8, 0);

    tkr_camera_look_at(camera, GLMS_VEC3_ZERO, V3(1, 0, 0));
    tkr_inject_key(TKR_KEY_D, true);
    tkr_inject_key(TKR_KEY_E, true);
    tkr_inject_key(TKR_KEY_LEFT_SHIFT, true);
    tkr_frame();
    tkr_fly_update(&fly, camera);
    assert_is_at(camera, 4 / sqrt(3), 4 / sqrt(3), 4 / sqrt(3));
}

START_TEST(looking_around_does_not_flip_at_the_poles) {
    const tkr_camera camera = new_camera();
    drag(TKR_BUTTON_LEFT, 64, 0);
    tkr_fly_update(NULL, camera);
    assert_looks(camera, 1, 0, 0);
    drag(TKR_BUTTON_LEFT, 0, 900);
    tkr_fly_update(NULL, camera);
    assert_looks(camera, 0, -1, 0);
    drag(TKR_BUTTON_LEFT, 0, -32);
    tkr_fly_update(NULL, camera);
    assert_looks(camera, sqrt(0.5), -sqrt(0.5), 0);
    tkr_inject_cursor(0, -64);
    tkr_frame();
    tkr_fly_update(&(tkr_fly){.always_look = true}, camera);
    assert_looks(camera, 1, 0, 0);
}

START_TEST(a_straight_path_is_steady_despite_uneven_and_repeated_points) {
    const vec3s points[] = {V3(0, 0, 0), V3(0, 0, 0), V3(0.1, 0, 0), V3(9, 0, 0), V3(10, 0, 0)};
    const tkr_path path = {points, 5};
    ck_assert_float_eq_tol(tkr_path_get_length(&path), 10, 1e-4);
    for (int i = -1; i <= 11; i++) {
        const tkr_path_point point = tkr_path_sample(&path, (float)i);
        assert_vec3(point.position, glm_clamp(i, 0, 10), 0, 0);
        assert_vec3(point.direction, 1, 0, 0);
    }
    const tkr_path dot = {points + 3, 1, .closed = _i};
    assert_vec3(tkr_path_sample(&dot, 3).position, 9, 0, 0);
    assert_vec3(tkr_path_sample(&dot, 3).direction, 0, 0, -1);
}

// Midway between two points, Catmull-Rom weighs the four nearest by -1, 9, 9 and -1 sixteenths.
START_TEST(a_closed_path_passes_its_points_and_repeats) {
    const vec3s points[] = {V3(1, 0, 0), V3(0, 1, 0), V3(-1, 0, 0), V3(0, -1, 0)};
    const tkr_path path = {points, 4, .closed = true};
    const float length = tkr_path_get_length(&path);
    assert_vec3(tkr_path_sample(&path, length / 8).position, 0.625, 0.625, 0);
    assert_vec3(tkr_path_sample(&path, length * 1.25f).position, 0, 1, 0);
    assert_vec3(tkr_path_sample(&path, -length / 4).direction, 1, 0, 0);
    for (int i = 0; i < 200; i++) {
        const vec3s from = tkr_path_sample(&path, length * (float)i / 200).position;
        const vec3s to = tkr_path_sample(&path, length * (float)(i + 1) / 200).position;
        ck_assert_float_eq_tol(glms_vec3_distance(from, to) / (length / 200), 1, 0.01);
    }
}

START_TEST(following_looks_ahead_or_at_a_target_and_tells_of_the_end) {
    const tkr_camera camera = new_camera();
    const vec3s points[] = {V3(0, 0, 0), V3(0, 7, 0)};
    tkr_follow follow = {{points, 2}, .speed = 180, .target = V3(4, 3, 0)};
    tkr_frame();
    ck_assert(tkr_follow_update(&follow, camera));
    assert_is_at(camera, 0, 3, 0);
    assert_looks(camera, 0, 1, 0);
    follow.has_target = true;
    ck_assert(tkr_follow_update(&follow, camera));
    assert_looks(camera, 0.8, -0.6, 0);
    ck_assert(!tkr_follow_update(&follow, camera));
    assert_is_at(camera, 0, 7, 0);
}

START_TEST(bad_controllers_leave_the_camera_alone) {
    const tkr_camera camera = new_camera();
    tkr_orbit_update(NULL, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_orbit_update", "NULL");
    tkr_orbit_update(&(tkr_orbit){.yaw = NAN}, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "not finite");
    tkr_orbit_update(&(tkr_orbit){.min_distance = 2, .max_distance = 1}, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "min_distance");
    tkr_orbit_fit(&(tkr_orbit){0}, camera, GLMS_VEC3_ZERO, V3(INFINITY, 0, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "box");
    tkr_fly_update(&(tkr_fly){.button = 40}, camera);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_fly_update", "tkr_button");
    tkr_fly_update(NULL, (tkr_camera){0});
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_fly_update");
    ck_assert(!tkr_follow_update(&(tkr_follow){.speed = 1}, camera));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no points");
    tkr_path_sample(&(tkr_path){(const vec3s[]){V3(0, 0, 0), V3(NAN, 0, 0)}, 2}, 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "point 1");
    assert_is_at(camera, 0, 0, 0);
}

void add_controller_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "controllers");
    tcase_add_test(tests, an_orbit_turns_with_its_button_alone);
    tcase_add_loop_test(tests, an_orbit_stops_at_the_poles_and_keeps_its_heading, 0, 2);
    tcase_add_loop_test(tests, panning_keeps_the_target_under_the_cursor, 0, 2);
    tcase_add_test(tests, the_wheel_zooms_within_limits);
    tcase_add_test(tests, fitting_touches_the_sphere_around_the_box);
    tcase_add_test(tests, flying_goes_where_the_camera_looks);
    tcase_add_test(tests, looking_around_does_not_flip_at_the_poles);
    tcase_add_test(tests, following_looks_ahead_or_at_a_target_and_tells_of_the_end);
    tcase_add_test(tests, bad_controllers_leave_the_camera_alone);

    TCase *paths = add_case(suite, "paths");
    tcase_add_loop_test(paths, a_straight_path_is_steady_despite_uneven_and_repeated_points, 0, 2);
    tcase_add_test(paths, a_closed_path_passes_its_points_and_repeats);
}
