// What the tests of this folder share, and the list of their cases.
#include "suite.h"

#include "base/memory.h"
#include "base/state.h"

// The tests may share a process, and some of them pretend that the library is open.
static void check_for_leaks(void) {
    tkr__free_everything();
    tkr__state.is_open = tkr__state.open_failed = false;
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
}

TCase *add_base_case(Suite *suite, const char *name) {
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, check_for_leaks);
    return tests;
}

void fail_allocation(size_t count) {
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + count;
}

void add_tests(Suite *suite) {
    add_array_tests(suite);
    add_call_tests(suite);
    add_compiler_tests(suite);
    add_memory_tests(suite);
    add_message_tests(suite);
    add_resource_tests(suite);
    add_text_tests(suite);
    add_encoding_tests(suite);
    add_file_tests(suite);
    add_json_writer_tests(suite);
    add_number_tests(suite);
}
