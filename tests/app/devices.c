// Typed text, key labels, pinches and gamepads.
#include "app/cases.h"

#include "app/host.h"

#include <tukor/extension.h>
#include <tukor/tukor.h>

#include <GLFW/glfw3.h>

START_TEST(typed_text_lasts_one_frame_and_can_be_claimed) {
    tkr_inject_text("ő\n色");
    tkr_inject_text("\xF0\x9F\x99\x82");
    ck_assert_str_eq(tkr_get_typed_text(), "");
    tkr_frame();
    ck_assert_str_eq(tkr_get_typed_text(), "ő色\xF0\x9F\x99\x82");
    tkr_claim_keyboard();
    ck_assert_str_eq(tkr_get_typed_text(), "");
    tkr_inject_text("a\xE9");
    expect_error(TKR_CODE_BAD_ARGUMENT, "not UTF-8 at byte 1");
    tkr_inject_text("b");
    tkr_frame();
    ck_assert_str_eq(tkr_get_typed_text(), "b");
    tkr_frame();
    ck_assert_str_eq(tkr_get_typed_text(), "");
}

START_TEST(a_held_key_repeats_and_has_a_label) {
    for (int i = 0; i < 2; i++) {
        tkr_inject_key(TKR_KEY_BACKSPACE, true);
        tkr_frame();
        ck_assert(tkr_key_repeated(TKR_KEY_BACKSPACE));
        ck_assert_int_eq(tkr_key_pressed(TKR_KEY_BACKSPACE), i == 0);
    }
    tkr_frame();
    ck_assert(!tkr_key_repeated(TKR_KEY_BACKSPACE));
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_W), "W");
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_LEFT_SHIFT), "Left Shift");
    ck_assert_str_eq(tkr_key_get_label('w'), "");
    expect_error(TKR_CODE_BAD_ARGUMENT, "TKR_KEY_W");
}

START_TEST(a_pinch_zooms_an_orbit) {
    const tkr_camera camera = tkr_camera_perspective(1, 0.1f, 100);
    tkr_orbit orbit = {.distance = 12};
    tkr_inject_pinch(2);
    tkr_inject_pinch(1.5f);
    for (int i = 0; i < 2; i++) {
        tkr_frame();
        ck_assert_float_eq_tol(tkr_get_pinch(), i == 0 ? 3 : 1, 1e-5);
        tkr_orbit_update(&orbit, camera);
        ck_assert_float_eq_tol(orbit.distance, 4, 1e-5);
    }
    tkr_inject_pinch(0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "factor is 0");
}

static vec2s tilt_stick(float x, float y) {
    tkr_inject_gamepad_axis(1, TKR_GAMEPAD_RIGHT_X, x);
    tkr_inject_gamepad_axis(1, TKR_GAMEPAD_RIGHT_Y, y);
    tkr_frame();
    return (vec2s){{tkr_gamepad_get_axis(1, TKR_GAMEPAD_RIGHT_X),
                    tkr_gamepad_get_axis(1, TKR_GAMEPAD_RIGHT_Y)}};
}

START_TEST(a_stick_has_a_round_dead_zone) {
    assert_vec2(tilt_stick(0.1f, -0.1f), 0, 0);
    assert_vec2(tilt_stick(-1, 0), -1, 0);
    assert_vec2(tilt_stick(1, 1), sqrt(0.5), sqrt(0.5));
    tkr_set_gamepad_dead_zone(0.25f);
    assert_vec2(tilt_stick(0.3f, -0.4f), 0.2, -0.8 / 3);
    tkr_inject_gamepad_axis(1, TKR_GAMEPAD_LEFT_TRIGGER, -0.5f);
    expect_error(TKR_CODE_BAD_ARGUMENT, "from 0 to 1");
    tkr_gamepad_held(4, TKR_GAMEPAD_A);
    expect_error(TKR_CODE_BAD_ARGUMENT, "4 is no gamepad");
}

START_TEST(unplugging_a_gamepad_releases_it) {
    ck_assert(!tkr_gamepad_is_connected(1));
    tkr_inject_gamepad_button(1, TKR_GAMEPAD_START, true);
    tilt_stick(1, 0);
    ck_assert(tkr_gamepad_is_connected(1) && !tkr_gamepad_is_connected(0));
    ck_assert(tkr_gamepad_pressed(1, TKR_GAMEPAD_START) && !tkr_gamepad_held(0, TKR_GAMEPAD_START));
    tkr_frame();
    ck_assert(tkr_gamepad_held(1, TKR_GAMEPAD_START) && !tkr_gamepad_pressed(1, TKR_GAMEPAD_START));
    tkr_inject_gamepad(1, false);
    tkr_frame();
    ck_assert(!tkr_gamepad_is_connected(1) && tkr_gamepad_released(1, TKR_GAMEPAD_START));
    ck_assert_float_eq(tkr_gamepad_get_axis(1, TKR_GAMEPAD_RIGHT_X), 0);
}

// A test cannot plug in a device, so this stands in for GLFW's function.
static const GLFWgamepadstate *joysticks[GLFW_JOYSTICK_LAST + 1];

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    if (joysticks[jid])
        *state = *joysticks[jid];
    return joysticks[jid] != NULL;
}

static void plug(int joystick, const GLFWgamepadstate *state) {
    joysticks[joystick] = state;
    tkr__joysticks_poll();
    tkr_frame();
}

START_TEST(real_gamepads_keep_their_numbers_while_others_come_and_go) {
    static const GLFWgamepadstate jumping = {.buttons = {GLFW_PRESS}, .axes = {0, 0, 0, 0, -1, -1}};
    static const GLFWgamepadstate driving = {.axes = {0, -1, 0, 0, -1, 1}};
    plug(9, &jumping);
    plug(2, &driving);
    ck_assert(tkr_gamepad_held(0, TKR_GAMEPAD_A) && !tkr_gamepad_held(1, TKR_GAMEPAD_A));
    plug(9, NULL);
    ck_assert(!tkr_gamepad_is_connected(0));
    ck_assert_float_eq(tkr_gamepad_get_axis(1, TKR_GAMEPAD_LEFT_Y), -1);
    ck_assert_float_eq(tkr_gamepad_get_axis(1, TKR_GAMEPAD_LEFT_TRIGGER), 0);
    ck_assert_float_eq(tkr_gamepad_get_axis(1, TKR_GAMEPAD_RIGHT_TRIGGER), 1);
    plug(5, &jumping);
    ck_assert(tkr_gamepad_pressed(0, TKR_GAMEPAD_A));
}

void add_device_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "devices");
    tcase_add_test(tests, typed_text_lasts_one_frame_and_can_be_claimed);
    tcase_add_test(tests, a_held_key_repeats_and_has_a_label);
    tcase_add_test(tests, a_pinch_zooms_an_orbit);
    tcase_add_test(tests, a_stick_has_a_round_dead_zone);
    tcase_add_test(tests, unplugging_a_gamepad_releases_it);
    tcase_add_test(tests, real_gamepads_keep_their_numbers_while_others_come_and_go);
}
