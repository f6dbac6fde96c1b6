// Recording a real window's input, and what else only a window has: layouts and full screen.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                    // RTLD_NEXT
#include "app/window/desktop.h"

#include "base/io/file.h"

#include <tukor/tukor.h>

#include <GLFW/glfw3.h>

#include <dlfcn.h>
#include <stdlib.h>

static void open_window(void) {
    unsetenv("TUKOR_HEADLESS");
    set_desktop_dpi(96);
    ck_assert(tkr_open(&(tkr_config){.width = 120, .height = 90}));
}

// A program whose picture depends on its keys, mouse, text, size and time steps.
static struct {
    tkr_scene scene;
    tkr_object cube;
    tkr_camera camera;
    tkr_orbit orbit;
    char text[64];
} game;

static void make_game(void) {
    const tkr_material material =
        tkr_material_new(tkr_program_load("tukor/unlit.vert", "tukor/solid.frag"));
    tkr_set(material, "solidColor", 1, 0.5f, 0);
    game.scene = tkr_scene_new();
    game.cube = tkr_object_new(game.scene, tkr_mesh_new(material, tkr_geometry_cube()));
    game.camera = tkr_camera_perspective(1, 0.1f, 100);
    game.orbit = (tkr_orbit){0};
    game.text[0] = '\0';
}

static bool play_frame(void) {
    if (!tkr_frame())
        return false;
    const float speed = tkr_key_held(TKR_KEY_LEFT) ? 9 : 1;
    tkr_object_rotate(game.cube, speed * tkr_get_time_step(), (vec3s){{1, 1, 0}});
    tkr_orbit_update(&game.orbit, game.camera);
    tkr_draw(game.scene, game.camera);
    strncat(game.text, tkr_get_typed_text(), sizeof game.text - strlen(game.text) - 1);
    tkr_text_printf(2, 2, NULL, "%s %.3f", game.text, tkr_get_stats().last_frame_ms);
    return true;
}

static void play_by_hand(void) {
    xdotool("mousemove --window WINDOW 20 10 windowfocus WINDOW keydown Left");
    REPEAT_UNTIL(play_frame(), tkr_key_held(TKR_KEY_LEFT));
    xdotool("mousedown 1 mousemove --window WINDOW 35 22 mouseup 1 click 4 keyup Left type Hi");
    REPEAT_UNTIL(play_frame(), strcmp(game.text, "Hi") == 0);
    xdotool("windowsize WINDOW 150 70");
    REPEAT_UNTIL(play_frame(),
                 tkr_get_screen_size().width == 150 && shown_color(75, 35) == 0xff8000);
    click_close_button();
    WAIT_UNTIL(!play_frame());
}

static void assert_same_bytes(const char *path, const char *other_path) {
    struct file file;
    struct file other;
    ck_assert(tkr__file_read(&file, path, "picture", FILE_SIZE_LIMIT));
    ck_assert(tkr__file_read(&other, other_path, "picture", FILE_SIZE_LIMIT));
    ck_assert(file.size == other.size && memcmp(file.bytes, other.bytes, file.size) == 0);
    tkr__file_free(&file);
    tkr__file_free(&other);
}

START_TEST(a_replay_gives_the_pixels_of_a_real_run) {
    setenv("TUKOR_RECORD", "input.txt", 1);
    setenv("TUKOR_SCREENSHOT", "real.png", 1);
    open_window();
    make_game();
    play_by_hand();
    ck_assert_int_eq(tkr_close(), 0);
    assert_png_size("real.png", 150, 70);

    unsetenv("TUKOR_RECORD");
    setenv("TUKOR_INPUT", "input.txt", 1);
    setenv("TUKOR_SCREENSHOT", "replay.png", 1);
    for (int is_headless = 0; is_headless < 2; is_headless++) {
        ck_assert(tkr_open(&(tkr_config){.headless = is_headless}));
        make_game();
        if (!is_headless) // the devices are shut out
            xdotool("mousemove --window WINDOW 50 50 windowfocus WINDOW click 5 key x");
        while (play_frame())
            continue;
        ck_assert_int_eq(tkr_close(), 0);
        assert_same_bytes("real.png", "replay.png");
        ck_assert_int_eq(remove("replay.png"), 0);
    }
}

