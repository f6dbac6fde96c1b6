// The example that EXAMPLE names, unchanged, in a real window.
#include "app/window/desktop.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

static pid_t start_example(const char *screenshot) {
    char *program = getenv("EXAMPLE");
    ck_assert_ptr_nonnull(program);
    setenv("TUKOR_STRICT", "1", 1);
    setenv("TUKOR_SCREENSHOT", screenshot, 1);
    // GLFW unloads the driver, whose memory then looks leaked. The headless tests look for leaks.
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    pid_t child = 0;
    ck_assert_int_eq(posix_spawn(&child, program, NULL, NULL, (char *[]){program, NULL}, environ),
                     0);
    return child;
}

static void assert_it_succeeds(pid_t child) {
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

START_TEST(it_draws_the_same_in_a_window_as_headless) {
    setenv("TUKOR_FRAMES", "3", 1);
    setenv("TUKOR_HEADLESS", "0", 1);
    assert_it_succeeds(start_example("window.png"));
    setenv("TUKOR_HEADLESS", "1", 1);
    assert_it_succeeds(start_example("headless.png"));
    assert_pngs_alike("window.png", "headless.png");
}

// The subject is in the middle, and the corners show the background.
static bool shows_subject(int width, int height) {
    const unsigned long middle = shown_color(width / 2, height / 2);
    return middle != 0 && middle != shown_color(0, 0) && middle != shown_color(width - 1, 0);
}

START_TEST(it_follows_its_window_until_that_is_closed) {
    unsetenv("TUKOR_FRAMES");
    unsetenv("TUKOR_HEADLESS");
    const pid_t child = start_example("last.png");
    WAIT_UNTIL(watch_other_program());
    xdotool("windowsize --sync WINDOW 200 100");
    WAIT_UNTIL(shows_subject(200, 100));
    click_close_button();
    assert_it_succeeds(child);
    assert_png_size("last.png", 200, 100);
}

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "example");
    tcase_add_test(tests, it_draws_the_same_in_a_window_as_headless);
    tcase_add_test(tests, it_follows_its_window_until_that_is_closed);
}
