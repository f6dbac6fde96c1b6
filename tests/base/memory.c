// Allocation, and its failure.
#include "suite.h"

#include "base/memory.h"

START_TEST(new_memory_is_zeroed_and_counted) {
    const char zeros[48] = {0};
    char *block = tkr__allocate(3, 16);
    ck_assert_mem_eq(block, zeros, sizeof zeros);
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, 1);
    block = tkr__reallocate(block, 100, 16);
    ck_assert_mem_eq(block, zeros, sizeof zeros);
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, 1);
    tkr__free(block);
    tkr__free(NULL);
}
END_TEST

START_TEST(no_bytes_is_no_failure) {
    void *blocks[] = {tkr__allocate(0, 8), tkr__allocate(8, 0), tkr__duplicate(NULL, 0)};
    for (size_t i = 0; i < 3; i++) {
        ck_assert_ptr_nonnull(blocks[i]);
        tkr__free(blocks[i]);
    }
}
END_TEST

START_TEST(a_size_that_wraps_round_is_refused) {
    ck_assert_ptr_null(tkr__allocate(SIZE_MAX / 2 + 2, 2));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
}
END_TEST

START_TEST(a_failed_reallocation_keeps_the_block) {
    char *text = tkr__copy_span("mirrors", 6);
    ck_assert_ptr_null(tkr__reallocate(text, SIZE_MAX / 2 + 2, 2));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    ck_assert_str_eq(text, "mirror");
    tkr__free(text);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "memory");
    tcase_add_test(tests, new_memory_is_zeroed_and_counted);
    tcase_add_test(tests, no_bytes_is_no_failure);
    tcase_add_test(tests, a_size_that_wraps_round_is_refused);
    tcase_add_test(tests, a_failed_reallocation_keeps_the_block);
}
