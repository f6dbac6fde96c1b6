// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_destroying_tests(suite);
    add_lifetime_tests(suite);
    add_random_tree_tests(suite);
    add_tree_tests(suite);
    add_value_tests(suite);
}
