// The TUKOR_ variables.
#include "app/cases.h"

#include "app/settings.h"
#include "base/array.h"
#include "base/state.h"

#include <stdlib.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif
#include <unistd.h>

static const struct pixel red = {255, 0, 0, 255};
static const struct pixel black = {0, 0, 0, 255};

static void open_with(const char *name, const char *value) {
    setenv(name, value, 1);
    reopen((tkr_config){0});
}

static int run_all_frames(void) {
    int count = 0;
    while (tkr_frame())
        count++;
    return count;
}

START_TEST(frames_limits_the_run) {
    open_with("TUKOR_FRAMES", "3");
    ck_assert_int_eq(run_all_frames(), 3);
    ck_assert_double_eq(tkr_get_time(), 2 / 60.0);
    open_with("TUKOR_FRAMES", "0");
    ck_assert_int_eq(run_all_frames(), 0);
    ck_assert_uint_eq(message_count(), 0);
}

START_TEST(a_program_made_headless_still_ends) {
    setenv("TUKOR_HEADLESS", "1", 1);
    setenv("TUKOR_FRAMES", "", 1);
    ck_assert(tkr_open(&(tkr_config){.width = 8, .height = 8}));
    ck_assert_int_eq(run_all_frames(), 600);
    expect_note(TKR_CODE_LIMIT, "TUKOR_FRAMES");
    ck_assert_int_eq(tkr_close(), 0);
}

START_TEST(null_opens_with_the_defaults) {
    setenv("TUKOR_HEADLESS", "1", 1);
    ck_assert(tkr_open(NULL));
    ck_assert_int_eq(tkr_get_screen_size().width, 960);
    ck_assert_int_eq(tkr_get_screen_size().height, 540);
}

static void warn(void) {
    tkr_report(TKR_WARNING, TKR_CODE_APPLICATION, "careful");
    expect_warning(TKR_CODE_APPLICATION);
}

START_TEST(strict_counts_warnings_even_while_closing) {
    open_with("TUKOR_STRICT", "0");
    warn();
    ck_assert_int_eq(tkr_close(), 0);
    open_with("TUKOR_STRICT", "1");
    AT_CLOSE(warn);
    ck_assert_int_eq(tkr_close(), 1);
    open_with("TUKOR_STRICT", "1");
    ck_assert_int_eq(tkr_close(), 0);
}

START_TEST(flags_reach_the_layers_below) {
    open_with("TUKOR_INSTANCING", "");
    ck_assert(tkr__state.instancing && !tkr__state.row_vectors && !tkr__settings.reload);
    setenv("TUKOR_INSTANCING", "0", 1);
    reopen((tkr_config){.row_vectors = true, .reload = TKR_TOGGLE_ON});
    ck_assert(!tkr__state.instancing && tkr__state.row_vectors && tkr__settings.reload);
    open_with("TUKOR_RELOAD", "1");
    ck_assert(tkr__settings.reload);
    setenv("TUKOR_RELOAD", "0", 1);
    reopen((tkr_config){.reload = TKR_TOGGLE_ON});
    ck_assert(!tkr__settings.reload);
}

#ifndef _WIN32 // Wine has no OpenGL ES
START_TEST(gl_chooses_the_kind_of_context) {
    open_with("TUKOR_GL", "es");
    ck_assert(tkr_gl_is_es());
    open_with("TUKOR_GL", "desktop");
    ck_assert(!tkr_gl_is_es());
}

START_TEST(es_stands_in_for_an_old_desktop_driver) {
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    open_with("TUKOR_GL", "");
    if (!strstr((const char *)glGetString(GL_VERSION), "Mesa"))
        return; // no other driver can be made to look old
    ck_assert(tkr_gl_is_es());
    tkr_close();
    setenv("TUKOR_GL", "desktop", 1);
    unsetenv("DISPLAY");
    ck_assert(!tkr_open(&(tkr_config){.headless = true}));
    expect_error(TKR_CODE_NO_CONTEXT, "OpenGL 3.3 (which TUKOR_GL asks for)");
}
#endif

static const char *const bad_values[][2] = {
    {"TUKOR_HEADLESS", "yes"},   {"TUKOR_STRICT", "2"},
    {"TUKOR_INSTANCING", "off"}, {"TUKOR_RELOAD", "10"},
    {"TUKOR_GL", "vulkan"},      {"TUKOR_FRAMES", "-1"},
    {"TUKOR_FRAMES", "1.5"},     {"TUKOR_FRAMES", "99999999999999999999999"},
};

