// Reading numbers from text, in any locale.
#include "suite.h"

#include "base/array.h"
#include "base/io/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *text;
    double value;
    const char *rest;
} spellings[] = {
    {"2.5", 2.5, ""},
    {"+.5 ", 0.5, " "},
    {"-5.", -5, ""},
    {"1E+3", 1000, ""},
    {"1e", 1, "e"},
    {"2,5", 2, ",5"},
    {"1.2.3", 1.2, ".3"},
    {"0x10", 0, "x10"},
    {"000.000125", 0.000125, ""},
    {"1.5e-30", 1.5e-30, ""},
    {"4.9e-324", 4.9e-324, ""},
    {"1e-99999999999999999999", 0, ""},
    {"-1e99999999999999999999", -INFINITY, ""},
    {"3.14159265358979323846264338327950288", 3.14159265358979323846, ""},
    {"9007199254740993", 9007199254740992.0, ""},
    {"9007199254740993.0000000000000000001", 9007199254740994.0, ""},
};

START_TEST(numbers_read_the_same_in_every_locale) {
    if (_i == 1 && !enter_comma_locale())
        return;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        double wide = 0;
        float narrow = 0;
        ck_assert_pstr_eq(tkr__parse_double(spellings[i].text, &wide), spellings[i].rest);
        ck_assert_pstr_eq(tkr__parse_float(spellings[i].text, &narrow), spellings[i].rest);
        ck_assert_msg(wide == spellings[i].value && narrow == (float)wide, "%s", spellings[i].text);
    }
    float value = 0;
    ck_assert_pstr_eq(tkr__parse_float_with_comma("-2,5e-30 1", &value), " 1");
    ck_assert(value == -2.5e-30F);
}
END_TEST

START_TEST(words_are_not_numbers) {
    static const char *const words[] = {"", "-", ".", "-.", "e5", ".e5", " 1", "nan", "inf", "--1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        double value = 7;
        ck_assert_msg(!tkr__parse_double(words[i], &value) && value == 7, "%s", words[i]);
    }
}
END_TEST

START_TEST(random_numbers_agree_with_the_c_library) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const float original = ldexpf(random_between(&seed, -1, 1), random_below(&seed, 200) - 100);
        const int digit_count = 1 + random_below(&seed, 24);
        char text[64];
        snprintf(text, sizeof text, "%.*g", digit_count, original);
        double wide = 0;
        float narrow = 0;
        tkr__parse_double(text, &wide);
        tkr__parse_float(text, &narrow);
        if (wide != strtod(text, NULL) || (digit_count >= 9 && narrow != original))
            ck_abort_msg("%s", text);
    }
}
END_TEST

void add_number_tests(Suite *suite) {
    TCase *tests = add_plain_case(suite, "number");
    tcase_add_loop_test(tests, numbers_read_the_same_in_every_locale, 0, 2);
    tcase_add_test(tests, words_are_not_numbers);
    tcase_add_test(tests, random_numbers_agree_with_the_c_library);
}