START_TEST(a_forced_size_is_stretched_to_any_window) {
    setenv("TUKOR_SIZE", "40x20", 1);
    open_window();
    tkr_set_window_size(99, 99);
    xdotool("windowsize --sync WINDOW 160 40");
    REPEAT_UNTIL((tkr_frame(), paint(30, 10, 10, 0, 1, 0)), shown_color(150, 35) == 0x00ff00);
    ck_assert_uint_eq(shown_color(35, 15), 0);
    xdotool("mousemove --window WINDOW 120 30");
    FRAMES_UNTIL(tkr_get_cursor().x == 30 && tkr_get_cursor().y == 15);
    ck_assert(tkr_get_screen_size().width == 40 && tkr_get_screen_size().height == 20);
}

START_TEST(raw_gl_on_framebuffer_0_is_still_shown_while_recording) {
    setenv("TUKOR_RECORD", "input.txt", 1);
    open_window();
    REPEAT_UNTIL((tkr_frame(), glBindFramebuffer(GL_FRAMEBUFFER, 0), paint(0, 0, 10, 0, 0, 1)),
                 shown_color(5, 5) == 0x0000ff);
    expect_note(TKR_CODE_UNSUPPORTED, "framebuffer 0");
}

START_TEST(text_and_labels_follow_the_layout) {
    // NOLINTBEGIN(cert-env33-c): the commands are constants
    ck_assert_int_eq(system("setxkbmap hu"), 0);
    open_window();
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_Y), "Z");
    ck_assert_str_eq(tkr_key_get_label(TKR_KEY_LEFT_BRACKET), "Ő");
    xdotool("windowfocus WINDOW key 34"); // the place of the left bracket
    FRAMES_UNTIL(*tkr_get_typed_text());
    ck_assert_int_eq(system("setxkbmap us"), 0);
    // NOLINTEND(cert-env33-c)
    ck_assert_str_eq(tkr_get_typed_text(), "ő");
    ck_assert(tkr_key_pressed(TKR_KEY_LEFT_BRACKET));
}

START_TEST(full_screen_fills_the_monitor_and_gives_the_size_back) {
    open_window();
    tkr_set_fullscreen(true);
    FRAMES_UNTIL(tkr_is_fullscreen() && tkr_get_screen_size().width == 1280);
    ck_assert_int_eq(tkr_get_screen_size().height, 1024);
    tkr_set_fullscreen(false);
    FRAMES_UNTIL(!tkr_is_fullscreen() && tkr_get_screen_size().width == 120);
    ck_assert_int_eq(tkr_get_screen_size().height, 90);
}

// Mesa refuses both kinds of context in the same words. So this stands in for GLFW's function, and
// can make each attempt fail in its own way.
static int refused_windows = -1; // how many so far; -1 lets them through

GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor,
                             GLFWwindow *share) {
    GLFWwindow *(*create)(int, int, const char *, GLFWmonitor *, GLFWwindow *) = NULL;
    const void *address = dlsym(RTLD_NEXT, "glfwCreateWindow");
    memcpy(&create, &address, sizeof create);
    if (refused_windows >= 0)
        return create(0, ++refused_windows, title, monitor, share);
    return create(width, height, title, monitor, share);
}

START_TEST(the_first_context_error_is_the_one_reported) {
    unsetenv("TUKOR_HEADLESS");
    unsetenv("TUKOR_GL");
    refused_windows = 0;
    ck_assert(!tkr_open(NULL));
    ck_assert_int_eq(refused_windows, 2);
    expect_error(TKR_CODE_NO_CONTEXT, "0x1");
}

static void close_window(void) {
    tkr_close();
}

void add_recording_tests(Suite *suite) {
    TCase *tests = add_case(suite, "recording");
    tcase_add_checked_fixture(tests, NULL, close_window);
    tcase_add_test(tests, a_replay_gives_the_pixels_of_a_real_run);
    tcase_add_test(tests, a_forced_size_is_stretched_to_any_window);
    tcase_add_test(tests, raw_gl_on_framebuffer_0_is_still_shown_while_recording);
    tcase_add_test(tests, text_and_labels_follow_the_layout);
    tcase_add_test(tests, full_screen_fills_the_monitor_and_gives_the_size_back);
    tcase_add_test(tests, the_first_context_error_is_the_one_reported);
}
