// The test cases of this folder.
#ifndef TUKOR_TESTS_UNIFORM_SUITE_H
#define TUKOR_TESTS_UNIFORM_SUITE_H

#include "support/test.h"

void add_block_tests(Suite *suite);
void add_default_tests(Suite *suite);
void add_dialect_tests(Suite *suite);
void add_message_tests(Suite *suite);
void add_mistake_tests(Suite *suite);
void add_shader_case_tests(Suite *suite);

#endif
