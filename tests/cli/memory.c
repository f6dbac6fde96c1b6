// Runs the command inside the test's process, where each of its allocations can be made to fail.
#include "cli/shell.h"

#include "base/memory.h"
#include "base/message.h"
#include "cli/command.h"

#include <stdio.h>

// Gives false if the command ended before it came to the allocation numbered `failing`.
static bool run_failing(size_t failing, char *const words[], enum status *status) {
    const size_t live_blocks = tkr__memory_probe.live_blocks;
    tkr__reset_messages();
    capture_messages();
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
    *status = run_command_line(words);
    const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
    tkr__memory_probe.fail_at = 0;
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, live_blocks);
    return has_failed;
}

static void expect_out_of_memory(enum status status) {
    ck_assert_int_ne(status, STATUS_OK);
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    expect_silence();
}

START_TEST(new_reports_any_failed_allocation) {
    char folder[32];
    enum status status = STATUS_OK;
    size_t failing = 1;
    for (;; failing++) {
        snprintf(folder, sizeof folder, "week/%zu", failing);
        if (!run_failing(failing, (char *[]){"new", folder, NULL}, &status))
            break;
        expect_out_of_memory(status);
    }
    ck_assert(status == STATUS_OK && failing > 10);
}
END_TEST

// No packager lies beside the test's program, so this never leaves the process.
START_TEST(web_reports_any_failed_allocation_and_a_missing_packager) {
    enum status status = STATUS_OK;
    size_t failing = 1;
    for (; run_failing(failing, (char *[]){"web", "game", NULL}, &status); failing++)
        expect_out_of_memory(status);
    ck_assert(status == STATUS_FAILED && failing > 5);
    expect_error(TKR_CODE_MISSING_FILE);
}
END_TEST

START_TEST(compare_reports_any_failed_allocation) {
    ck_assert(tkr_image_save("a.png", &(tkr_image){1, 1, (uint8_t[]){1, 2, 3, 255}}));
    char *const words[] = {"compare", "a.png", "a.png", "--allow=1%", "--diff", "d.png", NULL};
    enum status status = STATUS_OK;
    size_t failing = 1;
    for (; run_failing(failing, words, &status); failing++)
        expect_out_of_memory(status);
    ck_assert(status == STATUS_OK && failing > 5);
}
END_TEST

// The line is wrong in its last word, so all of it is read and nothing is drawn.
START_TEST(view_reports_any_failed_allocation_in_its_arguments) {
    write_text("m.json", "{\"format\": \"tukor-material\"}");
    char *const words[] = {"view", "--set=color=1,0,0", "m.json", "a.frag", NULL};
    enum status status = STATUS_OK;
    size_t failing = 1;
    for (; run_failing(failing, words, &status); failing++)
        expect_out_of_memory(status);
    ck_assert(status == STATUS_TROUBLE && failing > 7);
    expect_error(TKR_CODE_BAD_ARGUMENT, "either up to two shaders or one material");
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *tests = add_case(suite, "memory");
    tcase_add_test(tests, new_reports_any_failed_allocation);
    tcase_add_test(tests, web_reports_any_failed_allocation_and_a_missing_packager);
    tcase_add_test(tests, compare_reports_any_failed_allocation);
    tcase_add_test(tests, view_reports_any_failed_allocation_in_its_arguments);
}