START_TEST(a_bad_value_stops_the_run) {
    setenv(bad_values[_i][0], bad_values[_i][1], 1);
    ck_assert(!tkr_open(&(tkr_config){.headless = true}));
    expect_error(TKR_CODE_BAD_ENVIRONMENT, bad_values[_i][0], bad_values[_i][1], "set it to");
    ck_assert_int_eq(tkr_close(), 1);
}

// ---- Screenshots. Each frame marks the top row at its own number.

static void mark_frame(void) {
    paint((int)tkr_get_frame_count(), 0, 1, 1, 0, 0);
}

static void assert_screenshot_shows_frame(int frame) {
    assert_png_size("shot.png", SCREEN_SIZE, SCREEN_SIZE);
    assert_png_pixel("shot.png", frame, 0, red);
    assert_png_pixel("shot.png", frame + 1, 0, black);
}

START_TEST(the_screenshot_is_of_the_last_frame_and_opaque) {
    setenv("TUKOR_FRAMES", "5", 1);
    open_with("TUKOR_SCREENSHOT", "shot.png");
    tkr_set_clear_color(0, 0, 0, 0);
    glPixelStorei(GL_PACK_ROW_LENGTH, 500);
    while (tkr_frame())
        mark_frame();
    assert_screenshot_shows_frame(5);
}

START_TEST(closing_saves_an_unfinished_frame) {
    open_with("TUKOR_SCREENSHOT", "shot.png");
    mark_frame();
    for (int frame = 0; frame < _i && tkr_frame(); frame++)
        mark_frame();
    ck_assert_int_eq(tkr_close(), 0);
    assert_screenshot_shows_frame(_i);
}

START_TEST(a_frame_left_before_drawing_does_not_count) {
    open_with("TUKOR_SCREENSHOT", "shot.png");
    while (tkr_frame() && tkr_get_frame_count() < 4)
        mark_frame();
    ck_assert_int_eq(tkr_close(), 0);
    assert_screenshot_shows_frame(3);
}

#ifndef _WIN32
START_TEST(a_program_that_never_closes_gets_its_screenshot) {
    const pid_t child = fork();
    if (child == 0) {
        setenv("TUKOR_SCREENSHOT", "shot.png", 1);
        reopen((tkr_config){.samples = 4 * _i});
        tkr_frame();
        mark_frame();
        exit(0);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    assert_screenshot_shows_frame(1);
}
#endif

START_TEST(a_screenshot_that_cannot_be_saved_fails_the_run) {
    open_with("TUKOR_SCREENSHOT", "nowhere/shot.png");
    ck_assert_int_eq(tkr_close(), 1);
    expect_error(TKR_CODE_FILE_ACCESS, "nowhere/shot.png");
}

START_TEST(running_out_of_memory_gives_one_message) {
    setenv("TUKOR_SCREENSHOT", "shot.png", 1);
    for (size_t attempt = 1;; attempt++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + attempt;
        tkr_open(&(tkr_config){.headless = true, .width = 4, .height = 4});
        tkr_frame();
        const int status = tkr_close();
        ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
        if (tkr__memory_probe.attempts < tkr__memory_probe.fail_at)
            break;
        ck_assert_int_eq(status, 1);
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        expect_silence();
    }
}

void add_environment_tests(Suite *suite) {
    TCase *tests = add_case(suite, "environment");
    tcase_add_test(tests, frames_limits_the_run);
    tcase_add_test(tests, a_program_made_headless_still_ends);
    tcase_add_test(tests, null_opens_with_the_defaults);
    tcase_add_test(tests, strict_counts_warnings_even_while_closing);
    tcase_add_test(tests, flags_reach_the_layers_below);
#ifndef _WIN32
    tcase_add_test(tests, gl_chooses_the_kind_of_context);
    tcase_add_test(tests, es_stands_in_for_an_old_desktop_driver);
#endif
    tcase_add_loop_test(tests, a_bad_value_stops_the_run, 0, COUNT_OF(bad_values));
    tcase_add_test(tests, the_screenshot_is_of_the_last_frame_and_opaque);
    tcase_add_loop_test(tests, closing_saves_an_unfinished_frame, 0, 2);
    tcase_add_test(tests, a_frame_left_before_drawing_does_not_count);
#ifndef _WIN32
    tcase_add_loop_test(tests, a_program_that_never_closes_gets_its_screenshot, 0, 2);
#endif
    tcase_add_test(tests, a_screenshot_that_cannot_be_saved_fails_the_run);
    tcase_add_test(tests, running_out_of_memory_gives_one_message);
}
