// Opens Tukor for a test, reads pixels, and checks for leaks afterwards.
#include "support/gl.h"

#include "asset/image.h"
#include "base/array.h"
#include "gpu/device/screen.h"
#include "support/gl_objects.h"
#include "support/posix.h"

#include <stdlib.h>

// ---- GL

void assert_no_gl_error_at(const char *file, int line) {
    const GLenum error = glGetError();
    ck_assert_msg(error == GL_NO_ERROR, "%s:%d: GL error 0x%04x", file, line, error);
}

size_t count_gl_objects(void) {
    const char *example = NULL;
    return count_named_gl_objects(&example);
}

// ---- The fixture

static void assert_context_is_clean(void) {
    assert_no_gl_error();
    const char *example = "";
    const size_t count = count_named_gl_objects(&example);
    ck_assert_msg(count == 0, "tkr_close left %zu GL objects, such as a %s", count, example);
}

static void close_without_leaks(void) {
    tkr__memory_probe.fail_at = 0;
    tkr_close();
    ck_assert_msg(tkr__memory_probe.live_blocks == 0, "tkr_close left %zu blocks of memory",
                  tkr__memory_probe.live_blocks);
}

void reopen(tkr_config config) {
    close_without_leaks();
    config.headless = true;
    config.width = config.width ? config.width : SCREEN_SIZE;
    config.height = config.height ? config.height : SCREEN_SIZE;
    if (!tkr_open(&config))
        expect_silence(); // fails, and shows why
}

static void open_for_test(void) {
    tkr__device_probe = assert_context_is_clean;
    reopen((tkr_config){0});
}

TCase *add_gl_case(Suite *suite, const char *name) {
#ifndef _WIN32
    preload_driver();
#endif
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, open_for_test, close_without_leaks);
    return tests;
}

// ---- Pixels

// Bottom row first. The caller frees it.
static struct pixel *read_screen(void) {
    ck_assert_msg(tkr_is_open(), "there is no screen to read");
    const size_t count = (size_t)tkr__screen.width * (size_t)tkr__screen.height;
    struct pixel *pixels = calloc(count, sizeof *pixels);
    ck_assert_ptr_nonnull(pixels);
    tkr__screen_read((uint8_t *)pixels);
    return pixels;
}

static size_t offset_of_row(int y) {
    return (size_t)(tkr__screen.height - 1 - y) * (size_t)tkr__screen.width;
}

struct pixel screen_pixel(int x, int y) {
    ck_assert_msg(x >= 0 && x < tkr__screen.width && y >= 0 && y < tkr__screen.height,
                  "(%d, %d) is not on the screen", x, y);
    struct pixel *pixels = read_screen();
    const struct pixel pixel = pixels[offset_of_row(y) + (size_t)x];
    free(pixels);
    return pixel;
}

void assert_pixel_at(const char *file, int line, int x, int y, const int expected[4],
                     int tolerance) {
    const struct pixel pixel = screen_pixel(x, y);
    const int found[] = {pixel.red, pixel.green, pixel.blue, pixel.alpha};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        ck_assert_msg(abs(found[i] - expected[i]) <= tolerance,
                      "%s:%d: pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d)", file, line,
                      x, y, found[0], found[1], found[2], found[3], expected[0], expected[1],
                      expected[2], expected[3]);
}

void save_screen(const char *path) {
    const size_t width = (size_t)tkr__screen.width;
    struct pixel *pixels = read_screen();
    struct pixel *upright = read_screen();
    for (int y = 0; y < tkr__screen.height; y++)
        memcpy(upright + (size_t)y * width, pixels + offset_of_row(y), width * sizeof *pixels);
    const bool saved =
        tkr__image_save_png(path, tkr__screen.width, tkr__screen.height, (uint8_t *)upright);
    free(pixels);
    free(upright);
    ck_assert_msg(saved, "cannot save %s", path);
}
