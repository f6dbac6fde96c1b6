// What the instancing rewrite takes and refuses; instancing.c draws with it.
#include "pair.h"

#define OBJECT(members) "uniform struct { " members " } gameObject;\n"
#define MAIN(body) "void main() { " body " }\n"
#define THREE_MATRICES OBJECT("mat4 a, b, c;") MAIN("gameObject.a * gameObject.b * gameObject.c;")

static const struct {
    const char *vertex;
    const char *fragment;
    const char *obstacle;
} obstacles[] = {
    {NULL, OBJECT("sampler2D s;") MAIN("gameObject.s;"), "sampler member"},
    {OBJECT("float a[n];") MAIN("gameObject.a[0];"), NULL, "not known"},
    {"struct A { int a; };" OBJECT("A a[2];") MAIN("f(gameObject.a[i++]);"), NULL, "side effects"},
    {"struct A { int a; sampler2D s; }; uniform A gameObject;" MAIN("f(gameObject);"), NULL,
     "sampler"},
    {"uniform gameObject { mat4 m; };" MAIN("m;"), NULL, "uniform block"},
    {NULL, "in vec4 v[15];" THREE_MATRICES, "varyings"},
    {OBJECT("int a;") MAIN("gameObject == gameObject;"), NULL, "used whole"},
    {"struct A { int a; }; uniform A gameObject;" MAIN("int A; f(gameObject);"), NULL,
     "used whole"},
    {OBJECT("mat2 a;") MAIN("int transpose; gameObject.a;"), NULL, "transpose"},
    {OBJECT("int a;") MAIN("gameObject.a;"), OBJECT("vec2 a;") MAIN("gameObject.a;"),
     "differently"},
    {"#ifdef GL_EXT_a\nint a;\n#endif\n" EMPTY_MAIN, NULL, "driver's macros"},
    {"#version 120\n" EMPTY_MAIN, NULL, "older"},
    {NULL, "#version 400\nuniform sampler2D s[2];" EMPTY_MAIN, "among samplers"},
};

START_TEST(what_cannot_be_instanced_says_why) {
    const struct shaders *shaders = load_pair(obstacles[_i].vertex, obstacles[_i].fragment);
    struct instanced_shaders instanced;
    const struct instancing_request request = {.row_vectors = true};
    ck_assert(!instance_objects(shaders, NULL, 0, request, &instanced));
    assert_contains(instanced.obstacle, obstacles[_i].obstacle);
    ck_assert_ptr_null(instanced.texts[STAGE_VERTEX]);
    ck_assert_uint_eq(instanced.fields.count, 0);
}
END_TEST

static const struct {
    const char *vertex;
    const char *fragment;
    size_t record_words;
} large_records[] = {
    {OBJECT("float a[2];") MAIN("gameObject.a[0];"), NULL, 4},
    {"struct A { vec3 a; };" OBJECT("A a[3];") MAIN("gameObject.a[i].a;"), NULL, 12},
    {"in vec4 a, b, c, d, e;" THREE_MATRICES, NULL, 48},
    {"layout(location = 3) in int a; layout(location = 7) in int b;" THREE_MATRICES, NULL, 48},
    {NULL, "in vec4 v[4];" THREE_MATRICES, 48},
};

START_TEST(what_attributes_cannot_carry_is_in_a_texture) {
    const struct shaders *shaders = load_pair(large_records[_i].vertex, large_records[_i].fragment);
    struct instanced_shaders instanced;
    ck_assert(instance_objects(shaders, NULL, 0, (struct instancing_request){0}, &instanced));
    ck_assert(instanced.uses_texture);
    ck_assert_uint_eq(instanced.record_words, large_records[_i].record_words);
    tkr__instanced_shaders_free(&instanced);
}
END_TEST

START_TEST(unread_members_cost_nothing) {
    const struct shaders *shaders =
        load_pair(OBJECT("mat4 bones[64]; sampler2D s; vec2 used;") MAIN("gameObject.used;"), NULL);
    struct instanced_shaders instanced;
    const struct instancing_request request = {.max_attributes = 1};
    ck_assert(instance_objects(shaders, NULL, 0, request, &instanced));
    ck_assert(!instanced.uses_texture);
    ck_assert_uint_eq(instanced.fields.count, 1);
    ck_assert_str_eq(instanced.fields.items[0].uniform, "gameObject.used");
    ck_assert_str_eq(instanced.fields.items[0].type->name, "vec2");
    assert_lacks(instanced.texts[STAGE_VERTEX], "flat");
    tkr__instanced_shaders_free(&instanced);
}
END_TEST

START_TEST(a_larger_driver_takes_more) {
    const struct shaders *shaders = load_pair("in vec4 a, b, c, d, e;" THREE_MATRICES, NULL);
    struct instanced_shaders instanced;
    const struct instancing_request request = {.max_attributes = 17};
    ck_assert(instance_objects(shaders, NULL, 0, request, &instanced));
    ck_assert(!instanced.uses_texture);
    tkr__instanced_shaders_free(&instanced);
}
END_TEST

void add_obstacle_tests(Suite *suite) {
    TCase *tests = add_text_case(suite, "obstacles");
    ADD_TABLE_TEST(tests, what_cannot_be_instanced_says_why, obstacles);
    ADD_TABLE_TEST(tests, what_attributes_cannot_carry_is_in_a_texture, large_records);
    tcase_add_test(tests, unread_members_cost_nothing);
    tcase_add_test(tests, a_larger_driver_takes_more);
}
