// The text that reaches the driver, from files saved in any form.
#include "pair.h"

START_TEST(plain_text_reaches_the_driver_unchanged) {
    const char *text = CORE "#define N 2\nout vec4 c;\n" EMPTY_MAIN;
    ck_assert_str_eq(load_pair(NULL, text)->texts[STAGE_FRAGMENT], text);
}
END_TEST

static const char *const saved_forms[] = {
    "text_bom.frag",
    "text_crlf.frag",
    "text_utf16.frag",
    "text_no_version.frag",
    "text_no_final_newline.frag",
    "text_utf8_comment.frag",
    "text_blank_first_es.frag",
    "árnyaló 色.frag",
};

START_TEST(every_saved_form_becomes_ascii_under_a_version) {
    const char *path = nest(TEST_CASES "shaders/", "", 0, saved_forms[_i], "", "");
    const struct shaders *shaders = load_request((struct shader_request){.paths = {NULL, path}});
    ck_assert_str_eq(list_uniforms(shaders), "vec3 material.solidColor");
    const char *text = shaders->texts[STAGE_FRAGMENT];
    ck_assert_mem_eq(text, CORE, strlen(CORE));
    for (; *text; text++)
        ck_assert(*text == '\n' || (*text >= ' ' && *text <= '~'));
    ck_assert_uint_eq(shaders->files.count, 1);
    ck_assert_str_eq(shaders->files.items[0], path);
}
END_TEST

