// TUKOR_INPUT, TUKOR_RECORD and TUKOR_SIZE.
#include "app/cases.h"

#include "base/array.h"

#include <tukor/tukor.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif
#include <unistd.h>

static void replay_file(const char *path) {
    setenv("TUKOR_INPUT", path, 1);
    reopen((tkr_config){0});
}

static void replay_text(const char *script) {
    write_text("input.txt", script);
    replay_file("input.txt");
}

static void assert_refused(void) {
    tkr_close();
    ck_assert(!tkr_open(&(tkr_config){.headless = true}));
    ck_assert_int_eq(tkr_close(), 1);
}

static void assert_size(int width, int height) {
    ck_assert_int_eq(tkr_get_screen_size().width, width);
    ck_assert_int_eq(tkr_get_screen_size().height, height);
}

static void assert_run_of_version_1(void) {
    assert_size(40, 30);
    ck_assert_float_eq(tkr_get_pixel_ratio(), 2);
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_W), "Z");
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_SEMICOLON), "É");
    tkr_inject_wheel(5, 5); // a recording has all the input already
    tkr_set_window_size(7, 7);

    ck_assert(tkr_frame() && tkr_key_pressed(TKR_KEY_D) && tkr_get_wheel().x == 0);
    assert_vec2(tkr_get_cursor(), 10, 8.5);
    ck_assert(tkr_frame() && tkr_get_time_step() == 0.02f && tkr_get_pinch() == 2);
    ck_assert_double_eq_tol(tkr_get_stats().last_frame_ms, 20, 1e-9);
    assert_vec2(tkr_get_drag(TKR_BUTTON_LEFT), 4, -2.5);
    assert_vec2(tkr_get_wheel(), 0, -1);
    ck_assert_str_eq(tkr_get_typed_text(), "ő \"#\\");
    ck_assert(tkr_gamepad_is_connected(1) && tkr_gamepad_pressed(0, TKR_GAMEPAD_A));
    ck_assert_float_eq(tkr_gamepad_get_axis(0, TKR_GAMEPAD_LEFT_X), -1);

    ck_assert(tkr_frame() && tkr_is_fullscreen() && !tkr_gamepad_is_connected(1));
    ck_assert(tkr_key_released(TKR_KEY_D) && tkr_key_held((tkr_key)161));
    assert_vec2(tkr_get_cursor_motion(), 0, 0);
    assert_size(20, 10);
    assert_png_size("second frame.png", 40, 30);
    ck_assert(tkr_frame() && !tkr_frame());
    ck_assert_double_eq_tol(tkr_get_time(), 0.06, 1e-9);
}

START_TEST(the_kept_script_and_a_recording_of_its_replay_give_the_same_run) {
    setenv("TUKOR_RECORD", "again.txt", 1);
    replay_file(getenv("KEPT_SCRIPT"));
    assert_run_of_version_1();
    unsetenv("TUKOR_RECORD");
    ck_assert_int_eq(remove("second frame.png"), 0);
    replay_file("again.txt");
    assert_run_of_version_1();
}

START_TEST(a_script_reads_the_same_however_it_was_saved) {
    static const char utf16[] = "\xFF\xFE"
                                "2\0 \0k\0e\0y\0 \0D\0 \0d\0o\0w\0n\0\r\0\n\0";
    static const char *const scripts[] = {
        "\xEF\xBB\xBF# walk\r\n\r\n2 key D down\r\n",
        "\t2\tKEY\td\tDown# walk",
        "3 key D up\r2\xC2\xA0key TKR_KEY_D  down \r",
    };
    for (size_t i = 0; i <= COUNT_OF(scripts); i++) {
        if (i < COUNT_OF(scripts))
            write_text("input.txt", scripts[i]);
        else
            write_bytes("input.txt", utf16, sizeof utf16 - 1);
        replay_file("input.txt");
        tkr_inject_key(TKR_KEY_A, true);
        ck_assert(tkr_frame() && !tkr_key_held(TKR_KEY_D) && tkr_key_held(TKR_KEY_A));
        ck_assert(tkr_frame() && tkr_key_pressed(TKR_KEY_D));
    }
}

START_TEST(every_bad_line_is_reported_with_its_number) {
    static const char *const lines[][2] = {
        {"1 key Escap down", "did you mean ESCAPE"},
        {"1 kye D down", "not an event"},
        {"key D down", "the frame should be here"},
        {"0 key D down", "counted from 1"},
        {"-1 key D down", "must be from 0"},
        {"1.5 key D down", "whole number"},
        {"1 key D", "ends where down or up"},
        {"1 key D down now", "\"now\" is one word too many"},
        {"1 button 1 down", "left, right or middle"},
        {"1 cursor 1,5 2", "decimal comma"},
        {"1 cursor 1e999 2", "x must be from"},
        {"1 text \"open", "never closed"},
        {"1 text two words", "10 text \"two words\""},
        {"1 gamepad 4 A down", "from 0 to 3"},
        {"1 gamepad 0 LEFT_TRIGGER -1", "from 0 to 1"},
        {"1 size 0 10", "the width"},
        {"1 step 0", "the step"},
        {"1 screenshot ../a.png", "no folder"},
        {"0 version 2", "newer Tukor"},
    };
    FILE *file = fopen("bad.txt", "w");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        fprintf(file, "# a comment\n%s\n", lines[i][0]);
    fclose(file);
    setenv("TUKOR_INPUT", "bad.txt", 1);
    assert_refused();
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        ck_assert_int_eq(expect_error(TKR_CODE_BAD_ENVIRONMENT, "bad.txt", lines[i][1])->line,
                         2 * i + 2);
}

