// The test cases of this folder.
#ifndef TUKOR_TESTS_SHADERS_SUITE_H
#define TUKOR_TESTS_SHADERS_SUITE_H

#include "support/test.h"

void add_lighting_tests(Suite *suite);
void add_unlit_tests(Suite *suite);

#endif
