// The JSON writer's layout, quoting and numbers.
#include "suite.h"

#include "base/io/json_writer.h"

#include <math.h>

static void assert_written(struct json_writer *writer, const char *expected) {
    ck_assert(!writer->text.failed);
    ck_assert_str_eq(tkr__text_view(&writer->text), expected);
    tkr__text_free(&writer->text);
}

START_TEST(items_take_a_line_each_unless_inline) {
    struct json_writer writer = {0};
    tkr__json_open(&writer, NULL, '{');
    tkr__json_open(&writer, "empty", '[');
    tkr__json_close(&writer, ']');
    tkr__json_open(&writer, "list", '[');
    tkr__json_open_inline(&writer, NULL, '{');
    tkr__json_open_inline(&writer, "pair", '[');
    tkr__json_number(&writer, NULL, 0.1F);
    tkr__json_number(&writer, NULL, -INFINITY);
    tkr__json_close(&writer, ']');
    tkr__json_bool(&writer, "on", true);
    tkr__json_close(&writer, '}');
    tkr__json_null(&writer, NULL);
    tkr__json_close(&writer, ']');
    tkr__json_close(&writer, '}');
    assert_written(&writer, "{\n  \"empty\": [],\n  \"list\": [\n"
                            "    {\"pair\": [0.1, \"-inf\"], \"on\": true},\n    null\n  ]\n}\n");
}
END_TEST

START_TEST(text_stays_text) {
    static const char *const cases[][2] = {
        {"007", "\"007\""},          {"true", "\"true\""},
        {"kép 😀", "\"kép 😀\""},      {"\"\\\t\n", "\"\\\"\\\\\\t\\u000a\""},
        {"a\xffz", "\"a\\ufffdz\""},
    };
    struct json_writer writer = {.replaces_bad_text = true};
    tkr__json_string(&writer, NULL, cases[_i][0]);
    assert_written(&writer, cases[_i][1]);
}
END_TEST

START_TEST(text_that_is_not_utf8_is_an_error_by_default) {
    struct json_writer writer = {0};
    tkr__json_string(&writer, NULL, "a\xffz");
    ck_assert(writer.text.failed);
    expect_error(TKR_CODE_BAD_TEXT, "starts \"a\"");
    tkr__text_free(&writer.text);
}
END_TEST

void add_json_writer_tests(Suite *suite) {
    TCase *tests = add_case(suite, "json-writer");
    tcase_add_test(tests, items_take_a_line_each_unless_inline);
    tcase_add_loop_test(tests, text_stays_text, 0, 5);
    tcase_add_test(tests, text_that_is_not_utf8_is_an_error_by_default);
}
