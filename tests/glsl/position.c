// Which ways of computing gl_Position allow culling.
#include "pair.h"

#include <stdio.h>

// The body of main starts on line 2.
static const char head[] =
    "in vec4 vertexPosition; in vec3 vertexNormal; out vec4 world; vec4 global;"
    "uniform struct { mat4 modelMatrix, modelMatrixInverse; } gameObject; uniform mat4 bone;"
    "uniform struct { mat4 viewProjMatrix, viewMatrix, projMatrix; } camera;"
    "void bend(inout vec4 v) {} float look(vec4 v) { return v.x; } void main() {\n";

#define P " vertexPosition "
#define M " gameObject.modelMatrix "
#define VP " camera.viewProjMatrix "
#define V " camera.viewMatrix "
#define PROJ " camera.projMatrix "
#define OUT " gl_Position "

static const char *describe(struct position_use use) {
    static const char *const sides[] = {"", "column", "row"};
    static char text[64];
    snprintf(text, sizeof text, "%s%s%s%s%s", sides[use.convention],
             use.is_cullable ? " cullable" : "", use.uses_view_and_proj ? " apart" : "",
             use.drops_z ? " z=0" : "", use.forces_w ? " w=1" : "");
    return text;
}

static const struct {
    const char *body;
    const char *verdict;
} bodies[] = {
    {OUT "=" VP "*" M "*" P ";", "column cullable"},
    {OUT "=" P "*" M "*" VP ";", "row cullable"},
    {OUT "= ((" PROJ "*" V ") * (" M "* (" P ")));", "column cullable apart"},
    {OUT "=" P "* (" M "*" V ") *" PROJ ";", "row cullable apart"},
    {"world =" P "*" M "; look(world);" OUT "= world *" VP ";", "row cullable"},
    {"mat4 m =" M ", all =" VP "* m; vec4 p; p =" P ";" OUT "= all * p; return;",
     "column cullable"},
    {OUT "=" VP "*" M "* vec4(" P ".xyz, 1.0);", "column cullable w=1"},
    {OUT "=" VP "*" M "* vec4(vec3(" P "), 1);", "column cullable w=1"},
    {OUT "=" VP "*" M "* vec4(" P ".x," P ".g," P ".z, 1.f);", "column cullable w=1"},
    {OUT "= vec4(" P ".xy, .0, 1.) *" M "*" VP ";", "row cullable z=0 w=1"},
    {OUT "=" P "*" M "*" VP "; world =" M "* vec4(vertexNormal, 0);", "row cullable"},
    {OUT "=" P "*" M "*" VP "; world = gameObject.modelMatrixInverse *" P ";", "row cullable"},
    {"{ vec4 world; world.x = 1.0; } world =" M "*" P ";" OUT "=" VP "* world;", "column cullable"},
    {OUT "=" VP "* vec4(vec3(" M "*" P "), 1.0);", "column cullable w=1"},
    {"vec3 w = (" M "*" P ").xyz;" OUT "=" PROJ "*" V "* vec4(w, 1);", "column cullable apart w=1"},
    {"world =" P "*" M ";" OUT "= vec4(world.xyz, 1) *" VP ";", "row cullable w=1"},
    {"world =" P "*" M ";" OUT "= vec4(world.x, world.yz, world.w) *" VP ";", "row cullable"},
    {OUT "=" VP "* vec4(vec3(" M "* vec4(" P ".xy, 0, 1)), 1);", "column cullable z=0 w=1"},

    {OUT "=" M "*" VP "*" P ";", "column"},
    {OUT "=" V "*" PROJ "*" M "*" P ";", "column"},
    {OUT "=" VP "*" P ";", "column"},
    {OUT "=" P "*" M ";", "row"},
    {OUT "=" VP "*" M "* bone *" P ";", "column"},
    {OUT "=" VP "*" M "*" M "*" M "*" P ";", "column"},
    {OUT "=" VP "*" M "* (" P "* 2.0);", "column"},
    {OUT "=" VP "*" M "* -" P ";", "column"},
    {OUT "=" VP "*" M "*" P "+ vec4(1);", "column"},
    {OUT "=" VP "*" M "*" P ".yxzw;", "column"},
    {OUT "=" VP "*" M "* vec4(" P ".xyz, 0.0);", "column"},
    {OUT "=" VP "*" M "* vec4(" P ".xyz, 1.5);", "column"},
    {OUT "=" VP "*" M "* vec4(" P ".xyz, 10);", "column"},
    {OUT "= (" VP "*" M "*" P ").xyww;", "column"},
    {OUT "=" VP "* vec4(vec3(" M "*" P "), 0.0);", "column"},
    {OUT "=" VP "* vec4((" M "*" P ").xzy, 1.0);", "column"},
    {OUT "=" VP "* vec4((" M "*" P ").xy, 0.0, 1.0);", "column"},
    {OUT "=" VP "* vec4((" M "*" P ").xy," P ".z, 1.0);", "column"},
    {OUT "=" VP "*" M "* vec4((" M "*" P ").xyz, 1.0);", "column"},
    {OUT "=" PROJ "* vec4((" V "*" P ").xyz, 1.0);", "column"},
    {"vec3 w = (" M "*" P ").xyz; w.y += 1.0;" OUT "=" VP "* vec4(w, 1);", "column"},
    {"vec3 w = (" M "*" P ").xyz * 2.0;" OUT "=" VP "* vec4(w, 1);", "column"},
    {OUT "=" VP "*" M "*" P ";" OUT ".z = 0.0;", "column"},
    {OUT "=" VP "*" M "*" P "; (" OUT "[2])++;", "column"},
    {OUT "=" VP "*" M "*" P "; gl_PointSize = 9.0;", "column"},
    {OUT "=" VP "*" M "*" P "; gl_PointSize = 1.0 + 8.0;", "column"},
    {OUT "=" VP "*" M "*" P "; gl_PointSize = 1.0;", "column cullable"},
    {OUT "=" VP "*" M "*" P "; bend((" OUT "));", "column"},
    {OUT "=" P ";" OUT "*=" M ";" OUT "*=" VP ";", "row"},
    {OUT "= true ?" VP "*" M "*" P ": world;", "column"},
    {"if (true)" OUT "=" VP "*" M "*" P ";", "column"},
    {"for (;;) {" OUT "=" VP "*" M "*" P "; }", "column"},
    {"if (true) return;" OUT "=" VP "*" M "*" P ";", "column"},
    {"vec4 p =" P "; p.y += 1.0;" OUT "=" VP "*" M "* p;", "column"},
    {"vec4 p =" P "; modf(1.5, p.y);" OUT "=" VP "*" M "* p;", "column"},
    {"global =" P ";" OUT "=" VP "*" M "* global; } void f() { --global;", "column"},
    {"} void f() {" OUT "=" VP "*" M "*" P ";", "column"},

    {OUT "=" P ";", ""},
    {OUT "=" VP "* (" P "*" M ");", ""},
    {OUT "= transpose(" M ") *" P ";", ""},
    {OUT "= gameObject.modelMatrixInverse *" P ";", ""},
    {OUT "=" VP "* world; world =" M "*" P ";", ""},
    {"vec4 vertexPosition = vec4(0);" OUT "=" VP "*" M "*" P ";", ""},
    {"#ifdef GL_EXT_a\n" OUT "=" VP "*" M "*" P ";\n#endif\n", ""},
};

