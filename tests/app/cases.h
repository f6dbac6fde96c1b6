// The test cases of this folder, and their checks of pictures.
#ifndef TUKOR_TESTS_APP_CASES_H
#define TUKOR_TESTS_APP_CASES_H

#include "support/gl.h"

void add_chase_tests(Suite *suite);
void add_clock_tests(Suite *suite);
void add_controller_tests(Suite *suite);
void add_device_tests(Suite *suite);
void add_environment_tests(Suite *suite);
void add_extension_tests(Suite *suite);
void add_input_tests(Suite *suite);
void add_lifecycle_tests(Suite *suite);
void add_message_tests(Suite *suite);
void add_reload_tests(Suite *suite);
void add_replay_tests(Suite *suite);
void add_voice_tests(Suite *suite);

// Opens again, with a script that makes every frame take this long.
void run_at_step(const char *seconds);

// Fills a rectangle with raw GL; `y` counts from the top.
static inline void paint(int x, int y, int side, float red, float green, float blue) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, tkr_get_screen_size().height - y - side, side, side);
    glClearBufferfv(GL_COLOR, 0, (const float[]){red, green, blue, 1});
    glDisable(GL_SCISSOR_TEST);
}

void assert_png_size(const char *path, int width, int height);
void assert_png_pixel(const char *path, int x, int y, struct pixel expected);
void assert_pngs_alike(const char *path, const char *other_path);

#define assert_vec2(vector, x, y)                         \
    do {                                                  \
        ck_assert_float_eq_tol((vector).raw[0], x, 1e-4); \
        ck_assert_float_eq_tol((vector).raw[1], y, 1e-4); \
    } while (0)

#endif
