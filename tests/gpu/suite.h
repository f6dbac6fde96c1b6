// The test cases of this folder.
#ifndef TUKOR_TESTS_GPU_SUITE_H
#define TUKOR_TESTS_GPU_SUITE_H

#include "support/test.h"

// These add to a case that deletes the shaders of harness.h.
void add_attribute_tests(TCase *tests);
void add_file_tests(TCase *tests);
void add_geometry_tests(TCase *tests);
void add_memory_tests(TCase *tests);
void add_pass_tests(TCase *tests);
void add_shape_tests(TCase *tests);
void add_target_tests(TCase *tests);
void add_texture_tests(TCase *tests);

void add_program_tests(Suite *suite);
void add_stage_tests(Suite *suite);
void add_timer_tests(Suite *suite);
void add_variant_tests(Suite *suite);

#endif
