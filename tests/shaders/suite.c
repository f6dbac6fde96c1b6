// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_lighting_tests(suite);
    add_unlit_tests(suite);
}
