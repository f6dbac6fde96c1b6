// The test cases of this folder.
#ifndef TUKOR_TESTS_SPATIAL_SUITE_H
#define TUKOR_TESTS_SPATIAL_SUITE_H

#include "support/test.h"

void add_cast_tests(Suite *suite);
void add_collider_tests(Suite *suite);
void add_contact_tests(Suite *suite);
void add_cursor_tests(Suite *suite);
void add_index_tests(Suite *suite);
void add_move_tests(Suite *suite);
void add_picking_tests(Suite *suite);
void add_trigger_tests(Suite *suite);

#endif
