// When a public call may run, and what closing frees.
#include "suite.h"

#include "base/message.h"

#include <string.h>

static bool tkr_change_(tkr_site site) {
    return ENTER(site);
}

static bool tkr_look_(tkr_site site) {
    return ENTER_QUERY(site);
}

START_TEST(a_call_before_open_is_refused_by_name) {
    ck_assert(!tkr_change_("main.c:4"));
    expect_error(TKR_CODE_NOT_OPEN, "main.c:4: tkr_change was", "tkr_open");
}
END_TEST

START_TEST(calls_after_a_failed_open_are_refused_in_silence) {
    tkr__state.open_failed = true;
    ck_assert(!tkr_change_("main.c:4"));
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(a_callback_may_look_but_not_change) {
    tkr__state.is_open = true;
    ck_assert(tkr_change_("main.c:1"));
    const struct call interrupted = tkr__callback_begin();
    ck_assert(tkr_look_("main.c:2"));
    ck_assert(!tkr_change_("main.c:3"));
    expect_error(TKR_CODE_WRONG_STATE, "main.c:3:");
    tkr__callback_end(interrupted);

    ck_assert(!REQUIRE(false, "the width is %d", -1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "main.c:1: tkr_change: the width is -1");
    ck_assert(tkr_change_("main.c:4"));
}
END_TEST

static char cleaned[8];

static void clean_a(void) {
    cleaned[strlen(cleaned)] = 'a';
}

static void clean_b(void) {
    cleaned[strlen(cleaned)] = 'b';
}

static void use_modules(void) {
    AT_CLOSE(clean_a);
    AT_CLOSE(clean_b);
}

START_TEST(cleanups_run_once_a_close_latest_first) {
    use_modules();
    use_modules();
    tkr__free_everything();
    tkr__free_everything();
    ck_assert_str_eq(cleaned, "ba");
    use_modules();
    tkr__free_everything();
    ck_assert_str_eq(cleaned, "baba");
}
END_TEST

void add_call_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "call");
    tcase_add_test(tests, a_call_before_open_is_refused_by_name);
    tcase_add_test(tests, calls_after_a_failed_open_are_refused_in_silence);
    tcase_add_test(tests, a_callback_may_look_but_not_change);
    tcase_add_test(tests, cleanups_run_once_a_close_latest_first);
}
