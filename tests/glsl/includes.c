// #include and #pragma once.
#include "pair.h"

#include <stdio.h>
#include <sys/stat.h>

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

START_TEST(names_are_relative_to_the_including_file) {
    ck_assert_int_eq(mkdir("lib", 0700), 0);
    write_text("lib/light.glsl", "#include \"k\u00E9p.glsl\"\n#include \"../top.glsl\"");
    write_text("lib/k\u00E9p.glsl", "\xEF\xBB\xBF" CORE "uniform int inner;\r\n");
    write_text("top.glsl", "uniform int top;");
    const struct shaders *shaders = load_pair(CORE "#include \"lib\\light.glsl\" // why\n",
                                              CORE "#include \"lib//light.glsl\"");
    ck_assert_str_eq(list_uniforms(shaders), "int inner unread, int top unread");
    ck_assert_str_eq(shaders->uniforms.items[0].file, "lib/k\u00E9p.glsl");
    ck_assert_uint_eq(shaders->files.count, 3);
    ck_assert_uint_eq(occurrences(shaders->texts[STAGE_FRAGMENT], "#version"), 1);
}
END_TEST

START_TEST(only_live_includes_are_read) {
    const struct shaders *shaders =
        load_pair(NULL, CORE
                  "// #include \"a\"\n/*\n#include \"b\"\n*/\n#ifdef NO\n#include \"c\"\n#endif\n");
    ck_assert_uint_eq(shaders->files.count, 0);
    assert_lacks(shaders->texts[STAGE_FRAGMENT], "include");
}
END_TEST

START_TEST(pragma_once_knows_a_file_by_any_spelling) {
    ck_assert_int_eq(mkdir("lib", 0700), 0);
    write_text("once.glsl", "#pragma once\n#include \"once.glsl\"\nint once;\n");
    const char *text = CORE "#include \"once.glsl\"\n#include \"./lib/../once.glsl\"\n";
    const struct shaders *shaders = load_pair(text, text);
    for (size_t stage = 0; stage < PAIR_COUNT; stage++)
        ck_assert_uint_eq(occurrences(shaders->texts[stage], "int once;"), 1);
}
END_TEST

START_TEST(pragma_once_under_a_drivers_macro_is_left_to_the_driver) {
    write_text("once.glsl", "#pragma once\nint once;\n");
    const char *text = load_pair(NULL, CORE "#ifdef GL_EXT_a\n#include \"once.glsl\"\n#endif\n"
                                            "#include \"once.glsl\"\n#include \"once.glsl\"\n")
                           ->texts[STAGE_FRAGMENT];
    ck_assert_uint_eq(occurrences(text, "int once;\n#endif"), 2);
    ck_assert_uint_eq(occurrences(text, "#ifndef TKR_ONCE_"), 2);
}
END_TEST

START_TEST(guards_end_a_cycle) {
    write_text("a.glsl", "#ifndef A\n#define A\n#include \"b.glsl\"\nuniform int a;\n#endif\n");
    write_text("b.glsl", "#ifndef B\n#define B\n#include \"a.glsl\"\nuniform int b;\n#endif\n");
    ck_assert_str_eq(list_uniforms(load_pair(NULL, CORE "#include \"a.glsl\"\n")),
                     "int b unread, int a unread");
}
END_TEST

START_TEST(a_cycle_is_spelt_out) {
    write_text("a.glsl", "#include \"b.glsl\"\n");
    write_text("b.glsl", "\n#include \"a.glsl\"\n");
    ck_assert(try_pair(NULL, CORE "#include \"a.glsl\"\n")->failed);
    expect_error(TKR_CODE_SHADER_DIRECTIVE,
                 "b.glsl:2:", "cycle: a.glsl includes b.glsl includes a.glsl;");
}
END_TEST

// Files 0.glsl to `count`.glsl, each of which includes the next `fan_out` times.
static void write_chain(int count, size_t fan_out) {
    for (int i = 0; i <= count; i++) {
        char path[32];
        char line[32];
        snprintf(path, sizeof path, "%d.glsl", i);
        snprintf(line, sizeof line, "#include \"%d.glsl\"\n", i + 1);
        write_text(path, nest("", line, i < count ? fan_out : 0, "", "", ""));
    }
}

