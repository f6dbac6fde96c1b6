// Extreme shaders, and running out of memory.
#include "pair.h"

#include "base/message.h"

enum {
    DEEP = 20000 // enough to overflow the stack of a reader that recurses without a limit
};

// Returns whether the shaders can be instanced.
static bool analyse(const struct shaders *shaders) {
    struct instanced_shaders instanced;
    tkr__shaders_position_use(shaders, NULL, 0);
    const bool ok = instance_objects(shaders, NULL, 0, (struct instancing_request){0}, &instanced);
    tkr__instanced_shaders_free(&instanced);
    return ok;
}

static const struct {
    const char *head, *opener, *middle, *closer, *tail;
} nestings[] = {
    {"void main() ", "{", "", "}", ""},
    {"void main() {", "if (a) ", ";", "", "}"},
    {"void main() {", "if (a) {} else ", ";", "", "}"},
    {"void main() { gl_Position = ", "(", "1", ")", "; }"},
    {"void main() { gl_Position = ", "f(", "1", "", ""},
    {"void main() { int a; ", "a = ", "1", "", "; }"},
    {"int b[", "-(", "1", ")", "];"},
    {"uniform ", "struct { ", "int a;", "} a;", ""},
    {"#if ", "(", "1", ")", "\n#endif"},
    {"", "#if 1\n", "", "#endif\n", ""},
    {"", ")", "", "", ""},
};

START_TEST(deep_nesting_is_survived) {
    const char *text = nest(nestings[_i].head, nestings[_i].opener, DEEP, nestings[_i].middle,
                            nestings[_i].closer, nestings[_i].tail);
    const struct shaders *shaders = load_pair(text, NULL);
    analyse(shaders);
    ck_assert(!tkr__shaders_position_use(shaders, NULL, 0).is_cullable);
}
END_TEST

START_TEST(macros_cannot_grow_without_bound) {
    ck_assert(try_pair(NULL, nest("#define F(a) a a a a\n", "F(", 20, "x", ")", ""))->failed);
    expect_error(TKR_CODE_LIMIT, "a.frag:2:", "too many tokens");
    ck_assert(try_pair(NULL, nest("#define F(a) a\n", "F(", 100, "x", ")", ""))->failed);
    expect_error(TKR_CODE_LIMIT, "a.frag:2:", "nested too deeply");
    const char *doubling = "#define J(a) a##a\n#define F(a) J(a)\n";
    ck_assert(try_pair(NULL, nest(doubling, "F(", 20, "x", ")", ""))->failed);
    expect_error(TKR_CODE_LIMIT, "a.frag:3:", "1024");
}
END_TEST

// Returns whether it got to the end.
static bool use_everything(void) {
    const char *define = "N=2";
    const struct shader_request request = {
        .paths = {"tukor/failed.vert", "main.frag"},
        .defines = &define,
        .define_count = 1,
        .is_es = true,
    };
    struct shaders *shaders = tkr__shaders_load(&request);
    const bool ok =
        shaders && !shaders->failed && tkr__shaders_check_limits(shaders) && analyse(shaders);
    tkr__shaders_free(shaders);
    return ok;
}

START_TEST(each_allocation_may_fail) {
    write_text("lib.glsl", "#pragma once\n#define J(a, b) a##b\nuniform J(vec, 2) offsets[N];\n");
    write_text("main.frag", CORE "#include \"lib.glsl\"\n#line 9\n#if N > 1\nout vec4 color;\n"
                                 "#endif\nuniform struct { mat4 modelMatrix; } gameObject;\n"
                                 "void main() { int i; color = gameObject.modelMatrix[i]; }");
    const size_t start = tkr__memory_probe.attempts;
    ck_assert(use_everything());
    const size_t count = tkr__memory_probe.attempts - start;
    for (size_t i = 1; i <= count; i++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + i;
        use_everything();
        expect_error(TKR_CODE_OUT_OF_MEMORY, "");
        expect_silence();
        ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
        tkr__forget_messages();
    }
}
END_TEST

START_TEST(each_allocation_of_a_translation_may_fail) {
    const tkr_alias alias = {"glow", "material.glow"};
    const struct shader_request request = {
        .paths = {"a.vert", "a.frag"},
        .texts = {"attribute vec4 aPos, aColor; uniform mat4 mvp; uniform float round;\n"
                  "void main() { gl_Position = mvp * aPos * round; }",
                  "uniform B { float glow; }; void mainImage(out vec4 c, vec2 p) { c = iMouse; }"},
        .aliases = &alias,
        .alias_count = 1,
        .common_names = true,
    };
    for (size_t i = 1;; i++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + i;
        struct shaders *shaders = tkr__shaders_load(&request);
        const bool is_loaded = shaders && !shaders->failed;
        tkr__shaders_free(shaders);
        ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
        ck_assert(is_loaded == (tkr__memory_probe.attempts < tkr__memory_probe.fail_at));
        if (is_loaded)
            break;
        expect_error(TKR_CODE_OUT_OF_MEMORY, "");
        tkr__forget_messages();
    }
    tkr__memory_probe.fail_at = 0;
}
END_TEST

START_TEST(a_complaint_is_reported_even_without_memory) {
    const struct shaders *shaders = load_pair(NULL, NULL);
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + 1;
    tkr__shaders_report_compile(shaders, STAGE_FRAGMENT, "0:2(1): error: no");
    expect_error(TKR_CODE_OUT_OF_MEMORY, "");
    expect_error(TKR_CODE_SHADER_COMPILE, "a.frag:2:");
}
END_TEST

void add_robustness_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "robustness");
    ADD_TABLE_TEST(tests, deep_nesting_is_survived, nestings);
    tcase_add_test(tests, macros_cannot_grow_without_bound);
    tcase_add_test(tests, each_allocation_may_fail);
    tcase_add_test(tests, each_allocation_of_a_translation_may_fail);
    tcase_add_test(tests, a_complaint_is_reported_even_without_memory);
}
