#include "suite.h"

void assert_vec3_at(const char *file, int line, vec3s found, vec3s expected) {
    ck_assert_msg(glms_vec3_distance(found, expected) < 1e-3F, "%s:%d: (%g, %g, %g)", file, line,
                  found.x, found.y, found.z);
}

void add_tests(Suite *suite) {
    add_block_tests(suite);
    add_camera_tests(suite);
    add_destroying_tests(suite);
    add_drawing_tests(suite);
    add_lifetime_tests(suite);
    add_message_tests(suite);
    add_model_tests(suite);
    add_object_tests(suite);
    add_program_tests(suite);
    add_shader_case_tests(suite);
    add_tree_tests(suite);
    add_value_tests(suite);
}
