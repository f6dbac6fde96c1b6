// A real window, with real keys and clicks.
#include "app/window/desktop.h"

#include "app/settings.h"

#include <tukor/extension.h>
#include <tukor/input.h>
#include <tukor/stats.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static void open_window(void) {
    ck_assert(tkr_open(&(tkr_config){.title = "Tükör", .width = 200, .height = 100}));
}

static void set_up(void) {
    unsetenv("TUKOR_HEADLESS");
    set_desktop_dpi(96);
}

static void tear_down(void) {
    if (tkr_is_open())
        assert_no_gl_error();
    tkr_close();
}

START_TEST(a_window_shows_its_frames_and_can_be_opened_again) {
    for (int round = 0; round < 2; round++) {
        setenv("TUKOR_GL", round ? "es" : "desktop", 1);
        open_window();
        ck_assert_int_eq(tkr_gl_is_es(), round);
        ck_assert(tkr__settings.reload);
        assert_pixel(199, 99, 0, 0, 0, 255);
        tkr_set_clear_color(1, 0, 1, 1);
        FRAMES_UNTIL(shown_color(199, 99) == 0xff00ff);
        ck_assert(window_title_is("Tükör"));
        tkr_set_window_title("色");
        FRAMES_UNTIL(window_title_is("色"));
        ck_assert_int_eq(tkr_close(), 0);
    }
}

START_TEST(real_input_arrives) {
    open_window();
    xdotool("mousemove --window WINDOW 20 10 windowfocus WINDOW keydown w");
    FRAMES_UNTIL(tkr_key_held(TKR_KEY_W));
    assert_vec2(tkr_get_cursor(), 20, 10);
    xdotool("keyup w key F5");
    FRAMES_UNTIL(tkr_key_pressed(TKR_KEY_F5));
    ck_assert(!tkr_key_held(TKR_KEY_W));

    xdotool("mousedown 3 mousemove --window WINDOW 250 40 mouseup 3");
    FRAMES_UNTIL(tkr_button_released(TKR_BUTTON_RIGHT));
    assert_vec2(tkr_get_drag(TKR_BUTTON_RIGHT), 230, 30);

    xdotool("mousemove --window WINDOW 20 10 click 4");
    FRAMES_UNTIL(tkr_get_wheel().y != 0);
    assert_vec2(tkr_get_wheel(), 0, 1);
}

START_TEST(a_captured_cursor_moves_without_bounds) {
    open_window();
    xdotool("mousemove --window WINDOW 100 50 windowfocus WINDOW");
    FRAMES_UNTIL(tkr_get_cursor().x == 100);
    tkr_set_cursor_captured(true);
    for (int push = 0; push < 5; push++) {
        ck_assert(tkr_frame());
        xdotool("mousemove_relative 60 0");
        FRAMES_UNTIL(tkr_get_cursor_motion().x != 0);
        assert_vec2(tkr_get_cursor_motion(), 60, 0);
    }
}

START_TEST(the_screen_follows_the_window) {
    open_window();
    tkr_set_clear_color(0, 1, 0, 1);
    xdotool("windowsize WINDOW 300 250");
    FRAMES_UNTIL(tkr_get_screen_size().width == 300);
    ck_assert_int_eq(tkr_get_screen_size().height, 250);
    assert_pixel(299, 0, 0, 255, 0, 255);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    ck_assert_int_eq(viewport[2], 300);
    FRAMES_UNTIL(shown_color(299, 249) == 0x00ff00);
    tkr_set_window_size(50, 60);
    FRAMES_UNTIL(tkr_get_screen_size().height == 60);
}

START_TEST(a_dense_monitor_gets_more_pixels) {
    set_desktop_dpi(192);
    open_window();
    ck_assert_float_eq(tkr_get_pixel_ratio(), 2);
    ck_assert_int_eq(tkr_get_screen_size().width, 400);
    xdotool("mousemove --window WINDOW 390 190");
    FRAMES_UNTIL(tkr_get_cursor().x == 390);
    tkr_set_window_size(100, 100);
    FRAMES_UNTIL(tkr_get_screen_size().width == 200);
}

static atomic_bool was_restored;

static void *restore_later(void *unused) {
    pause_milliseconds(300);
    was_restored = true;
    set_minimised(false);
    return unused;
}

START_TEST(a_minimised_window_waits_and_the_clock_skips_the_wait) {
    open_window();
    ck_assert(tkr_frame());
    ck_assert_double_eq(tkr_get_stats().last_frame_ms, 0);
    set_minimised(true);
    pthread_t user;
    ck_assert_int_eq(pthread_create(&user, NULL, restore_later, NULL), 0);
    ck_assert(tkr_frame());
    ck_assert(was_restored);
    ck_assert_int_eq(pthread_join(user, NULL), 0);
    ck_assert_int_eq(tkr_get_screen_size().width, 200);
    ck_assert_float_eq(tkr_get_time_step(), 0.25f);
    ck_assert_double_eq(tkr_get_time(), 0.25);
    ck_assert_double_gt(tkr_get_stats().last_frame_ms, 250);
}

START_TEST(closing_the_window_ends_the_loop_with_a_screenshot) {
    setenv("TUKOR_SCREENSHOT", "shot.png", 1);
    open_window();
    click_close_button();
    do
        paint(0, 0, 5, 0, 0, 1);
    while (tkr_frame());
    assert_png_size("shot.png", 200, 100);
    assert_png_pixel("shot.png", 2, 2, (struct pixel){0, 0, 255, 255});
}

START_TEST(a_run_of_so_many_frames_has_fixed_steps_and_never_waits) {
    setenv("TUKOR_FRAMES", "4", 1);
    open_window();
    set_minimised(true);
    while (tkr_frame())
        ck_assert_float_eq(tkr_get_time_step(), 1.0f / 60);
    ck_assert_uint_eq(tkr_get_frame_count(), 4);
}

START_TEST(a_hidden_window_stands_in_for_egl) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent", 1); // leaves libEGL with no driver
    setenv("TUKOR_GL", "desktop", 1);
    reopen((tkr_config){.width = 2000});
    ck_assert_ptr_null(tkr_get_glfw_window());
    tkr_set_clear_color(1, 1, 0, 1);
    ck_assert(tkr_frame());
    assert_pixel(1999, 63, 255, 255, 0, 255);
}

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "window");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_window_shows_its_frames_and_can_be_opened_again);
    tcase_add_test(tests, real_input_arrives);
    tcase_add_test(tests, a_captured_cursor_moves_without_bounds);
    tcase_add_test(tests, the_screen_follows_the_window);
    tcase_add_test(tests, a_dense_monitor_gets_more_pixels);
    tcase_add_test(tests, a_minimised_window_waits_and_the_clock_skips_the_wait);
    tcase_add_test(tests, closing_the_window_ends_the_loop_with_a_screenshot);
    tcase_add_test(tests, a_run_of_so_many_frames_has_fixed_steps_and_never_waits);
    tcase_add_test(tests, a_hidden_window_stands_in_for_egl);
    add_attached_tests(suite);
    add_recording_tests(suite);
}
