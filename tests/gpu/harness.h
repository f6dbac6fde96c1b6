// Draws with raw GL shaders and the layer gpu/ alone, so that a failure here is that layer's.
#ifndef TUKOR_TESTS_GPU_HARNESS_H
#define TUKOR_TESTS_GPU_HARNESS_H

#include "gpu/suite.h"
#include "support/gl.h"

#include "base/array.h"

#include <tukor/geometry.h>
#include <tukor/shapes.h>
#include <tukor/target.h>

#define VEC4(...) ((vec4s){{__VA_ARGS__}})
#define BLACK VEC4(0, 0, 0, 1)
#define RED VEC4(1, 0, 0, 1)
#define GREEN VEC4(0, 1, 0, 1)
#define BLUE VEC4(0, 0, 1, 1)
#define YELLOW VEC4(1, 1, 0, 1)
#define MAGENTA VEC4(1, 0, 1, 1)
#define WHITE VEC4(1, 1, 1, 1)

// A 2x2 image: red and green above blue and yellow.
extern const uint8_t corner_pixels[16];

// Positions of a triangle that covers the view.
extern const float covering_triangle[9];

// Uses a program made of these sources, less their version lines. It lasts for the whole test.
GLuint use_shaders(const char *vertex, const char *fragment);

// Uses a program that shows `expression`, worked out per vertex from what `inputs` declares.
void use_attribute_shader(const char *inputs, const char *expression);

// Deletes those programs. A test that closes Tukor itself calls it first.
void delete_shaders(void);

// With the program in use.
void draw(tkr_geometry handle);

// Draws a geometry in one colour, at a depth from 0 to 1.
void paint(tkr_geometry geometry, vec4s color, float depth);

// Draws a geometry with a 2D texture on it. False if the texture could not be bound.
bool draw_textured(tkr_geometry geometry, tkr_texture texture);

// What a shader gets from `expression`, in which `t` is the texture under a `sampler` and `at` a
// vec4. An empty handle leaves the sampler unset.
vec4s sample_as(const char *sampler, tkr_texture texture, const char *expression, vec4s at);
vec4s sample_2d(tkr_texture texture, float u, float v);
vec4s sample_cube(tkr_texture texture, float x, float y, float z);

// A pixel of the screen or of the target that is begun.
vec4s color_at(int x, int y);

#define assert_color(actual, expected) assert_color_near(actual, expected, 1.5f / 255)
#define assert_color_near(actual, expected, tolerance) \
    assert_color_at(__FILE__, __LINE__, actual, expected, tolerance)
void assert_color_at(const char *file, int line, vec4s actual, vec4s expected, float tolerance);

// Leaves the pixel store, pixel buffers and sampler objects as no upload or read would want them.
void spoil_transfers(void);

// Masks out every write, by the masks, the scissor test and rasteriser discard.
void block_writes(void);
void unblock_writes(void);

#endif
