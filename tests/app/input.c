// Injected input, and claims on it.
#include "app/cases.h"

#include <tukor/extension.h>
#include <tukor/input.h>

#include <math.h>

// As "HPR", for held, pressed and released, with "-" for each that is false.
static const char *spell(bool held, bool pressed, bool released) {
    static char letters[4];
    letters[0] = held ? 'H' : '-';
    letters[1] = pressed ? 'P' : '-';
    letters[2] = released ? 'R' : '-';
    return letters;
}

#define assert_key(key, state) \
    ck_assert_str_eq(spell(tkr_key_held(key), tkr_key_pressed(key), tkr_key_released(key)), state)
#define assert_button(button, state)                                                             \
    ck_assert_str_eq(                                                                            \
        spell(tkr_button_held(button), tkr_button_pressed(button), tkr_button_released(button)), \
        state)

START_TEST(a_key_is_pressed_held_and_released) {
    tkr_inject_key(TKR_KEY_W, true);
    assert_key(TKR_KEY_W, "---");
    tkr_frame();
    assert_key('W', "HP-");
    assert_key(TKR_KEY_S, "---");
    tkr_inject_key(TKR_KEY_W, true); // a repeat
    tkr_frame();
    assert_key(TKR_KEY_W, "H--");
    tkr_inject_key(TKR_KEY_W, false);
    tkr_frame();
    assert_key(TKR_KEY_W, "--R");
    tkr_inject_key(TKR_KEY_W, false);
    tkr_frame();
    assert_key(TKR_KEY_W, "---");
}

START_TEST(a_tap_within_one_frame_counts) {
    tkr_inject_key(TKR_KEY_MENU, true);
    tkr_inject_key(TKR_KEY_MENU, false);
    tkr_inject_button(TKR_BUTTON_RIGHT, true);
    tkr_inject_button(TKR_BUTTON_RIGHT, false);
    tkr_frame();
    assert_key(TKR_KEY_MENU, "-PR");
    assert_button(TKR_BUTTON_RIGHT, "-PR");
}

START_TEST(a_drag_is_the_motion_while_the_button_is_down) {
    tkr_inject_cursor(10, 10);
    tkr_inject_cursor(12, 10);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_inject_cursor(15, 6);
    tkr_inject_button(TKR_BUTTON_LEFT, false);
    tkr_inject_cursor(20, 30);
    tkr_inject_wheel(0, 1);
    tkr_inject_wheel(-1, 0.5f);
    tkr_frame();
    assert_vec2(tkr_get_cursor(), 20, 30);
    assert_vec2(tkr_get_cursor_motion(), 10, 20);
    assert_vec2(tkr_get_drag(TKR_BUTTON_LEFT), 3, -4);
    assert_vec2(tkr_get_drag(TKR_BUTTON_RIGHT), 0, 0);
    assert_vec2(tkr_get_wheel(), -1, 1.5f);
    tkr_frame();
    assert_vec2(tkr_get_cursor(), 20, 30);
    assert_vec2(tkr_get_cursor_motion(), 0, 0);
    assert_vec2(tkr_get_drag(TKR_BUTTON_LEFT), 0, 0);
    assert_vec2(tkr_get_wheel(), 0, 0);
}

START_TEST(closing_forgets_the_input) {
    tkr_inject_key(TKR_KEY_A, true);
    tkr_frame();
    reopen((tkr_config){0});
    tkr_frame();
    assert_key(TKR_KEY_A, "---");
}

START_TEST(bad_input_is_reported) {
    ck_assert(!tkr_key_held('w'));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_key_held", "TKR_KEY_W");
    tkr_inject_key(9999, true);
    expect_error(TKR_CODE_BAD_ARGUMENT, "9999");
    tkr_inject_key(-1, true); // GLFW_KEY_UNKNOWN
    ck_assert(!tkr_button_held(-1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "TKR_BUTTON_");
    tkr_inject_cursor(NAN, 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_inject_cursor");
    tkr_frame();
    assert_vec2(tkr_get_cursor(), 0, 0);
}

START_TEST(a_claimed_drag_never_reaches_the_game) {
    tkr_inject_cursor(1, 1);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_inject_cursor(5, 5);
    tkr_inject_wheel(0, 1);
    tkr_inject_key(TKR_KEY_A, true);
    tkr_frame();
    tkr_claim_mouse();
    assert_button(TKR_BUTTON_LEFT, "---");
    assert_vec2(tkr_get_drag(TKR_BUTTON_LEFT), 0, 0);
    assert_vec2(tkr_get_wheel(), 0, 0);
    assert_key(TKR_KEY_A, "HP-");

    ck_assert(tkr_peek_button(TKR_BUTTON_LEFT) && tkr_peek_key(TKR_KEY_A));

    tkr_inject_cursor(9, 9); // off the panel, with the button still down
    tkr_frame();
    assert_button(TKR_BUTTON_LEFT, "---");
    assert_vec2(tkr_get_drag(TKR_BUTTON_LEFT), 0, 0);
    tkr_inject_button(TKR_BUTTON_LEFT, false);
    tkr_frame();
    assert_button(TKR_BUTTON_LEFT, "---");
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_frame();
    assert_button(TKR_BUTTON_LEFT, "HP-");
}

START_TEST(a_claim_releases_what_the_game_held_once) {
    tkr_inject_key(TKR_KEY_A, true);
    tkr_frame();
    tkr_frame();
    tkr_claim_keyboard();
    assert_key(TKR_KEY_A, "--R");
    tkr_frame();
    tkr_claim_keyboard();
    assert_key(TKR_KEY_A, "---");
}

void add_input_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "input");
    tcase_add_test(tests, a_key_is_pressed_held_and_released);
    tcase_add_test(tests, a_tap_within_one_frame_counts);
    tcase_add_test(tests, a_drag_is_the_motion_while_the_button_is_down);
    tcase_add_test(tests, closing_forgets_the_input);
    tcase_add_test(tests, bad_input_is_reported);
    tcase_add_test(tests, a_claimed_drag_never_reaches_the_game);
    tcase_add_test(tests, a_claim_releases_what_the_game_held_once);
}
