// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_camera_tests(suite);
    add_light_tests(suite);
    add_name_tests(suite);
    add_object_tests(suite);
    add_ray_tests(suite);
}
