// The test cases of this folder.
#ifndef TUKOR_TESTS_CONTENT_SUITE_H
#define TUKOR_TESTS_CONTENT_SUITE_H

#include "support/test.h"

void add_damaged_material_tests(Suite *suite);
void add_material_file_tests(Suite *suite);
void add_model_lifetime_tests(Suite *suite);
void add_model_look_tests(Suite *suite);
void add_model_option_tests(Suite *suite);
void add_model_part_tests(Suite *suite);
void add_model_picture_tests(Suite *suite);
void add_scatter_tests(Suite *suite);
void add_scene_fault_tests(Suite *suite);
void add_scene_file_tests(Suite *suite);
void add_scene_prefab_tests(Suite *suite);
void add_scene_random_tests(Suite *suite);
void add_scene_setting_tests(Suite *suite);

#endif
