// The test cases of this folder.
#ifndef TUKOR_TESTS_PROVIDER_SUITE_H
#define TUKOR_TESTS_PROVIDER_SUITE_H

#include "support/test.h"

void add_destroying_tests(Suite *suite);
void add_lifetime_tests(Suite *suite);
void add_random_tree_tests(Suite *suite);
void add_tree_tests(Suite *suite);
void add_value_tests(Suite *suite);

#endif
