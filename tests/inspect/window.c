// A real window, with the mouse and the keys of an X server.
#include "app/window/desktop.h"
#include "inspect/rig.h"

#include <tukor/extension.h>

#include <stdio.h>
#include <stdlib.h>

#define RUN_UNTIL(condition) REPEAT_UNTIL(run_frames(1), condition)

static void open_window(void) {
    ck_assert(tkr_open(&(tkr_config){.width = RIG_WIDTH, .height = RIG_HEIGHT}));
    build_rig();
    tkr_inspector_enable();
    xdotool("windowfocus --sync WINDOW");
    run_frames(4);
}

static void move_mouse(vec2s point) {
    char words[96];
    const int x = (int)point.x;
    const int y = (int)point.y;
    snprintf(words, sizeof words, "mousemove --window WINDOW %d %d", x, y);
    xdotool(words);
    RUN_UNTIL((int)tkr_get_cursor().x == x && (int)tkr_get_cursor().y == y);
}

static void set_button(bool is_down) {
    xdotool(is_down ? "mousedown 1" : "mouseup 1");
    RUN_UNTIL(tkr_peek_button(TKR_BUTTON_LEFT) == is_down);
}

static void click_with_mouse(vec2s point) {
    move_mouse(point);
    set_button(true);
    set_button(false);
    run_frames(4);
}

// Away from the middle, where the handles of a selected object start.
static unsigned long quad_color(void) {
    return shown_color(QUAD_X - 10, QUAD_Y + 10);
}

START_TEST(the_mouse_changes_a_uniform_and_the_picture_follows) {
    open_window();
    RUN_UNTIL(quad_color() == 0x000066);
    click_with_mouse((vec2s){{QUAD_X, QUAD_Y}});
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id);

    const vec2s gain = point_of("gain", 0.2F, 0.5F);
    move_mouse(gain);
    set_button(true);
    move_mouse((vec2s){{gain.x + 80, gain.y}});
    ck_assert(!tkr_button_held(TKR_BUTTON_LEFT));
    set_button(false);
    ck_assert_float_eq_tol(tkr_get_float(rig.material, "gain"), 0.8F, 1e-4F);
    RUN_UNTIL(quad_color() == 0x0000cc);

    click_with_mouse(point_of("baseColor", 0.1F, 0.5F));
    xdotool("type 0.25");
    run_frames(4);
    xdotool("key Return");
    RUN_UNTIL(quad_color() == 0x3300cc);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

// The panels read the keys once a frame, so a modifier must be held across frames.
static void press_keys(const char *words) {
    xdotool(words);
    run_frames(4);
}

START_TEST(a_text_box_takes_editing_keys_and_shortcuts) {
    open_window();
    click_with_mouse(point_of("find", 0.5F, 0.5F));
    press_keys("type qz");
    RUN_UNTIL(!is_shown("quad"));
    press_keys("key BackSpace");
    RUN_UNTIL(is_shown("quad"));
    press_keys("type zz");
    RUN_UNTIL(!is_shown("quad"));
    press_keys("keydown Control_L key a");
    press_keys("keyup Control_L");
    press_keys("key Delete");
    RUN_UNTIL(is_shown("quad"));
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(a_broken_save_shows_even_while_the_panels_are_hidden) {
    open_window();
    xdotool("key F1");
    RUN_UNTIL(!tkr_inspector_is_visible());
    write_text("a.frag", "#version 330 core\nvoid main() { oops; }\n");
    RUN_UNTIL(is_shown("a.frag:2:"));
    expect_error(TKR_CODE_SHADER_COMPILE);
    RUN_UNTIL(shown_color(12, RIG_HEIGHT - 14) != 0);
    write_text("a.frag", "#version 330 core\nout vec4 result;\n"
                         "void main() { result = vec4(0, 1, 0, 1); }\n");
    RUN_UNTIL(shown_color(QUAD_X, QUAD_Y) == 0x00ff00 && shown_color(12, RIG_HEIGHT - 14) == 0);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(it_starts_hidden_for_a_screenshot) {
    setenv("TUKOR_SCREENSHOT", "picture.png", true);
    open_window();
    ck_assert(!tkr_inspector_is_visible());
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(a_dense_monitor_doubles_the_panels) {
    set_desktop_dpi(192);
    open_window();
    set_desktop_dpi(96);
    click_with_mouse(glms_vec2_scale(point_of("quad", 0.5F, 0.5F), 2));
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id);
    ck_assert(shown_color(2 * 250, 2 * 12) != 0 && shown_color(2 * 270, 2 * 12) == 0);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "window");
    tcase_add_test(tests, the_mouse_changes_a_uniform_and_the_picture_follows);
    tcase_add_test(tests, a_text_box_takes_editing_keys_and_shortcuts);
    tcase_add_test(tests, a_broken_save_shows_even_while_the_panels_are_hidden);
    tcase_add_test(tests, it_starts_hidden_for_a_screenshot);
    tcase_add_test(tests, a_dense_monitor_doubles_the_panels);
}
