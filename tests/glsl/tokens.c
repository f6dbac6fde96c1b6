// The tokens that the preprocessor leaves.
#include "pair.h"

#include "glsl/unit.h"

#define IF(condition) "#if " condition "\nyes\n#else\nno\n#endif\n"

// An uncertain token is followed by a question mark.
static const struct {
    const char *text;
    const char *tokens;
} expansions[] = {
    {"a<<=b+++1.e-3f*.5-0x1e+2;v.xy", "a <<= b ++ + 1.e-3f * .5 - 0x1e + 2 ; v . xy"},
    {"#define A B\n#define B 1\nA\n#undef B\nA", "1 B"},
    {"#define A A + B\n#define B A\nA", "A + A"},
    {"#define F(a, b) b a\nF((1, 2),\n3) F", "3 ( 1 , 2 ) F"},
    {"#define F (a) a\nF", "( a ) a"},
    {"#define F() x\n#define G(a) [a]\nF() G()", "x [ ]"},
    {"#define F(a) a + 1\nF(F(2))", "2 + 1 + 1"},
    {"#define F(a) a\n#define G F\nG(1) F(G)(2)", "1 F ( 2 )"},
    {"#define J(a, b) a##b\n#define N 4\n#define K(a) J(vec, a)\nJ(vec, N) K(N) J(, x) J(N, )",
     "vecN vec4 x 4"},
    {"#define F(a) a\nF(1, 2)", "1?"},
    {"__VERSION__\n__LINE__", "330 3"},
    {IF("1 + 2 * 3 == 7 && (8 >> 1 | 1) % 3 == 2 && -~0 == !0 && 010 < 0xA"), "yes"},
    {IF("defined A || defined(GL_ES) || UNDEFINED"), "no"},
    {"#define A\n" IF("defined A && __VERSION__ >= 330"), "yes"},
    {"#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1\nd\n#else\ne\n#endif", "c"},
    {IF("GL_ARB_gpu_shader5"), "yes? no?"},
    {IF("defined(GL_EXT_a) && 0"), "no"},
    {IF("defined(GL_EXT_a) || 1"), "yes"},
    {IF("1 / 0"), "yes? no?"},
    {IF("(1"), "yes? no?"},
    {"#ifndef GL_EXT_a\n#define A 1\n#endif\nA b\n" IF("A"), "1? b yes? no?"},
    {"#define A 1\n#ifdef GL_EXT_a\n#undef A\n#endif\nA\n#undef A\nA", "A? A"},
};

START_TEST(tokens_are_what_the_driver_sees) {
    const struct unit *unit =
        load_pair(NULL, nest(CORE, "", 0, expansions[_i].text, "", ""))->units[STAGE_FRAGMENT];
    struct text spelt = {0};
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++)
        tkr__text_format(&spelt, "%s%s%s", spelt.length ? " " : "", token->atom->text,
                         token->is_uncertain ? "?" : "");
    ck_assert_str_eq(tkr__text_view(&spelt), expansions[_i].tokens);
    tkr__text_free(&spelt);
}
END_TEST

START_TEST(gl_es_follows_the_dialect_that_the_driver_gets) {
    const char *text = ES "#ifdef GL_ES\nuniform int es[__VERSION__];\n#endif";
    struct shader_request request = {.texts = {ES, text}, .accepts_es = true};
    ck_assert_str_eq(list_uniforms(load_request(request)), "int es[300] unread");
    request.accepts_es = false;
    ck_assert_str_eq(list_uniforms(load_request(request)), "");
}
END_TEST

void add_token_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "tokens");
    ADD_TABLE_TEST(tests, tokens_are_what_the_driver_sees, expansions);
    tcase_add_test(tests, gl_es_follows_the_dialect_that_the_driver_gets);
}
