// The list of current messages, which the inspector shows.
#include "app/cases.h"

#include <tukor/tukor.h>

START_TEST(current_messages_are_listed_beside_the_callback) {
    tkr_report_("a.c:7", TKR_WARNING, TKR_CODE_APPLICATION, "first");
    tkr_report_("a.c:7", TKR_WARNING, TKR_CODE_APPLICATION, "first");
    tkr_report_("b.c:8", TKR_ERROR, TKR_CODE_LIMIT, "second");
    expect_warning(TKR_CODE_APPLICATION);
    expect_error(TKR_CODE_LIMIT);

    tkr_message message;
    ck_assert(tkr_message_at(1, &message));
    ck_assert(message.severity == TKR_ERROR && message.code == TKR_CODE_LIMIT && message.line == 8);
    ck_assert_str_eq(message.file, "b.c");
    ck_assert_str_eq(message.text, "second");
    ck_assert(!tkr_message_at(2, &message) && !tkr_message_at(0, NULL));

    tkr_dismiss_messages();
    ck_assert(!tkr_message_at(0, &message));
    ck_assert_int_eq(tkr_close(), 1);
}
END_TEST

START_TEST(notes_do_not_push_out_an_error) {
    tkr_report(TKR_ERROR, TKR_CODE_APPLICATION, "grave");
    for (int i = 0; i < 100; i++)
        tkr_report(TKR_NOTE, TKR_CODE_APPLICATION, "note %d", i);
    discard_messages();
    tkr_message message;
    ck_assert(tkr_message_at(0, &message));
    ck_assert_str_eq(message.text, "grave");
    ck_assert(tkr_message_at(31, &message) && !tkr_message_at(32, &message));
    ck_assert_str_eq(message.text, "note 99");
    tkr_close();
    ck_assert(!tkr_message_at(0, &message));
}
END_TEST

void add_message_tests(Suite *suite) {
    TCase *tests = add_case(suite, "messages");
    tcase_add_test(tests, current_messages_are_listed_beside_the_callback);
    tcase_add_test(tests, notes_do_not_push_out_an_error);
}
