// The plain C that counts bits where the compiler has no instruction for it.
#define TUKOR_NO_EXTENSIONS
#include "suite.h"

#include "base/compiler.h"

START_TEST(every_run_of_bits_is_counted_and_found) {
    ck_assert_uint_eq(tkr__count_bits(0), 0);
    for (unsigned low = 0; low < 64; low++)
        for (unsigned high = low; high < 64; high++) {
            const uint64_t run = UINT64_MAX << low & UINT64_MAX >> (63 - high);
            const uint64_t ends = UINT64_C(1) << low | UINT64_C(1) << high;
            if (tkr__count_bits(run) != high - low + 1 ||
                tkr__count_bits(ends) != 1U + (low < high) || tkr__lowest_bit(run) != low ||
                tkr__lowest_bit(ends) != low || tkr__highest_bit(run) != high ||
                tkr__highest_bit(ends) != high)
                ck_abort_msg("wrong for the bits from %u to %u", low, high);
        }
}
END_TEST

void add_compiler_tests(Suite *suite) {
    tcase_add_test(add_base_case(suite, "compiler"), every_run_of_bits_is_counted_and_found);
}
