// Runs the scenes of random_scene/.
#include "random_scene/scene.h"
#include "suite.h"

START_TEST(a_scene_looks_as_its_objects_drawn_one_by_one) {
    reopen(random_scene_config(_i));
    const char *fault = check_random_scene(_i);
    ck_assert_msg(!fault, "%s", fault);
}
END_TEST

void add_random_scene_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "random scenes");
    tcase_add_loop_test(tests, a_scene_looks_as_its_objects_drawn_one_by_one, 0,
                        RANDOM_SCENE_COUNT);
}
