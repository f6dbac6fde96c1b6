// What the tests of the effects share.
#ifndef TUKOR_TESTS_EFFECTS_HARNESS_H
#define TUKOR_TESTS_EFFECTS_HARNESS_H

#include "effects/suite.h"
#include "support/gl.h"

#include <tukor/tukor.h>

#define VEC3(x, y, z) ((vec3s){{x, y, z}})

#define assert_vec3(vector, x_, y_, z_)               \
    do {                                              \
        ck_assert_float_eq_tol((vector).x, x_, 1e-3); \
        ck_assert_float_eq_tol((vector).y, y_, 1e-3); \
        ck_assert_float_eq_tol((vector).z, z_, 1e-3); \
    } while (0)

#define assert_grey(x, y, level) assert_pixel(x, y, level, level, level, 255)

// The screen, with its first row at the top.
struct picture {
    struct pixel at[SCREEN_SIZE][SCREEN_SIZE];
};

struct picture take_picture(void);

// Pixels in which a colour channel differs by more than `levels`.
int count_differences(const struct picture *a, const struct picture *b, int levels);

// A material for meshes whose fragment shader has this text, after `position`, `normal` and
// `fragmentColor` are declared.
tkr_material surface_material(const char *text);

// One that covers the viewport, and writes this expression of `texCoord`.
tkr_material screen_material(const char *declarations, const char *color);

// Fills the viewport with such an expression.
void paint(const char *color);

// Looks along -z at the origin, and sees `height` units from bottom to top.
tkr_camera front_camera(float height);

tkr_object place(tkr_scene scene, tkr_mesh mesh, vec3s position, vec3s scale);

#endif