static const struct {
    const char *text;
    tkr_code code;
    const char *place;
    const char *cause;
} refusals[] = {
    {"", TKR_CODE_BAD_TEXT, "a.frag:0:", "empty"},
    {"\xEF\xBB\xBF \r\n\t", TKR_CODE_BAD_TEXT, "a.frag:0:", "empty"},
    {"// to do\n", TKR_CODE_BAD_TEXT, "a.frag:0:", "but for comments"},
    {CORE "\nint\u00A0a;", TKR_CODE_SHADER_COMPILE, "a.frag:3:", "non-breaking space (U+00A0)"},
    {CORE "int\xA0 a;", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "non-breaking space"},
    {"#version\u00A0330", TKR_CODE_SHADER_COMPILE, "a.frag:1:", "non-breaking space"},
    {CORE "int a = \u22121;", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "type - in its place"},
    {CORE "#define \u00E9 1", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "U+00E9"},
    {CORE "int \U0001F600;", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "U+1F600"},
    {"#include\u00A0\"a\"", TKR_CODE_SHADER_COMPILE, "a.frag:1:", "non-breaking space"},
    {"#pragma tukor\u00A0row_vectors", TKR_CODE_SHADER_COMPILE, "a.frag:1:", "non-breaking space"},
    {CORE "\n/* a\nb", TKR_CODE_SHADER_COMPILE, "a.frag:3:", "never ends"},
    {"#version 300\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:1:", "300 es"},
    {"\n#version 330 es\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "330 core"},
    {"#version 3.3\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:1:", "does not exist"},
    {"#version 330 core;\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:1:", "alone on its line"},
    {"int a;\n" CORE, TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "move it"},
    {CORE CORE, TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "once"},
    {CORE "#if 1\n#if 0\n#endif\n", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "no #endif"},
    {CORE "#else\n", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "#else has no #if"},
    {CORE "#line x\n", TKR_CODE_SHADER_COMPILE, "a.frag:2:", "line number"},
    {CORE "#pragma tukor row_vector\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "row_vectors"},
    {CORE "#pragma tukkor row_vectors\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "no such"},
    {CORE "#pragma tukor\n", TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "no such"},
};

START_TEST(bad_text_gets_one_message) {
    ck_assert(try_pair(NULL, refusals[_i].text)->failed);
    expect_error(refusals[_i].code, refusals[_i].place, refusals[_i].cause);
}
END_TEST

START_TEST(comments_and_skipped_lines_may_hold_anything) {
    const struct shaders *shaders =
        load_pair(NULL, "/* \u8272 \" */ // it's\n" CORE "#if 0\n\u00E9\n#endif\n"
                        "#define A /* one\ntwo */ 3\n// gone \\\nuniform int gone;\n"
                        "uniform fl\\\noat a[A]; /*/ uniform int b; **/");
    ck_assert_str_eq(list_uniforms(shaders), "float a[3] unread");
    assert_lacks(shaders->texts[STAGE_FRAGMENT], "\u00E9");
}
END_TEST

START_TEST(a_missing_file_is_still_watched) {
    const struct shaders *shaders = load_request((struct shader_request){.paths = {"gone.vert"}});
    ck_assert(shaders->failed);
    expect_error(TKR_CODE_MISSING_FILE, "gone.vert");
    ck_assert_uint_eq(shaders->files.count, 1);
    ck_assert_str_eq(shaders->files.items[0], "gone.vert");
}
END_TEST

START_TEST(defines_reach_both_stages) {
    const char *defines[] = {"FOG", "N=2 + 1", "BLANK="};
    const struct shaders *shaders = load_request((struct shader_request){
        .texts = {CORE "uniform float a[N BLANK];", CORE "#if FOG\nuniform int b;\n#endif"},
        .defines = defines,
        .define_count = COUNT_OF(defines),
    });
    ck_assert_str_eq(list_uniforms(shaders), "float a[3] unread, int b unread");
    assert_contains(shaders->texts[STAGE_VERTEX], CORE "#define FOG 1\n#define N 2 + 1\n");
}
END_TEST

static const char *const bad_defines[] = {NULL, "", "1A", "A B", "A=1\nint a;", "A=/*", "A=\\"};

START_TEST(a_define_cannot_spill_into_the_shader) {
    const struct shader_request request = {.defines = &bad_defines[_i], .define_count = 1};
    ck_assert(load_request(request)->failed);
    expect_error(TKR_CODE_BAD_ARGUMENT, "define");
}
END_TEST

START_TEST(pragmas_fix_the_convention) {
    ck_assert_int_eq(load_pair(NULL, NULL)->pragma, CONVENTION_UNSTATED);
    const struct shaders *shaders =
        load_pair(CORE "#if 0\n#pragma tukor column_vectors\n#endif\n#pragma optimize(off)\n",
                  CORE " # pragma  tukor row_vectors // as in the lecture\n");
    ck_assert_int_eq(shaders->pragma, CONVENTION_ROW_VECTORS);
    assert_contains(shaders->texts[STAGE_VERTEX], "#pragma optimize(off)");

    try_pair(CORE "#pragma tukor column_vectors\n", CORE "#pragma tukor row_vectors\n");
    expect_error(TKR_CODE_SHADER_DIRECTIVE, "a.frag:2:", "a.vert says column_vectors");
}
END_TEST

static const struct {
    const char *written[STAGE_COUNT];
    bool is_es;
    bool accepts_es;
    const char *given[STAGE_COUNT];
    bool gets_precisions;
} dialects[] = {
    {{ES, ES}, false, true, {ES, ES}},
    {{ES, ES}, false, false, {CORE, CORE}},
    {{ES, ES}, true, true, {ES, ES}},
    {{CORE, ES}, false, true, {CORE, CORE}},
    {{CORE, CORE}, true, true, {ES, ES}, true},
    {{CORE, ES}, true, true, {ES, ES}, true},
    {{ES, "int a;"}, true, true, {ES, ES}, true},
    {{"#version 310 es\n", CORE}, true, true, {"#version 310 es\n", "#version 310 es\n"}, true},
    {{"#version 450\n", ES}, false, true, {"#version 450\n", CORE}},
};

START_TEST(the_header_changes_only_where_it_must) {
    for (size_t stage = 0; stage < PAIR_COUNT; stage++) {
        struct shader_request request = {
            .texts = {dialects[_i].written[STAGE_VERTEX], dialects[_i].written[STAGE_FRAGMENT]},
            .is_es = dialects[_i].is_es,
            .accepts_es = dialects[_i].accepts_es,
        };
        request.texts[stage] = nest(request.texts[stage], "", 0, EMPTY_MAIN, "", "");
        const char *text = load_request(request)->texts[stage];
        ck_assert_mem_eq(text, dialects[_i].given[stage], strlen(dialects[_i].given[stage]));
        ck_assert(dialects[_i].gets_precisions == !!strstr(text, "precision highp sampler3D;"));
    }
}
END_TEST

START_TEST(default_precisions_follow_the_extensions) {
    const struct shader_request request = {
        .texts = {NULL, CORE "#extension GL_EXT_a : enable\n" EMPTY_MAIN},
        .is_es = true,
    };
    assert_contains(load_request(request)->texts[STAGE_FRAGMENT], "enable\nprecision highp float;");
}
END_TEST

void add_loading_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "loading");
    tcase_add_test(tests, plain_text_reaches_the_driver_unchanged);
    ADD_TABLE_TEST(tests, every_saved_form_becomes_ascii_under_a_version, saved_forms);
    ADD_TABLE_TEST(tests, bad_text_gets_one_message, refusals);
    tcase_add_test(tests, comments_and_skipped_lines_may_hold_anything);
    tcase_add_test(tests, a_missing_file_is_still_watched);
    tcase_add_test(tests, defines_reach_both_stages);
    ADD_TABLE_TEST(tests, a_define_cannot_spill_into_the_shader, bad_defines);
    tcase_add_test(tests, pragmas_fix_the_convention);
    ADD_TABLE_TEST(tests, the_header_changes_only_where_it_must, dialects);
    tcase_add_test(tests, default_precisions_follow_the_extensions);
}
