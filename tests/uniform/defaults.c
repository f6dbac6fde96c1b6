// #pragma tukor default.
#include "suite.h"
#include "support/stage.h"

#include <stdio.h>

static tkr_program program_with(const char *pragmas) {
    char vertex[1024];
    snprintf(vertex, sizeof vertex,
             "#version 300 es\n"
             "%s\n"
             "in vec4 vertexPosition; in vec4 extra; out vec4 color;\n"
             "uniform struct { vec4 color; float ramp[2]; int count; mat2 turn; } material;\n"
             "void main() {\n"
             "    gl_Position = vertexPosition;\n"
             "    color = material.color + vec4(extra.r, 0, material.ramp[1], extra.a - 1.0);\n"
             "}\n",
             pragmas);
    return tkr_program_from_text(vertex, "#version 300 es\nprecision highp float; in vec4 color;\n"
                                         "out vec4 result; void main() { result = color; }");
}

START_TEST(it_serves_until_a_value_is_set_and_after_it_is_unset) {
    struct stage stage = stage_with(program_with("#pragma tukor default material.color .1 4e-1\n"
                                                 "#pragma tukor default material.ramp 0.8 // all\n"
                                                 "#pragma tukor default extra 0.1"));
    show(&stage);
    assert_shade(0, 0, 0.2, 0.4, 0.8);
    ck_assert_float_eq(tkr_get_float(stage.material, "ramp[1]"), 0.8f);
    ck_assert(!tkr_is_set(stage.material, "color"));
    tkr_set(stage.material, "color", 0, 0, 0);
    show(&stage);
    assert_shade(0, 0, 0.1, 0, 0.8);
    tkr_unset(stage.material, "color");
    show(&stage);
    assert_shade(0, 0, 0.2, 0.4, 0.8);
}

START_TEST(programs_that_share_a_geometry_keep_their_own_attribute_defaults) {
    const struct stage dim = stage_with(program_with("#pragma tukor default extra 0.2"));
    const struct stage bright = stage_with(program_with("#pragma tukor default extra 0.6"));
    const struct stage without = stage_with(program_with(""));
    show(&dim);
    assert_shade(0, 0, 0.2, 0, 0);
    show(&bright);
    assert_shade(0, 0, 0.6, 0, 0);
    expect_silence();
    show(&without);
    assert_shade(0, 0, 0, 0, 0);
    expect_warning(TKR_CODE_MISSING_ATTRIBUTE, "extra");
}

START_TEST(mistakes_are_errors_at_their_line) {
    static const char *const mistakes[][2] = {
        {"", "a name and one to four numbers"},
        {"material.color", "a name and one to four numbers"},
        {"material.color 1, 1", "a name and one to four numbers"},
        {"material.color 1-1", "a name and one to four numbers"},
        {"material.color 1e99", "a name and one to four numbers"},
        {"material.color 1 1 1 1 1", "a name and one to four numbers"},
        {"material.colour 1", "material.colour is no attribute"},
        {"color 1", "color is no attribute"},
        {"material.count 1", "only a float"},
        {"material.turn 1", "only a float"},
        {"material.ramp 1 2", "fewer components"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char pragma[128];
        snprintf(pragma, sizeof pragma, "#pragma tukor default %s", mistakes[i][0]);
        ck_assert(!tkr_ok(program_with(pragma)));
        expect_error(TKR_CODE_SHADER_DIRECTIVE, ":2:", mistakes[i][1]);
    }
    ck_assert(tkr_ok(program_with("#pragma tukor default extra 1\n#pragma tukor default extra 1")));
    program_with("#pragma tukor default extra 1\n#pragma tukor default extra 2");
    expect_error(TKR_CODE_SHADER_DIRECTIVE, ":3:", "another default");
}

void add_default_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "defaults");
    tcase_add_test(tests, it_serves_until_a_value_is_set_and_after_it_is_unset);
    tcase_add_test(tests, programs_that_share_a_geometry_keep_their_own_attribute_defaults);
    tcase_add_test(tests, mistakes_are_errors_at_their_line);
}
