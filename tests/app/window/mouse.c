// Lessons, unchanged, in a real window under real mouse events; and text on a dense monitor.
#include "app/window/desktop.h"

#include <tukor/tukor.h>

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

enum {
    BACKGROUND = 0x171c29,
    X_BEAD = 0xff3333,
    Y_BEAD = 0x33ff33,
    Z_BEAD = 0x3333ff,
};

// The window is made 360 by 180, so a pixel of dragging is one degree.
static pid_t start_lesson(const char *variable) {
    char *program = getenv(variable);
    ck_assert_ptr_nonnull(program);
    setenv("TUKOR_STRICT", "1", 1);
    // GLFW unloads the driver, whose memory then looks leaked. The headless tests look for leaks.
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    unsetenv("TUKOR_FRAMES");
    unsetenv("TUKOR_HEADLESS");
    pid_t child = 0;
    ck_assert_int_eq(posix_spawn(&child, program, NULL, NULL, (char *[]){program, NULL}, environ),
                     0);
    WAIT_UNTIL(watch_other_program());
    xdotool("windowsize --sync WINDOW 360 180");
    return child;
}

static void close_lesson(pid_t child) {
    click_close_button();
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

// A bead is 2 from the middle and 0.1 in radius, and the focal length is 90 / tan 20 = 247 pixels.
START_TEST(the_orbit_lesson_turns_zooms_and_pans) {
    const pid_t child = start_lesson("LESSON_ORBIT");
    // From a yaw of 30 and a pitch of 20, the y bead is 1.88 up and 5.82 ahead.
    WAIT_UNTIL(shown_color(180, 10) == Y_BEAD);

    xdotool("mousemove --window WINDOW 200 100 mousedown 1 mousemove --window WINDOW 140 80 "
            "mouseup 1");
    // Just above the grid, which is now seen edge-on.
    WAIT_UNTIL(shown_color(180, 87) == X_BEAD && shown_color(104, 87) == Z_BEAD);

    // Far past the pole, and out of the window. Then z is still to the left, and x below.
    xdotool("mousedown 1 mousemove --window WINDOW 140 400 mouseup 1");
    WAIT_UNTIL(shown_color(180, 90) == Y_BEAD && shown_color(104, 90) == Z_BEAD);

    // Three notches take the distance from 6.5 to 4.74, and the z bead from 76 to 104 pixels out.
    xdotool("mousemove --window WINDOW 200 100 click --repeat 3 --delay 20 4");
    WAIT_UNTIL(shown_color(76, 90) == Z_BEAD);

    xdotool("mousedown 3 mousemove --window WINDOW 230 120 mouseup 3");
    WAIT_UNTIL(shown_color(106, 110) == Z_BEAD);
    close_lesson(child);
}

// The floor is a dull blue, and the cube that is added next is pink.
static bool shows_cube(int x, int y) {
    const unsigned long color = shown_color(x, y);
    return color >> 16 > (color >> 8 & 0xff) + 30;
}

START_TEST(the_picking_lesson_adds_and_drags_a_cube) {
    const pid_t child = start_lesson("LESSON_PICKING");
    WAIT_UNTIL(shown_color(350, 170) == BACKGROUND && shown_color(180, 120) != BACKGROUND);
    ck_assert(!shows_cube(170, 114) && !shows_cube(190, 134));
    xdotool("mousemove --window WINDOW 170 120 mousedown 1");
    WAIT_UNTIL(shows_cube(170, 114));
    xdotool("mousemove --window WINDOW 190 140");
    WAIT_UNTIL(shows_cube(190, 134) && !shows_cube(163, 108));
    xdotool("mouseup 1");
    close_lesson(child);
}

// The same "L" as at a size of 57 and a ratio of 1: a stem with an edge no wider than a pixel.
START_TEST(text_is_larger_and_as_sharp_on_a_dense_monitor) {
    unsetenv("TUKOR_HEADLESS");
    set_desktop_dpi(192);
    ck_assert(tkr_open(&(tkr_config){.width = 64, .height = 64}));
    FRAMES_UNTIL(tkr_get_pixel_ratio() == 2 && tkr_get_screen_size().width == 128);
    tkr_text_draw(10, 0, &(tkr_text_style){.size = 28.5f}, "L");
    uint8_t row[10][4];
    tkr_read_pixels(20, 30, 10, 1, row[0]);
    set_desktop_dpi(96);
    ck_assert(row[2][0] == 0 && row[4][0] == 255 && row[7][0] == 255 && row[9][0] == 0);
    ck_assert_int_eq(tkr_close(), 0);
}

// The "A" is a block from 0.1 to 0.5 of the size, and the text is centred in the area.
START_TEST(a_button_is_under_the_cursor_and_sharp_on_a_dense_monitor) {
    unsetenv("TUKOR_HEADLESS");
    set_desktop_dpi(192);
    ck_assert(tkr_open(&(tkr_config){.width = 64, .height = 64}));
    FRAMES_UNTIL(tkr_get_pixel_ratio() == 2 && tkr_get_screen_size().width == 128);
    const tkr_area button = {4, 4, 20, 20, TKR_ANCHOR_BOTTOM_RIGHT};
    const tkr_text_style style = {.font = tkr_font_load(TEST_CASES "fonts/blocks.ttf"),
                                  .size = 5,
                                  .anchor = TKR_ANCHOR_CENTER};
    tkr_inject_cursor(80, 119);
    tkr_frame();
    ck_assert(tkr_overlay_has_cursor(button));
    ck_assert(glms_vec2_eqv(tkr_overlay_get_cursor(), (vec2s){{40, 59.5F}}));
    tkr_overlay_draw_rect(button, (vec4s){{0, 0, 1, 1}});
    tkr_overlay_draw_text(button, &style, "A");
    uint8_t row[24][4];
    tkr_read_pixels(79, 100, 24, 1, row[0]);
    set_desktop_dpi(96);
    ck_assert(row[0][2] == 0 && row[1][2] == 255);
    ck_assert(row[18][0] == 0 && row[19][0] == 255 && row[22][0] == 255 && row[23][0] == 0);
    ck_assert_int_eq(tkr_close(), 0);
}

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "lessons");
    tcase_add_test(tests, the_orbit_lesson_turns_zooms_and_pans);
    tcase_add_test(tests, the_picking_lesson_adds_and_drags_a_cube);
    tcase_add_test(tests, text_is_larger_and_as_sharp_on_a_dense_monitor);
    tcase_add_test(tests, a_button_is_under_the_cursor_and_sharp_on_a_dense_monitor);
}