START_TEST(limits_are_stated) {
    const char *text = CORE "#include \"0.glsl\"\n";
    write_chain(31, 1);
    load_pair(NULL, text);
    write_chain(32, 1);
    ck_assert(try_pair(NULL, text)->failed);
    expect_error(TKR_CODE_LIMIT, "31.glsl:1:", "32");
    write_chain(30, 2);
    ck_assert(try_pair(NULL, text)->failed);
    expect_error(TKR_CODE_LIMIT, "4096");

    write_text("wide.glsl", nest("", "                ", 1 << 12, "", "", ""));
    ck_assert(try_pair(NULL, nest(CORE, "#include \"wide.glsl\"\n", 65, "", "", ""))->failed);
    expect_error(TKR_CODE_LIMIT, "a.frag", "4 MiB");
}
END_TEST

START_TEST(a_missing_include_is_watched) {
    const struct shaders *shaders = try_pair(NULL, CORE "\n#include \"later.glsl\"\n");
    expect_error(TKR_CODE_MISSING_FILE, "a.frag:3:", "later.glsl", "3 | #include");
    ck_assert_uint_eq(shaders->files.count, 1);
    ck_assert_str_eq(shaders->files.items[0], "later.glsl");
}
END_TEST

static const char *const bad_includes[] = {
    "#include",        "#include a.glsl",   "#include \"\"",         "#include \"a.glsl",
    "#include \"a\";", "#include <a.glsl>", "#include <tukor/none>", "#include \u201Ca\u201D",
};

START_TEST(malformed_includes_are_refused) {
    ck_assert(try_pair(NULL, bad_includes[_i])->failed);
    expect_error(TKR_CODE_SHADER_DIRECTIVE, "a.frag:1:", "quot");
}
END_TEST

START_TEST(an_included_file_cannot_change_the_dialect) {
    write_text("header.glsl", ES);
    ck_assert(try_pair(NULL, "#include \"header.glsl\"")->failed);
    expect_error(TKR_CODE_SHADER_DIRECTIVE, "header.glsl:1:", "a.frag");
}
END_TEST

START_TEST(stock_shaders_need_no_disk) {
    const struct shaders *shaders = load_request((struct shader_request){
        .paths = {"tukor/failed.vert", "far/away.frag"},
        .texts = {NULL, CORE "#include <tukor/failed.frag>"},
    });
    ck_assert_uint_eq(shaders->files.count, 0);
    ck_assert_int_eq(shaders->pragma, CONVENTION_COLUMN_VECTORS);
    ck_assert_str_eq(shaders->outputs.items[0].name, "fragmentColor");
    ck_assert(tkr__shaders_position_use(shaders, NULL, 0).is_cullable);

    size_t failed_count = 0;
    for (size_t i = 0; tkr__stock_shader_path(i); i++)
        failed_count += occurrences(tkr__stock_shader_path(i), "tukor/failed.");
    ck_assert_uint_eq(failed_count, 2);
}
END_TEST

void add_include_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "includes");
    tcase_add_test(tests, names_are_relative_to_the_including_file);
    tcase_add_test(tests, only_live_includes_are_read);
    tcase_add_test(tests, pragma_once_knows_a_file_by_any_spelling);
    tcase_add_test(tests, pragma_once_under_a_drivers_macro_is_left_to_the_driver);
    tcase_add_test(tests, guards_end_a_cycle);
    tcase_add_test(tests, a_cycle_is_spelt_out);
    tcase_add_test(tests, limits_are_stated);
    tcase_add_test(tests, a_missing_include_is_watched);
    ADD_TABLE_TEST(tests, malformed_includes_are_refused, bad_includes);
    tcase_add_test(tests, an_included_file_cannot_change_the_dialect);
    tcase_add_test(tests, stock_shaders_need_no_disk);
}
