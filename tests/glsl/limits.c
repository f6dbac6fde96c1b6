// The limits that keep a driver alive: each is tried from both sides.
#include "pair.h"

#include "base/message.h"
#include "base/text.h"

#define MAIN_START "uniform float u; out vec4 o;\nvoid main() { "

// Tries the text as each stage. `complaint` is NULL if it must be accepted.
static void judge(const char *text, int line, const char *complaint) {
    for (enum stage stage = 0; stage < PAIR_COUNT; stage++) {
        const bool is_vertex = stage == STAGE_VERTEX;
        const bool ok =
            tkr__shaders_check_limits(load_pair(is_vertex ? text : NULL, is_vertex ? NULL : text));
        ck_assert_msg(ok == !complaint, "%s: %.200s", ok ? "accepted" : "refused", text);
        if (!ok) {
            const struct captured_message *message =
                expect_error(TKR_CODE_LIMIT, is_vertex ? "a.vert" : "a.frag", complaint);
            ck_assert_int_eq(message->line, line);
        }
        tkr__forget_messages();
    }
}

static const struct {
    const char *opener, *middle, *closer;
    size_t accepted, refused;
} repetitions[] = {
    {"u + ", "u", "", 15996, 15997},
    {"u * ", "u", "", 15996, 15997},
    {"o.x + ", "u", "", 15990, 16000},
    {"(", "u", ")", 3999, 4000},
    {"(", "u", "", 3999, 4000},
    {"sin(", "u", ")", 3999, 4000},
    {"- ", "u", "", 3990, 4000},
    {"", "o", ".yxzw", 3999, 4000},
    {"", "o", "[0]", 3999, 4000},
    {"(", "o", ".x.x.x)", 999, 1000},
    {"b && ", "b", "", 3999, 4000},
    {"o = ", "o", "", 3999, 4000},
    {"b ? u : ", "u", "", 1599, 1600},
    {"{", "", "}", 3999, 4000},
    {"if (b) ", "", "", 1590, 1600},
    {"for (;;) ", "", "", 17, 18},
    {"while (b) { ", "", "}", 17, 18},
    {"if (b) for (;;) o = o; else ", "", "", 1400, 1600},
    {"if (b) o = o; else ", "", "", 1590, 1600},
    {"if (b) { o = o; } else ", "", "", 1590, 1600},
};

START_TEST(deep_code_is_refused) {
    const size_t counts[] = {repetitions[_i].accepted, repetitions[_i].refused, 50000};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        judge(nest(MAIN_START, repetitions[_i].opener, counts[i], repetitions[_i].middle,
                   repetitions[_i].closer, "; }"),
              2, i == 0 ? NULL : "the limit is 16000");
}
END_TEST

START_TEST(long_flat_code_is_accepted) {
    judge(nest("const float table[] = float[](", "-1.0 + 2.0, ", 30000, "0.0);", "", ""), 0, NULL);
    judge(nest(MAIN_START, "if (u > 0.0) { o += o * u; } else o.x = u;", 9000, "}", "", ""), 0,
          NULL);
    judge(nest(MAIN_START "switch (i) {", "case 1: o = -o; break;", 9000, "}}", "", ""), 0, NULL);
    judge(nest("#if 0\nfloat a[99999999] = ", "u + ", 20000, "u;\n#endif", "", ""), 0, NULL);
}
END_TEST

START_TEST(macros_and_includes_hide_nothing) {
    write_text("sum.glsl", nest("\n\nfloat sum = ", "TEN ", 1601, "1.0;", "", ""));
    const char *text = "#define TEN 1.+1.+1.+1.+1.+1.+1.+1.+1.+1.+\n#include \"sum.glsl\"";
    ck_assert(!tkr__shaders_check_limits(load_pair(NULL, text)));
    expect_error(TKR_CODE_LIMIT, "sum.glsl:3:", "16000");
}
END_TEST

