#ifndef TUKOR_TESTS_CORE_SUITE_H
#define TUKOR_TESTS_CORE_SUITE_H

#include "support/shapes.h"

#include "base/array.h"

void add_block_tests(Suite *suite);
void add_camera_tests(Suite *suite);
void add_destroying_tests(Suite *suite);
void add_drawing_tests(Suite *suite);
void add_lifetime_tests(Suite *suite);
void add_message_tests(Suite *suite);
void add_model_tests(Suite *suite);
void add_object_tests(Suite *suite);
void add_program_tests(Suite *suite);
void add_shader_case_tests(Suite *suite);
void add_tree_tests(Suite *suite);
void add_value_tests(Suite *suite);

// Draws in a new frame, and checks the colour in the middle of the screen.
#define assert_drawn(drawable, ...) (tkr_frame(), tkr_draw(drawable), assert_center(__VA_ARGS__))

#define assert_vec3(vector, ...) assert_vec3_at(__FILE__, __LINE__, vector, (vec3s){{__VA_ARGS__}})
void assert_vec3_at(const char *file, int line, vec3s found, vec3s expected);

#endif
