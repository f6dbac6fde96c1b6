// What the tests of models share.
#ifndef TUKOR_TESTS_CONTENT_MODELS_H
#define TUKOR_TESTS_CONTENT_MODELS_H

#include "base/array.h"
#include "support/gl.h"

#include <tukor/tukor.h>

#define LOOKS TEST_CASES "looks/"
#define MODELS TEST_CASES "models/"

// 2.5 by 1.5, like those in MODELS, with the whole picture on it.
#define QUAD_OBJ                                                                   \
    "v 0 0 0\nv 2.5 0 0\nv 2.5 1.5 0\nv 0 1.5 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" \
    "f 1/1 2/2 3/3 4/4\n"

// Writes "quad.obj", whose one material has these MTL statements.
void write_quad(const char *statements);

void write_png(const char *path, int width, int height, const uint8_t *rgba);

// An unlit program. `color` is a vec4 that may read `material`, `uv`, `tint` and `tangent`.
tkr_program program_showing(const char *members, const char *color);

// Starts a frame and draws, looking down the z axis at the square from -3 to 3.
void draw_scene(tkr_scene scene);

// The same for one copy of a model, which is gone again afterwards.
void draw_model(tkr_model model);

// The pixel at a point of that square.
struct pixel pixel_at(float x, float y);

#define assert_color_at(x, y, ...) \
    assert_color_at_(__FILE__, __LINE__, x, y, (const int[]){__VA_ARGS__})
void assert_color_at_(const char *file, int line, float x, float y, const int expected[3]);

// Under a light only the hue is known: which channels are clearly on, as in "rg" for yellow.
const char *hue_at(float x, float y);

#endif
