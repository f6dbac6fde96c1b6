// The test cases of this folder.
#ifndef TUKOR_TESTS_EFFECTS_SUITE_H
#define TUKOR_TESTS_EFFECTS_SUITE_H

#include "support/test.h"

void add_area_tests(Suite *suite);
void add_bake_tests(Suite *suite);
void add_environment_tests(Suite *suite);
void add_font_tests(Suite *suite);
void add_lifetime_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_overdraw_tests(Suite *suite);
void add_overlay_tests(Suite *suite);
void add_particle_output_tests(Suite *suite);
void add_particle_tests(Suite *suite);
void add_planar_shadow_tests(Suite *suite);
void add_plant_tests(Suite *suite);
void add_post_tests(Suite *suite);
void add_shadow_tests(Suite *suite);
void add_stock_change_tests(Suite *suite);
void add_transparency_tests(Suite *suite);

#endif