START_TEST(only_the_plain_transform_is_cullable) {
    const struct shaders *shaders = load_pair(nest(head, "", 0, bodies[_i].body, "", "}"), NULL);
    const struct position_use use = tkr__shaders_position_use(shaders, NULL, 0);
    ck_assert_str_eq(describe(use), bodies[_i].verdict);
    ck_assert_int_eq(use.line, use.convention == CONVENTION_UNSTATED ? 0 : 2);
}
END_TEST

START_TEST(aliases_count) {
    const struct shaders *shaders =
        load_pair("layout(location = 0) in vec3 aPos; uniform mat4 model;\n"
                  "uniform Eye { mat4 viewProjMatrix; }; mat4 all = viewProjMatrix * model;\n"
                  "void main() { gl_Position = all * vec4(aPos, 1.0); }",
                  NULL);
    const tkr_alias aliases[] = {
        {"aPos", "vertexPosition"}, {"model", "gameObject.modelMatrix"}, {"Eye", "camera"}};
    const struct position_use use = tkr__shaders_position_use(shaders, aliases, 3);
    ck_assert_str_eq(describe(use), "column cullable w=1");
    ck_assert_str_eq(use.file, "a.vert");
    ck_assert_int_eq(use.line, 3);
    ck_assert_str_eq(describe(tkr__shaders_position_use(shaders, aliases, 2)), "column");
    ck_assert_str_eq(describe(tkr__shaders_position_use(shaders, NULL, 0)), "");
}
END_TEST

START_TEST(smaller_matrices_prove_nothing) {
    const struct shaders *shaders =
        load_pair("in vec4 vertexPosition; uniform struct { mat4x3 modelMatrix; } gameObject;"
                  "uniform struct { mat3x4 viewProjMatrix; } camera;"
                  "void main() {" OUT "=" VP "*" M "*" P "; }",
                  NULL);
    ck_assert_str_eq(describe(tkr__shaders_position_use(shaders, NULL, 0)), "column");
}
END_TEST

void add_position_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "position");
    ADD_TABLE_TEST(tests, only_the_plain_transform_is_cullable, bodies);
    tcase_add_test(tests, aliases_count);
    tcase_add_test(tests, smaller_matrices_prove_nothing);
}
