// Messages: their codes, their places and their repeats.
#include "suite.h"

#include "base/array.h"
#include "base/message.h"

#include <stdio.h>

// Released names, in the order of their numbers. Add to the end; never change one.
static const char released_names[] =
    "out-of-memory not-open wrong-state bad-argument empty-handle stale-handle limit unsupported "
    "no-display no-context bad-environment missing-file file-access bad-text bad-image bad-model "
    "bad-material-file shader-directive shader-compile shader-link struct-mismatch "
    "matrix-convention unknown-uniform optimized-out wrong-provider wrong-type type-conflict "
    "no-provider cycle bad-component missing-attribute bad-geometry feedback-loop reloaded "
    "application ";

static void warn_at(tkr_site site, const char *text) {
    tkr_report_(site, TKR_WARNING, TKR_CODE_APPLICATION, "%s", text);
}

static const char *read_stderr_file(void) {
    static char text[256];
    fflush(stderr);
    FILE *file = fopen("stderr.txt", "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

START_TEST(codes_keep_their_numbers_and_names) {
    const char *name = released_names;
    for (int code = 1; *name; code++) {
        char expected[32];
        snprintf(expected, sizeof expected, "%.*s", (int)strcspn(name, " "), name);
        ck_assert_str_eq(tkr_code_name((tkr_code)code), expected);
        name += strlen(expected) + 1;
    }
    ck_assert_str_eq(tkr_code_name((tkr_code)0), "unknown");
    ck_assert_str_eq(tkr_code_name((tkr_code)-1), "unknown");
    ck_assert_str_eq(tkr_code_name((tkr_code)1000), "unknown");
}
END_TEST

START_TEST(a_site_splits_at_its_last_colon) {
    warn_at("C:\\work\\main.c:12", "100%s");
    const struct captured_message *message = expect_warning(TKR_CODE_APPLICATION);
    ck_assert_str_eq(message->file, "C:\\work\\main.c");
    ck_assert_int_eq(message->line, 12);
    ck_assert_str_eq(message->text, "100%s");
}
END_TEST

START_TEST(only_an_exact_repeat_is_dropped) {
    for (int frame = 0; frame < 3; frame++) {
        warn_at("a.c:1", "one");
        warn_at("a.c:1", "two");
        warn_at("a.c:2", "one");
        warn_at("b.c:1", "one");
    }
    ck_assert_uint_eq(message_count(), 4);
    tkr__forget_messages();
    warn_at("a.c:1", "one");
    ck_assert_uint_eq(message_count(), 5);
    discard_messages();
}
END_TEST

START_TEST(no_new_key_is_lost_when_the_table_fills) {
    size_t mistakes = 0;
    for (uint64_t key = 0; key < 50000; key++) {
        mistakes += !tkr__first_time(key * 31);
        mistakes += tkr__first_time(key * 31);
    }
    ck_assert_uint_eq(mistakes, 0);
}
END_TEST

START_TEST(severity_decides_the_exit_status) {
    tkr_report(TKR_NOTE, TKR_CODE_APPLICATION, "note");
    ck_assert(!tkr__messages_failed(true));
    tkr_report(TKR_WARNING, TKR_CODE_APPLICATION, "warning");
    ck_assert(tkr__messages_failed(true) && !tkr__messages_failed(false));
    tkr_report(TKR_ERROR, TKR_CODE_APPLICATION, "error");
    ck_assert(tkr__messages_failed(false));
    tkr__reset_messages();
    ck_assert(!tkr__messages_failed(true));
    discard_messages();
}
END_TEST

START_TEST(stderr_reads_like_a_compiler_and_gets_no_escape_codes) {
    ck_assert_ptr_nonnull(freopen("stderr.txt", "w", stderr));
    tkr_set_message_callback(NULL, NULL);
    tkr__report_in_file("a.frag", 5, TKR_ERROR, TKR_CODE_SHADER_COMPILE, "no x\n\tx = \033[2J;");
    tkr__report_in_file("b\r.png", 0, TKR_NOTE, TKR_CODE_RELOADED, "again");
    ck_assert_str_eq(read_stderr_file(), "a.frag:5: error: no x [shader-compile]\n\tx = ?[2J;\n"
                                         "b?.png: note: again [reloaded]\n");
}
END_TEST

static void report_in_turn(const tkr_message *message, void *user_data) {
    ++*(int *)user_data;
    warn_at("callback.c:1", message->text);
}

START_TEST(a_callback_that_reports_is_not_entered_again) {
    int calls = 0;
    ck_assert_ptr_nonnull(freopen("stderr.txt", "w", stderr));
    tkr_set_message_callback(report_in_turn, &calls);
    warn_at("a.c:1", "echo");
    capture_messages();
    ck_assert_int_eq(calls, 1);
    ck_assert_str_eq(read_stderr_file(), "callback.c:1: warning: echo [application]\n");
}
END_TEST

START_TEST(odd_reports_still_arrive) {
    tkr_report_(NULL, (tkr_severity)77, TKR_CODE_APPLICATION, "a%100000s", "b");
    const struct captured_message *message = expect_error(TKR_CODE_APPLICATION);
    ck_assert_str_eq(message->file, "tukor");
    ck_assert_int_eq(message->text[0], 'a');
}
END_TEST

void add_message_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "message");
    tcase_add_test(tests, codes_keep_their_numbers_and_names);
    tcase_add_test(tests, a_site_splits_at_its_last_colon);
    tcase_add_test(tests, only_an_exact_repeat_is_dropped);
    tcase_add_test(tests, no_new_key_is_lost_when_the_table_fills);
    tcase_add_test(tests, severity_decides_the_exit_status);
    tcase_add_test(tests, stderr_reads_like_a_compiler_and_gets_no_escape_codes);
    tcase_add_test(tests, a_callback_that_reports_is_not_entered_again);
    tcase_add_test(tests, odd_reports_still_arrive);
}
