// The test cases of this folder.
#ifndef TUKOR_TESTS_WORLD_SUITE_H
#define TUKOR_TESTS_WORLD_SUITE_H

#include "support/test.h"

void add_camera_tests(Suite *suite);
void add_light_tests(Suite *suite);
void add_name_tests(Suite *suite);
void add_object_tests(Suite *suite);
void add_ray_tests(Suite *suite);

#endif