static const struct {
    const char *text;
    const char *complaint;
} declarations[] = {
    {"uniform mat4 bones[256]; uniform Lights { vec4 a[4096]; }; void main() { bones[i]; a[i]; }"},
    {"uniform vec4 unused[100000000];"},
    {"float a[1048576];"},
    {"float a[1048577];", "1048576"},
    {"float[1024] a[1024];"},
    {"float a[1024][1025];", "1048576"},
    {"float a[16][16][16][16][16][16];", "1048576"},
    {"uniform vec4 a[100000000]; void main() { a[0]; }", "1048576"},
    {"uniform vec4 a[]; void main() { a[100000000]; }", "1048576"},
    {"uniform float a[600000], b[600000]; void main() { a[0] + b[0]; }", "together"},
    {"uniform struct { vec4 a[100000000]; } material;", "1048576"},
    {"uniform Block { vec4 a[100000000]; };", "1048576"},
    {"uniform Block { vec4 a[2000]; } blocks[2000];", "1048576"},
    {"in vec4 a[100000000];", "1048576"},
    {"out vec4 a[0x7fffffff];", "1048576"},
    {"void f(float a[100000000]) {}", "1048576"},
    {"float[100000000] f();", "1048576"},
    {"void main() { float[100000000](1.0); }", "1048576"},
    {"void main() { const int n = 1 << 13; float a[n * n]; }", "1048576"},
    {"float a[4000000000u];", "1048576"},
    {"float a[int(1e8)];", "1048576"},
    {"float a[int(1e8 / 1e6)];"},
    {"const float side = 1e4; float a[abs(int(pow(side, 2.0)))];", "1048576"},
    {"struct S { float x; }; S a[262144];"},
    {"struct S { float x; }; S a[262145];", "1048576"},
    {"struct S { float x[2000]; }; void main() { S a[2000]; }", "1048576"},
    {"void main() { float a[65536]; a[i] = 1.0; }"},
    {"void main() { float a[65537]; a[i] = 1.0; }", "65536"},
    {"void main() { float a[65537]; a[9] = 1.0; }"},
    {"struct S { float a[65537]; }; void main() { S s; s.a[i] = 1.0; }", "65536"},
    {"struct S { float a[65537], b[2]; }; void main() { S s; s.b[i] == s.a[1]; }"},
    {"void main() { float a[4096], b[4096]; a == b; }"},
    {"void main() { float a[4097], b[4097]; a == b; }", "4096"},
};

START_TEST(large_declarations_are_refused) {
    judge(nest("\n", "", 0, declarations[_i].text, "", ""), 2, declarations[_i].complaint);
}
END_TEST

START_TEST(what_the_parser_is_unsure_of_is_still_judged) {
    judge("#ifdef GL_ARB_gpu_shader5\n#define N 99999999\n#endif\nfloat a[N];", 4, "1048576");
    judge(nest("const int n = 99999999; void main() ", "{", 200, "float a[n];", "}", ""), 1,
          "1048576");
}
END_TEST

// Judges `first`, then a line for each level. In `level`, # is its number and @ the one before.
static void judge_levels(const char *first, const char *level, int count, const char *complaint) {
    struct text text = {0};
    tkr__text_append(&text, first);
    for (int i = 1; i <= count; i++) {
        tkr__text_append(&text, "\n");
        for (const char *at = level; *at; at++)
            if (*at == '#' || *at == '@')
                tkr__text_format(&text, "%d", *at == '#' ? i : i - 1);
            else
                tkr__text_append_span(&text, at, 1);
    }
    judge(tkr__text_view(&text), count + 1, complaint);
    tkr__text_free(&text);
}

static const struct {
    const char *first, *level;
    int accepted;
    const char *complaint;
} towers[] = {
    {"struct S0 { float a; };", "struct S# { S@ a, b; };", 18, "1048576"},
    {"struct S0 { float a; };", "struct S# { S@ a[8]; };", 6, "1048576"},
    {"struct S0 { float a; };", "struct S# { S@ a; };", 1023, "1024"},
    {"void f0() {}", "void f#() { f@(); f@(); }", 16, "1000000"},
    {"void f0() {}", "void f#() { f@(); }", 1142, "16000"},
};

START_TEST(one_level_too_many_is_refused) {
    judge_levels(towers[_i].first, towers[_i].level, towers[_i].accepted, NULL);
    judge_levels(towers[_i].first, towers[_i].level, towers[_i].accepted + 1, towers[_i].complaint);
}
END_TEST

START_TEST(calls_are_followed_through_prototypes) {
    judge("void a(); void b() { a(); } void a() { b(); }", 0, NULL);
    const char *head =
        "void a(); void b();\nvoid main() { a(); }\n#define TEN(x) x x x x x x x x x x\n"
        "void a() { TEN(TEN(TEN(b();))) }\nvoid b() {";
    judge(nest(head, "u++;", 300, "}", "", ""), 0, NULL);
    judge(nest(head, "u++;", 400, "}", "", ""), 4, "1000000");
}
END_TEST

void add_limit_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "limits");
    ADD_TABLE_TEST(tests, deep_code_is_refused, repetitions);
    tcase_add_test(tests, long_flat_code_is_accepted);
    tcase_add_test(tests, macros_and_includes_hide_nothing);
    ADD_TABLE_TEST(tests, large_declarations_are_refused, declarations);
    tcase_add_test(tests, what_the_parser_is_unsure_of_is_still_judged);
    ADD_TABLE_TEST(tests, one_level_too_many_is_refused, towers);
    tcase_add_test(tests, calls_are_followed_through_prototypes);
}
