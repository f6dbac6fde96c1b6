// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_damaged_material_tests(suite);
    add_material_file_tests(suite);
    add_model_lifetime_tests(suite);
    add_model_look_tests(suite);
    add_model_option_tests(suite);
    add_model_part_tests(suite);
    add_model_picture_tests(suite);
    add_scatter_tests(suite);
    add_scene_fault_tests(suite);
    add_scene_file_tests(suite);
    add_scene_prefab_tests(suite);
    add_scene_random_tests(suite);
    add_scene_setting_tests(suite);
}
