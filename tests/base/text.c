// Growing strings, symbols and hashes.
#include "suite.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/symbol.h"
#include "base/text.h"

#include <stdio.h>

START_TEST(appends_run_on) {
    struct text text = {0};
    ck_assert_str_eq(tkr__text_view(&text), "");
    tkr__text_append(&text, "vec");
    tkr__text_append_span(&text, "34", 1);
    tkr__text_format(&text, " %s[%d]", "ramp", 12);
    ck_assert_str_eq(tkr__text_view(&text), "vec3 ramp[12]");
    ck_assert_uint_eq(text.length, 13);

    char *taken = tkr__text_take(&text);
    ck_assert_str_eq(taken, "vec3 ramp[12]");
    ck_assert_str_eq(tkr__text_view(&text), "");
    tkr__free(taken);
}
END_TEST

START_TEST(formats_of_any_length_come_out_whole) {
    const int lengths[] = {0, 1, 255, 256, 100000};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        char *text = tkr__format("%*s", lengths[i], "");
        ck_assert_uint_eq(strlen(text), lengths[i]);
        tkr__free(text);
    }
}
END_TEST

START_TEST(text_with_a_part_missing_is_never_handed_over) {
    struct text text = {0};
    tkr__text_append(&text, "first");
    fail_allocation(1);
    tkr__text_format(&text, "%1000s", "lost");
    tkr__text_append(&text, "last");
    ck_assert_ptr_null(tkr__text_take(&text));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
}
END_TEST

static symbol intern_number(int number) {
    char name[32];
    snprintf(name, sizeof name, "name%d", number);
    const symbol found = tkr__intern(name);
    ck_assert(!found || strcmp(found, name) == 0);
    return found;
}

START_TEST(equal_names_share_a_symbol) {
    const symbol camera = tkr__intern("camera");
    for (int i = 0; i < 1000; i++)
        ck_assert_ptr_nonnull(intern_number(i));
    ck_assert_ptr_eq(tkr__intern_span("camera.position", 6), camera);
    ck_assert_str_eq(tkr__intern_span("camera", 3), "cam");
    ck_assert_str_eq(tkr__intern(""), "");
}
END_TEST

// The first name takes three allocations: its entry, the table and the buckets.
START_TEST(a_failed_symbol_can_be_made_later) {
    fail_allocation((size_t)_i);
    ck_assert_ptr_null(intern_number(1));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(intern_number(1));
}
END_TEST

START_TEST(a_hash_depends_on_every_bit_and_on_the_length) {
    unsigned char bytes[21] = {0};
    const uint64_t whole = tkr__hash(HASH_INITIAL_STATE, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (unsigned char)(1U << bit % 8);
        ck_assert_uint_ne(tkr__hash(HASH_INITIAL_STATE, bytes, sizeof bytes), whole);
        bytes[bit / 8] = 0;
    }
    for (size_t size = 0; size < sizeof bytes; size++)
        ck_assert_uint_ne(tkr__hash(HASH_INITIAL_STATE, bytes, size), whole);
}
END_TEST

START_TEST(the_hash_of_a_whole_file_depends_on_every_byte_and_on_its_place) {
    static unsigned char bytes[8203];
    const uint64_t whole = tkr__hash(HASH_INITIAL_STATE, bytes, sizeof bytes);
    uint64_t latest[8] = {0};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = 1;
        const uint64_t hash = tkr__hash(HASH_INITIAL_STATE, bytes, sizeof bytes);
        ck_assert(hash != whole && hash != latest[i % 8]);
        latest[i % 8] = hash;
        bytes[i] = 0;
    }
}
END_TEST

START_TEST(a_running_hash_tells_where_its_parts_meet) {
    const uint64_t left = tkr__hash_string(tkr__hash_string(HASH_INITIAL_STATE, "ab"), "c");
    const uint64_t right = tkr__hash_string(tkr__hash_string(HASH_INITIAL_STATE, "a"), "bc");
    ck_assert_uint_ne(left, right);
}
END_TEST

void add_text_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "text");
    tcase_add_test(tests, appends_run_on);
    tcase_add_test(tests, formats_of_any_length_come_out_whole);
    tcase_add_test(tests, text_with_a_part_missing_is_never_handed_over);
    tcase_add_test(tests, equal_names_share_a_symbol);
    tcase_add_loop_test(tests, a_failed_symbol_can_be_made_later, 1, 4);
    tcase_add_test(tests, a_hash_depends_on_every_bit_and_on_the_length);
    tcase_add_test(tests, the_hash_of_a_whole_file_depends_on_every_byte_and_on_its_place);
    tcase_add_test(tests, a_running_hash_tells_where_its_parts_meet);
}