START_TEST(files_that_cannot_be_used_are_named) {
    setenv("TUKOR_INPUT", "input.txt", 1);
    assert_refused();
    expect_error(TKR_CODE_MISSING_FILE, "TUKOR_INPUT", "input.txt");
    write_text("input.txt", "1 end\n");
    setenv("TUKOR_RECORD", "./input.txt", 1);
    assert_refused();
    expect_error(TKR_CODE_BAD_ENVIRONMENT, "would overwrite");
    setenv("TUKOR_RECORD", "nowhere/out.txt", 1);
    assert_refused();
    expect_error(TKR_CODE_FILE_ACCESS, "nowhere/out.txt");
}

START_TEST(pictures_are_saved_beside_the_screenshot) {
    ck_assert_int_eq(mkdir("out", 0700), 0);
    setenv("TUKOR_SCREENSHOT", "out/last.png", 1);
    setenv("TUKOR_FRAMES", "3", 1); // wins over the script's end
    replay_text("3 screenshot c.png\n1 screenshot a.png\n2 end\n9 screenshot late.png\n");
    while (tkr_frame()) {
        tkr_show_loading_screen();
        paint(0, 0, 4, (float)tkr_get_frame_count() / 255, 0, 0);
    }
    assert_png_pixel("out/a.png", 1, 1, (struct pixel){1, 0, 0, 255});
    assert_png_pixel("out/c.png", 1, 1, (struct pixel){3, 0, 0, 255});
    assert_png_pixel("out/last.png", 1, 1, (struct pixel){3, 0, 0, 255});
    expect_note(TKR_CODE_LIMIT, "late.png", "ended at frame 3");
}

START_TEST(size_overrides_the_program_and_the_start_of_a_script) {
    setenv("TUKOR_SIZE", "24x16", 1);
    replay_text("0 size 50 50\n2 size 8 9\n");
    tkr_set_window_size(30, 30);
    tkr_frame();
    assert_size(24, 16);
    tkr_frame();
    assert_size(8, 9);
    static const char *const wrong[] = {"800",  "800x",  "x600",  "0x1",
                                        "-8x6", "8x6x4", "8 x 6", "99999999999x1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        setenv("TUKOR_SIZE", wrong[i], 1);
        assert_refused();
        expect_error(TKR_CODE_BAD_ENVIRONMENT, "TUKOR_SIZE", wrong[i], "800x600");
    }
}

START_TEST(the_guard_against_endless_runs_waits_for_the_script) {
    write_text("input.txt", "700 key D down\n");
    setenv("TUKOR_INPUT", "input.txt", 1);
    setenv("TUKOR_HEADLESS", "1", 1);
    ck_assert(tkr_open(&(tkr_config){.width = 4, .height = 4}));
    while (tkr_frame())
        continue;
    ck_assert(tkr_key_pressed(TKR_KEY_D));
    expect_note(TKR_CODE_LIMIT, "700 frames");
    ck_assert_int_eq(tkr_close(), 0);
}

#ifndef _WIN32
START_TEST(a_recording_leads_up_to_a_crash) {
    const pid_t child = fork();
    if (child == 0) {
        setenv("TUKOR_RECORD", "crash.txt", 1);
        tkr_open(&(tkr_config){.headless = true, .width = 8, .height = 8});
        tkr_frame();
        tkr_inject_cursor(0.1f, 1e-7f);
        tkr_frame();
        raise(SIGKILL);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    replay_file("crash.txt");
    ck_assert(tkr_frame() && tkr_get_cursor().x == 0 && tkr_frame());
    ck_assert(tkr_get_cursor().x == 0.1f && tkr_get_cursor().y == 1e-7f);
    ck_assert_int_eq(tkr_close(), 0);
}
#endif

START_TEST(a_replay_and_a_recording_survive_each_failed_allocation) {
    write_text("input.txt", "1 text abc\n1 screenshot a.png\n1 end\n");
    setenv("TUKOR_INPUT", "input.txt", 1);
    setenv("TUKOR_RECORD", "out.txt", 1);
    tkr_close();
    for (size_t failing = 1, failures = 0; failing == failures + 1; failing++) {
        const size_t before = tkr__memory_probe.failures;
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        tkr_open(&(tkr_config){.headless = true, .width = 4, .height = 4});
        while (tkr_frame())
            continue;
        const int status = tkr_close();
        ck_assert_int_eq(status, tkr__memory_probe.failures > before);
        ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
        failures += (size_t)status;
        discard_messages();
    }
}

void add_replay_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "replay");
    tcase_add_test(tests, the_kept_script_and_a_recording_of_its_replay_give_the_same_run);
    tcase_add_test(tests, a_script_reads_the_same_however_it_was_saved);
    tcase_add_test(tests, every_bad_line_is_reported_with_its_number);
    tcase_add_test(tests, files_that_cannot_be_used_are_named);
    tcase_add_test(tests, pictures_are_saved_beside_the_screenshot);
    tcase_add_test(tests, size_overrides_the_program_and_the_start_of_a_script);
    tcase_add_test(tests, a_replay_and_a_recording_survive_each_failed_allocation);

    TCase *runs = add_case(suite, "replayed runs");
    tcase_add_test(runs, the_guard_against_endless_runs_waits_for_the_script);
#ifndef _WIN32
    tcase_add_test(runs, a_recording_leads_up_to_a_crash);
#endif
}
