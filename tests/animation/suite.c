// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_drawing_tests(suite);
    add_file_tests(suite);
    add_joint_tests(suite);
    add_lifetime_tests(suite);
    add_playing_tests(suite);
    add_shader_tests(suite);
}
