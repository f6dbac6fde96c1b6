// Growing arrays.
#include "suite.h"

#include "base/array.h"

typedef ARRAY(int) int_array;

START_TEST(pushes_and_removals_agree_with_a_plain_array) {
    int model[2000];
    size_t count = 0;
    int_array array = {0};
    uint64_t seed = 1;
    for (int step = 0; step < (int)COUNT_OF(model); step++) {
        if (count == 0 || random_below(&seed, 3) > 0) {
            ck_assert(ARRAY_PUSH(&array, step));
            model[count++] = step;
            continue;
        }
        const size_t index = random_below(&seed, (uint32_t)count);
        ARRAY_REMOVE(&array, index);
        count--;
        for (size_t i = index; i < count; i++)
            model[i] = model[i + 1];
    }
    ck_assert_uint_eq(array.count, count);
    ck_assert_mem_eq(array.items, model, count * sizeof *model);
    ARRAY_FREE(&array);
    ck_assert(!array.items && array.count == 0 && array.capacity == 0);
}
END_TEST

START_TEST(growth_is_geometric) {
    int_array array = {0};
    const size_t before = tkr__memory_probe.attempts;
    for (int i = 0; i < 1 << 16; i++)
        (void)ARRAY_PUSH(&array, i);
    ck_assert_uint_eq(array.count, 1 << 16);
    ck_assert_uint_le(tkr__memory_probe.attempts - before, 17);
    ARRAY_FREE(&array);
}
END_TEST

START_TEST(a_failed_push_keeps_the_items) {
    int_array array = {0};
    ck_assert(ARRAY_PUSH(&array, 7));
    while (array.count < array.capacity)
        ck_assert(ARRAY_PUSH(&array, 7));
    const size_t count = array.count;

    fail_allocation(1);
    ck_assert(!ARRAY_PUSH(&array, 8));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    ck_assert_uint_eq(array.count, count);
    ck_assert_int_eq(array.items[count - 1], 7);

    ck_assert(ARRAY_PUSH(&array, 9));
    ck_assert_int_eq(array.items[count], 9);
    ARRAY_FREE(&array);
}
END_TEST

START_TEST(each_visits_the_items_in_order) {
    int_array array = {0};
    int digits = 0;
    ARRAY_EACH (int, item, &array)
        digits++;
    for (int i = 1; i <= 3; i++)
        ck_assert(ARRAY_PUSH(&array, i));
    ARRAY_EACH (int, item, &array)
        digits = digits * 10 + *item;
    ck_assert_int_eq(digits, 123);
    ARRAY_FREE(&array);
}
END_TEST

void add_array_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "array");
    tcase_add_test(tests, pushes_and_removals_agree_with_a_plain_array);
    tcase_add_test(tests, growth_is_geometric);
    tcase_add_test(tests, a_failed_push_keeps_the_items);
    tcase_add_test(tests, each_visits_the_items_in_order);
}
