// Flat squares seen head-on, for the tests of pipeline state and of looking inside a draw.
#ifndef TUKOR_TESTS_RENDER_BOARD_H
#define TUKOR_TESTS_RENDER_BOARD_H

#include "support/gl.h"

#include <tukor/tukor.h>

#include <stdio.h>

#define RED ((vec4s){{1, 0, 0, 1}})
#define GREEN ((vec4s){{0, 1, 0, 1}})
#define BLUE ((vec4s){{0, 0, 1, 1}})
#define WHITE ((vec4s){{1, 1, 1, 1}})

void add_pipeline_tests(Suite *suite);
void add_explain_tests(Suite *suite);
void add_watch_tests(Suite *suite);

// The camera is orthographic, and sees x and y from -4 to 4, and z from -10 to 10.
struct board {
    tkr_scene scene;
    tkr_camera camera;
    tkr_program solid;
};
struct board new_board(void);

// A square of 2 by 2, with a material of its own.
tkr_object add_square(const struct board *board, float x, float y, float z, vec4s color);
tkr_material material_of(tkr_object square);
void set_pipeline(tkr_object square, tkr_pipeline pipeline);

// Programs with the board's vertex shader. The second declares `color` and `material.solidColor`.
tkr_program with_fragment(const char *text);
tkr_program with_main(const char *body);

// Starts a frame and draws.
void show(const struct board *board);

#define assert_point(x, y, red, green, blue) \
    assert_pixel(32 + (int)(8 * (x)), 31 - (int)(8 * (y)), red, green, blue, 255)

#endif
