// A square that fills the screen, seen head-on, for tests whose values are worked out by hand.
#ifndef TUKOR_TESTS_STAGE_H
#define TUKOR_TESTS_STAGE_H

#include "support/gl.h"
#include "support/vectors.h"

#include <tukor/tukor.h>

enum {
    MIDDLE = SCREEN_SIZE / 2
};

// The quad lies in z = 0, and the camera is orthographic. The centre of the pixel
// (MIDDLE + i, MIDDLE - j) shows the point (i / 8, j / 8, 0).
struct stage {
    tkr_scene scene;
    tkr_camera camera;
    tkr_material material;
    tkr_mesh mesh;
    tkr_object object;
};
struct stage stage_with(tkr_program program);
struct stage stage_of(const char *vertex_name, const char *fragment_name); // stock shaders

// Starts a frame and draws.
void show(const struct stage *stage);

tkr_texture plain_texture(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha);

// Colours from 0 to 1, at a point of the quad.
#define assert_shade(x, y, red, green, blue)                                                      \
    assert_pixel_near(MIDDLE + (int)(8 * (x)), MIDDLE - (int)(8 * (y)), (int)(255 * (red) + 0.5), \
                      (int)(255 * (green) + 0.5), (int)(255 * (blue) + 0.5), 255, 2)
#define assert_grey(x, y, value) assert_shade(x, y, value, value, value)

#endif
