// What the tests of this folder share.
#ifndef TUKOR_TESTS_RENDER_SUITE_H
#define TUKOR_TESTS_RENDER_SUITE_H

#include "support/shapes.h"

void add_change_tests(Suite *suite);
void add_culling_tests(Suite *suite);
void add_drawing_tests(Suite *suite);
void add_instancing_tests(Suite *suite);
void add_kernel_tests(Suite *suite);
void add_lone_tests(Suite *suite);
void add_no_raw_gl_tests(Suite *suite);
void add_order_tests(Suite *suite);
void add_pool_tests(Suite *suite);
void add_random_scene_tests(Suite *suite);
void add_streak_tests(Suite *suite);
void add_world_read_tests(Suite *suite);

// Starts a frame, draws, and returns what that cost.
#define draw_frame(...) (tkr_frame(), tkr_draw(__VA_ARGS__), tkr_get_stats())

// `count` objects side by side along x, three units apart, the first at the origin.
void add_row(tkr_scene scene, tkr_mesh mesh, tkr_object *objects, size_t count);

#endif
