// Describing the fields of component types.
#include "fields.h"

#include "base/array.h"
#include "suite.h"
#include "support/gl.h"

static const struct {
    const char *name;
    size_t offset, size;
    tkr_field_kind kind;
    size_t scalar_size, width;
} expected[] = {
    {"wide", offsetof(sampler, wide), 8, TKR_FIELD_FLOAT, 8, 1},
    {"small", offsetof(sampler, small), 1, TKR_FIELD_INT, 1, 1},
    {"large", offsetof(sampler, large), 16, TKR_FIELD_UINT, 8, 1},
    {"flag", offsetof(sampler, flag), 1, TKR_FIELD_BOOL, 1, 1},
    {"points", offsetof(sampler, points), 24, TKR_FIELD_FLOAT, 4, 3},
    {"plain_color", offsetof(sampler, plain_color), 12, TKR_FIELD_COLOR, 4, 3},
    {"plain_matrix", offsetof(sampler, plain_matrix), 36, TKR_FIELD_FLOAT, 4, 3},
    {"turn", offsetof(sampler, turn), 16, TKR_FIELD_ROTATION, 4, 4},
    {"way", offsetof(sampler, way), 4, TKR_FIELD_INT, 4, 1},
    {"text", offsetof(sampler, text), 9, TKR_FIELD_TEXT, 1, 1},
    {"inner.owner", offsetof(sampler, inner), 8, TKR_FIELD_OBJECT, 8, 1},
};

START_TEST(the_macros_find_each_type_in_c_and_in_cpp) {
    const bool is_described = _i ? describe_from_cpp() : DESCRIBE_SAMPLER();
    tkr_component_info info;
    ck_assert(is_described && tkr_component_type_at(0, &info));
    ck_assert_str_eq(info.name, "sampler");
    ck_assert_uint_eq(info.field_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const tkr_field *field = &info.fields[i];
        ck_assert_str_eq(field->name, expected[i].name);
        ck_assert_msg(field->offset == expected[i].offset && field->size == expected[i].size &&
                          field->kind == expected[i].kind && field->width == expected[i].width &&
                          field->scalar_size == expected[i].scalar_size,
                      "%s", field->name);
    }
    ck_assert(info.fields[0].min == -1 && info.fields[0].max == 2.5);
    ck_assert_str_eq(info.fields[8].enumerator_names[1], "EAST");
    ck_assert(info.fields[8].enumerator_values[0] == -1 && !info.fields[8].enumerator_names[2]);
    ck_assert(tkr_component_type_at(1, &info) == (_i == 1));
    if (_i) {
        ck_assert_str_eq(info.fields->enumerator_names[1], "shut");
        ck_assert(info.fields->scalar_size == 1 && info.fields->enumerator_values[1] == 200);
    }
}
END_TEST

START_TEST(a_bad_description_leaves_the_old_one) {
    tkr_component_describe(sampler, TKR_FIELD(sampler, flag));
    tkr_component_describe(sampler, TKR_FIELD(sampler, wide), TKR_FIELD(sampler, wide));
    expect_error(TKR_CODE_BAD_ARGUMENT, "\"wide\" is given twice");
    tkr_component_describe(sampler, TKR_COLOR_FIELD(sampler, large));
    expect_error(TKR_CODE_BAD_ARGUMENT, "\"large\"", "three or four floats");
    tkr_component_describe(sampler, TKR_RANGE_FIELD(sampler, small, 2, 1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "from low to high");
    tkr_component_describe(sampler, TKR_ENUM_FIELD(sampler, wide, WEST));
    expect_error(TKR_CODE_BAD_ARGUMENT, "an enum or an integer");
    for (size_t count = 1; count < 8; count++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + count;
        if (tkr_component_describe(sampler, TKR_ENUM_FIELD(sampler, way, WEST, EAST)))
            break;
        tkr_component_info info;
        ck_assert(tkr_component_type_at(0, &info) && info.fields->kind == TKR_FIELD_BOOL);
    }
    tkr__memory_probe.fail_at = 0;
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    discard_messages();
}
END_TEST

void add_field_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "fields");
    tcase_add_loop_test(tests, the_macros_find_each_type_in_c_and_in_cpp, 0, 2);
    tcase_add_test(tests, a_bad_description_leaves_the_old_one);
}
