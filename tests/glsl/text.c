// Lists the test cases that need no driver.
#include "pair.h"

void add_tests(Suite *suite) {
    add_loading_tests(suite);
    add_include_tests(suite);
    add_token_tests(suite);
    add_uniform_tests(suite);
    add_report_tests(suite);
    add_position_tests(suite);
    add_obstacle_tests(suite);
    add_robustness_tests(suite);
    add_limit_tests(suite);
}
