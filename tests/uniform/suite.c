// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_block_tests(suite);
    add_default_tests(suite);
    add_dialect_tests(suite);
    add_message_tests(suite);
    add_mistake_tests(suite);
    add_shader_case_tests(suite);
}
