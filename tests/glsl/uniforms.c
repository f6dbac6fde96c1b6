// The uniforms that are found in a shader's text.
#include "pair.h"

#define LOOK "struct Look { int a, b; }; uniform Look u;\n"

static const struct {
    const char *text;
    const char *uniforms;
} declarations[] = {
    {"uniform highp vec3 a, b[1]; mat2x2 uniform_not; void f() { a; }", "vec3 a, vec3 b[1] unread"},
    {"uniform struct { vec4 position; vec3 power; } lights[2]; void f() { lights[i].power.x; }",
     "vec4 lights[0].position unread, vec3 lights[0].power, vec4 lights[1].position unread, "
     "vec3 lights[1].power"},
    {"struct F { float steps[2]; }; struct L { F fade; }; uniform struct { L fill[1]; } scene;",
     "float scene.fill[0].fade.steps[2] unread"},
    {"uniform struct { float[3] grid[2]; } m; int i = m.grid[0][1];",
     "float m.grid[0][3], float m.grid[1][3]"},
    {"#define N 2\nconst int a = N * 3, b = a / 2; const uint c = uint(max(b, 1)) + 1u;\n"
     "uniform float u[c], v[b > 2 ? 5 : 6], w[int(sqrt(4.0))];",
     "float u[4] unread, float v[5] unread, float w[0] unread"},
    {"uniform vec2 a[] = vec2[](vec2(1, 2), vec2(3)), b = vec2(0, 1);",
     "vec2 a[2] unread, vec2 b unread"},
    {"layout(std140) uniform; layout(std140) uniform Fog { vec3 tint; float levels[2]; };\n"
     "uniform Camera { layout(row_major) mat4 view, proj; } cameras[2];\n"
     "void f() { levels[0] * cameras[1].view; }",
     "vec3 Fog:tint unread, float Fog:levels[2], mat4 Camera:view, mat4 Camera:proj unread"},
    {LOOK "void f() { g(u); }", "int u.a, int u.b"},
    {LOOK "void f() { ((u)).a; other.u.b; }", "int u.a, int u.b unread"},
    {LOOK "void f(Look u) { u.a; } void g() { { Look u; u.a; } u.b; }", "int u.a unread, int u.b"},
    {LOOK "void f() { int u = u.a; u.b; }", "int u.a, int u.b unread"},
    {LOOK "void f() { for (Look u; u.a; ) if (x) u.a; else do u.a; while (u.a); u.b; }",
     "int u.a unread, int u.b"},
    {LOOK "int f() { switch (i) { case 1: Look u; u.a; } return u.b; }", "int u.a unread, int u.b"},
    {LOOK "void f() { if (x) Look u; else if (y) u.a; }", "int u.a, int u.b unread"},
    {LOOK "struct Other { int u; }; void f(int u);", "int u.a unread, int u.b unread"},
    {"#ifdef GL_EXT_a\nuniform int a;\n#else\nuniform int a, b;\n#endif", "int a, int b"},
};

START_TEST(uniforms_are_named_as_gl_names_them) {
    ck_assert_str_eq(list_uniforms(load_pair(NULL, declarations[_i].text)),
                     declarations[_i].uniforms);
}
END_TEST

START_TEST(both_stages_make_one_list) {
    const struct shaders *shaders =
        load_pair(LOOK "uniform int v; int i = u.a;", LOOK "int i = u.b;");
    ck_assert_str_eq(list_uniforms(shaders), "int u.a, int u.b, int v unread");
    ck_assert_str_eq(shaders->uniforms.items[0].file, "a.frag");
    ck_assert_str_eq(shaders->uniforms.items[2].file, "a.vert");
    ck_assert(!shaders->has_unlisted_uniforms);
}
END_TEST

START_TEST(initialisers_are_noted) {
    const struct shaders *shaders = load_pair(
        "struct A { int a, b; }; uniform A u = A(0, 0), v; uniform int w;", "uniform int w = 0;");
    const bool expected[] = {true, true, false, false, true};
    ck_assert_uint_eq(shaders->uniforms.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert(shaders->uniforms.items[i].has_initialiser == expected[i]);
}
END_TEST

START_TEST(the_list_is_capped) {
    const struct shaders *shaders =
        load_pair(NULL, "struct A { int a; }; uniform struct { A b[2000000000]; } c[2000000000];");
    ck_assert(shaders->has_unlisted_uniforms);
    ck_assert_uint_gt(shaders->uniforms.count, 16384);
    ck_assert_uint_le(shaders->uniforms.count, 65536);
}
END_TEST

START_TEST(fragment_outputs_are_listed) {
    const struct shaders *shaders =
        load_pair("out vec2 uv;", "in vec2 uv; out vec4 color; void f(out int no) {}\n"
                                  "layout(index = 0, location = 2) out highp uvec2 ids[3];");
    ck_assert_uint_eq(shaders->outputs.count, 2);
    const struct fragment_output *outputs = shaders->outputs.items;
    ck_assert_str_eq(outputs[0].name, "color");
    ck_assert_int_eq(outputs[0].location, -1);
    ck_assert_uint_eq(outputs[0].length, 1);
    ck_assert_str_eq(outputs[1].type->name, "uvec2");
    ck_assert_int_eq(outputs[1].location, 2);
    ck_assert_uint_eq(outputs[1].length, 3);
}
END_TEST

void add_uniform_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "uniforms");
    ADD_TABLE_TEST(tests, uniforms_are_named_as_gl_names_them, declarations);
    tcase_add_test(tests, both_stages_make_one_list);
    tcase_add_test(tests, initialisers_are_noted);
    tcase_add_test(tests, the_list_is_capped);
    tcase_add_test(tests, fragment_outputs_are_listed);
}
