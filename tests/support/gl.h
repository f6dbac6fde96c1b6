// For tests that draw. Positions are pixels of the screen, from its top left corner.
#ifndef TUKOR_TESTS_GL_H
#define TUKOR_TESTS_GL_H

#include "support/test.h"

#include <tukor/app.h>
#include <tukor/gl.h>

enum {
    SCREEN_SIZE = 64
};

// A test case whose tests start with Tukor open, headless, SCREEN_SIZE pixels a side. A test fails
// if it leaves a GL error, or if any tkr_close leaves memory or a GL object behind, so it must
// delete the objects that it makes with raw GL. It may close and open again on its own.
TCase *add_gl_case(Suite *suite, const char *name);

// Closes, and opens again headless. A size of zero means SCREEN_SIZE.
void reopen(tkr_config config);

// ---- Pixels

struct pixel {
    uint8_t red, green, blue, alpha;
};

// Reads the screen, whatever target is set, and changes no GL state.
struct pixel screen_pixel(int x, int y);

#define assert_pixel(x, y, ...) assert_pixel_near(x, y, __VA_ARGS__, 1)
#define assert_pixel_near(x, y, red, green, blue, alpha, tolerance) \
    assert_pixel_at(__FILE__, __LINE__, x, y, (const int[]){red, green, blue, alpha}, tolerance)
void assert_pixel_at(const char *file, int line, int x, int y, const int expected[4],
                     int tolerance);

// Saves the screen as a PNG, to look at. The test's own folder is removed when it ends, so give
// an absolute path.
void save_screen(const char *path);

// ---- GL

#define assert_no_gl_error() assert_no_gl_error_at(__FILE__, __LINE__)
void assert_no_gl_error_at(const char *file, int line);

// Buffers, textures, shaders, programs, vertex arrays, framebuffers, renderbuffers, samplers and
// queries alive in the current context, the screen's own included.
size_t count_gl_objects(void);

#endif
