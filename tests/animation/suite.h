// The test cases of this folder.
#ifndef TUKOR_TESTS_ANIMATION_SUITE_H
#define TUKOR_TESTS_ANIMATION_SUITE_H

#include "support/test.h"

void add_drawing_tests(Suite *suite);
void add_file_tests(Suite *suite);
void add_joint_tests(Suite *suite);
void add_lifetime_tests(Suite *suite);
void add_playing_tests(Suite *suite);
void add_shader_tests(Suite *suite);

#endif
