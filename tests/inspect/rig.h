// A quad under the inspector, and a user who finds widgets by their labels.
#ifndef TUKOR_TESTS_INSPECT_RIG_H
#define TUKOR_TESTS_INSPECT_RIG_H

#include "support/gl.h"

#include <tukor/inspector.h>
#include <tukor/tukor.h>

enum {
    RIG_WIDTH = 760,
    RIG_HEIGHT = 560,
    QUAD_X = 315, // between the panels
    QUAD_Y = 200,
};

extern struct rig {
    tkr_material material;
    tkr_scene scene;
    tkr_object quad;
    tkr_camera camera;
    tkr_provider fog;
} rig;

void add_animation_tests(Suite *suite);
void add_editing_tests(Suite *suite);
void add_widget_tests(Suite *suite);

// Tukor must be open. The quad's colour is material.baseColor times material.gain.
void build_rig(void);
TCase *add_rig_case(Suite *suite, const char *name);

// Each shows the panels of the last frame, and then draws the scene.
void run_frames(int count);

// These are about the panels as they were last drawn. A label may be given by its start.
bool is_shown(const char *label);
size_t shown_count(void);

// A point of a widget, as shares of its width and its height.
vec2s point_of(const char *label, float across, float down);

void click_at(vec2s point);
void click(const char *label);
void drag(vec2s from, float right);

#endif
