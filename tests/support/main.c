// The main function of every test program.
#include "support/test.h"

#include <stdlib.h>

static void set_up(void) {
    enter_scratch_folder();
    capture_messages();
}

static void tear_down(void) {
    remove_scratch_folder();
    expect_silence();
}

TCase *add_case(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 120); // only a guard against hangs
    suite_add_tcase(suite, tests);
    return tests;
}

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tukor");
    add_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
