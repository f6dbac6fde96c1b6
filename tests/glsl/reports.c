// Logs in the forms of drivers that these tests cannot run on; driver.c has the real ones.
#include "pair.h"

#include <stdio.h>

// The driver's line 4 is line 2 of lib.glsl.
static const struct shaders *load_with_include(void) {
    write_text("lib.glsl", "float f() {\n  return oops; // why\n}\n");
    return load_pair(NULL, CORE "#include \"lib.glsl\"\n#line 100\n" EMPTY_MAIN);
}

static const char *const logs[] = {
    "0:2(1): warning: unused\n0:4(10): error: `oops' undeclared\n0:4(3): error: echo\n",
    "WARNING: 0:2: unused\r\nERROR: 0:4: 'oops' : undeclared identifier \r\nERROR: 0:4: echo\r\n",
    "ERROR: 0:4: Use of undeclared identifier 'oops'\n",
    ("Fragment shader failed to compile with the following errors:\n"
     "ERROR: 0:4: error(#143) Undeclared identifier: oops\n"
     "ERROR: error(#273) 1 compilation errors.  No code generated\n\n"),
    "0(2) : warning C7050: unused\n0(4) : error C1008: undefined variable \"oops\"\n",
};

static void expect_oops(void) {
    const char *text =
        expect_error(TKR_CODE_SHADER_COMPILE, "lib.glsl:2:", "oops",
                     "\n    2 |   return oops; // why\n  included from a.frag:2\n", "spelling")
            ->text;
    assert_lacks(text, "unused");
    assert_lacks(text, "echo");
    assert_lacks(text, "rror");
}

START_TEST(every_vendors_log_leads_to_the_users_line) {
    tkr__shaders_report_compile(load_with_include(), STAGE_FRAGMENT, logs[_i]);
    expect_oops();
}
END_TEST

START_TEST(a_link_log_may_hold_compile_errors) {
    tkr__shaders_report_link(load_with_include(), logs[_i]);
    expect_oops();
}
END_TEST

START_TEST(a_heading_names_the_stage) {
    tkr__shaders_report_link(load_pair(NULL, NULL), "Vertex info\n-----\n0(2) : error C0000: no\n");
    expect_error(TKR_CODE_SHADER_COMPILE, "a.vert:2: no\n");
}
END_TEST

START_TEST(further_errors_are_folded_in) {
    tkr__shaders_report_compile(load_with_include(), STAGE_FRAGMENT,
                                "0:7(1): error: first\n0:4(1): error: second\n0:1(1): error: c\n"
                                "0:2(1): error: d\n0:99(1): error: e\n0:3(1): error: f\n");
    expect_error(TKR_CODE_SHADER_COMPILE, "a.frag:100: first (line 4 of the file)",
                 "also lib.glsl:2: second\n    2 |", "also a.frag: e", "and 1 more");
}
END_TEST

START_TEST(unknown_and_empty_logs_still_give_a_message) {
    const struct shaders *shaders = load_pair(NULL, NULL);
    tkr__shaders_report_compile(shaders, STAGE_VERTEX, NULL);
    expect_error(TKR_CODE_SHADER_COMPILE, "a.vert", "no reason");
    tkr__shaders_report_compile(shaders, STAGE_VERTEX, "Internal %s fault\nin the compiler");
    expect_error(TKR_CODE_SHADER_COMPILE, "a.vert", "Internal %s fault", "in the compiler");
    tkr__shaders_report_link(shaders, "");
    expect_error(TKR_CODE_SHADER_LINK, "a.vert and a.frag", "no reason");
    tkr__shaders_report_link(shaders, "error: Too many vertex shader uniform components\n");
    expect_error(TKR_CODE_SHADER_LINK, "a.vert and a.frag do not link: Too many", "smaller");
}
END_TEST

static const struct {
    const char *vertex;
    const char *fragment;
    const char *difference;
} mismatches[] = {
    {"uniform struct { int a, b; } u;", "uniform struct { int b, a; } u;",
     "the member \"a\" in a.vert, but the member \"b\" in a.frag"},
    {"uniform struct { bool a; } u;", "uniform struct { bool a, b; } u;",
     "no further member in a.vert, but the member \"b\" in a.frag"},
    {"struct A { vec3 p; }; uniform struct { A a; } u;",
     "struct A { vec4 p; }; uniform struct { A a; } u;", "\"p\" is vec3 in a.vert, but vec4 in"},
    {"uniform bool u[2];", "uniform bool u[3];", "bool[2] in a.vert, but bool[3] in a.frag"},
    {"struct A { bool a; }; uniform A u;", "uniform struct { bool a; } u;",
     "A in a.vert, but an unnamed struct in a.frag"},
    {"uniform u { bool a; } v;", "uniform u { bvec2 a; } f;", "bool in a.vert, but bvec2 in"},
    {"uniform vec2 u;", "precision mediump float; uniform vec2 u;", "highp in a.vert, but mediump"},
    {"uniform uint u;", "precision mediump int; uniform uint u;", "precision highp int;"},
    {"uniform sampler2D u;", "uniform highp sampler2D u;", "lowp in a.vert, but highp in a.frag"},
};

START_TEST(a_mismatch_is_found_from_the_tokens) {
    char vertex[256];
    snprintf(vertex, sizeof vertex, ES "%s" EMPTY_MAIN, mismatches[_i].vertex);
    const struct shader_request request = {
        .texts = {vertex, nest(ES "\n", "", 0, mismatches[_i].fragment, "", EMPTY_MAIN)},
        .is_es = true,
    };
    tkr__shaders_report_link(load_request(request), "ERROR: Uniform type mismatch '<noname>'");
    expect_error(TKR_CODE_STRUCT_MISMATCH, "a.frag:3: the uniform \"u\"",
                 "a.vert:2:", mismatches[_i].difference);
}
END_TEST

START_TEST(precision_means_nothing_on_the_desktop) {
    const struct shaders *shaders =
        load_pair("uniform lowp int u;" EMPTY_MAIN, "uniform highp int u;" EMPTY_MAIN);
    tkr__shaders_report_link(shaders, "error: something else about uniform `u'");
    expect_error(TKR_CODE_SHADER_LINK, "something else");
}
END_TEST

START_TEST(only_an_input_that_is_read_and_unmatched_is_loose) {
    tkr__shaders_warn_of_loose_inputs(
        load_pair("out vec2 a; layout(location = 1) out vec2 b; out Block { int c; } v;",
                  "in vec2 a, idle; layout(location = 1) in vec2 x; in Block { int c; };"
                  "in vec4 gl_FragCoord; void main() { a + x + c + gl_FragCoord; }"));
    expect_silence();
    tkr__shaders_warn_of_loose_inputs(load_pair(NULL, "in vec2 a; void main() { a; }"));
    expect_warning(TKR_CODE_SHADER_LINK, "a.frag:1: a.vert and a.frag", "no output \"a\"");
}
END_TEST

void add_report_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "reports");
    ADD_TABLE_TEST(tests, every_vendors_log_leads_to_the_users_line, logs);
    ADD_TABLE_TEST(tests, a_link_log_may_hold_compile_errors, logs);
    tcase_add_test(tests, a_heading_names_the_stage);
    tcase_add_test(tests, further_errors_are_folded_in);
    tcase_add_test(tests, unknown_and_empty_logs_still_give_a_message);
    ADD_TABLE_TEST(tests, a_mismatch_is_found_from_the_tokens, mismatches);
    tcase_add_test(tests, precision_means_nothing_on_the_desktop);
    tcase_add_test(tests, only_an_input_that_is_read_and_unmatched_is_loose);
}
