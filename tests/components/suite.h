// The test cases of this folder.
#ifndef TUKOR_TESTS_COMPONENTS_SUITE_H
#define TUKOR_TESTS_COMPONENTS_SUITE_H

#include "support/test.h"
#include "types.h"

void add_binding_tests(Suite *suite);
void add_component_tests(Suite *suite);
void add_field_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_parallel_tests(Suite *suite);
void add_system_tests(Suite *suite);

// Calls `run` for the objects of the scene that have a counter.
void run_over_counters(tkr_scene scene, tkr_system_callback run, bool parallel, void *user_data);

#endif
