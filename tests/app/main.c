// Lists the test cases of this folder.
#include "app/cases.h"

void add_tests(Suite *suite) {
    add_lifecycle_tests(suite);
    add_environment_tests(suite);
    add_input_tests(suite);
    add_device_tests(suite);
    add_clock_tests(suite);
    add_replay_tests(suite);
    add_chase_tests(suite);
    add_extension_tests(suite);
    add_controller_tests(suite);
    add_message_tests(suite);
    add_reload_tests(suite);
    add_voice_tests(suite);
}
