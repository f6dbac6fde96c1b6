// What the tests of animation share: a limb that is made in code, and a view of it.
#ifndef TUKOR_TESTS_ANIMATION_LIMB_H
#define TUKOR_TESTS_ANIMATION_LIMB_H

#include "base/array.h"
#include "support/gl.h"
#include "support/vectors.h"

#define ANIMATED TEST_CASES "animation/"

// A strip that is 0.5 wide and stands from y = 0 to 2, facing +z. Its lower half follows
// "shoulder", at the origin, and its upper half "elbow", at y = 1. "hand" is at the top.
//
//   "bend"   turns the elbow by a quarter in 1 second, so the hand goes to (-1, 1)
//   "slide"  moves the shoulder from x = 0 to 2 in 2 seconds
//   "rise"   holds the shoulder at y = 1, for 1 second
//   "swing"  holds the shoulder and the elbow each a quarter turn clockwise
tkr_geometry limb_geometry(int rows);
tkr_model limb_model_of(tkr_material material, tkr_geometry geometry);
tkr_model limb_model(tkr_material material);

tkr_material white_material(void); // of the stock unlit shaders

// The camera looks down the z axis at the square from -4 to 4.
struct show {
    tkr_scene scene;
    tkr_camera camera;
    tkr_model model;
    tkr_object root;
};
struct show show_of(tkr_model model);
struct show show_of_limb(void);

void draw_show(const struct show *show); // in a new frame

// Plays a clip, and puts it at a time.
void pose(tkr_object root, const char *clip, double time);

// Runs tkr_scene_update as if so much time had passed.
void pass_time(tkr_scene scene, double seconds);

// Where a joint is in the world. This wakes no object.
vec3s joint_position(tkr_object root, const char *name);

// The box around all pixels that are not black: least x, least y, most x, most y.
#define assert_silhouette(...) \
    assert_silhouette_at(__FILE__, __LINE__, (const float[]){__VA_ARGS__})
void assert_silhouette_at(const char *file, int line, const float expected[4]);

bool is_covered(float x, float y);

// All of the screen. Free the result.
uint8_t *read_screen(void);
size_t screen_bytes(void);

#endif
