// Setting and getting values of every type.
#include "suite.h"
#include "support/drawn.h"

#include "base/memory.h"

#define EVERYTHING                                                                          \
    "uniform struct { float f; vec2 v2; vec3 v3; vec4 v4; int i; ivec3 i3; uint u; bool b;" \
    "mat2 m2; mat3 m3; mat4 m4; vec3 ramp[3]; float weights[4]; sampler2D map; } material;"
#define SUM_OF_EVERYTHING                                                                   \
    "vec4(material.f + material.v2.x + material.v3.x + material.v4.x + float(material.i + " \
    "material.i3.x) + float(material.u) + float(material.b) + material.m2[0][0] + "         \
    "material.m3[0][0] + material.m4[0][0] + material.ramp[2].x + material.weights[3]) + "  \
    "texture(material.map, vec2(0))"

static tkr_material material_with_everything(void) {
    return tkr_mesh_get_material(filling_mesh(FRAGMENT(EVERYTHING, SUM_OF_EVERYTHING)));
}

START_TEST(defaults_are_defined_and_pad_short_values) {
    tkr_material material = material_with_everything();
    ck_assert_float_eq(tkr_get_float(material, "f"), 0);
    ck_assert_float_eq(tkr_get_vec4(material, "v4").w, 1);
    ck_assert_float_eq(glms_mat4_trace(tkr_get_mat4(material, "m4")), 4);
    ck_assert(!tkr_is_set(material, "v4"));
    tkr_set(material, "v4", 5, 6, 7, 8);
    tkr_set(material, "v4", 2, 3);
    ck_assert(glms_vec4_eqv(tkr_get_vec4(material, "v4"), (vec4s){{2, 3, 0, 1}}));
    ck_assert(tkr_is_set(material, "v4"));
    ck_assert(tkr_unset(material, "v4"));
    ck_assert_float_eq(tkr_get_vec4(material, "v4").x, 0);
}
END_TEST

START_TEST(tkr_set_takes_every_form_of_value) {
    tkr_material material = material_with_everything();
    vec2 pair = {1, 2};
    const vec3 triple = {3, 4, 5};
    ivec3 integers = {6, 7, 8};
    mat3 matrix = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    tkr_texture texture = one_color(0, 0, 0, 0);
    ck_assert(tkr_set(material, "v2", pair) && tkr_set(material, "v3", triple));
    ck_assert(tkr_set(material, "i3", integers) && tkr_set(material, "m3", matrix));
    ck_assert(tkr_set(material, "ramp", matrix) && tkr_set(material, "map", texture));
    ck_assert(tkr_set(material, "v4", ((vec4s){{1, 2, 3, 4}})) && tkr_set(material, "b", true));
    ck_assert(tkr_set(material, "m4", glms_translate_make((vec3s){{7, 8, 9}})));
    ck_assert(tkr_set(material, "i", -3.0) && tkr_set(material, "u", 4000000001U));

    double numbers[9];
    ck_assert_float_eq(tkr_get_vec2(material, "v2").y, 2);
    assert_vec3(tkr_get_vec3(material, "v3"), 3, 4, 5);
    assert_vec3(tkr_get_vec3(material, "ramp[1]"), 4, 5, 6);
    ck_assert(tkr_get_doubles(material, "i3", numbers, 3) && numbers[2] == 8);
    ck_assert(tkr_get_doubles(material, "m3", numbers, 9) && numbers[5] == 6);
    ck_assert_float_eq(tkr_get_mat4(material, "m4").m31, 8);
    ck_assert(tkr_get_bool(material, "b"));
    ck_assert_int_eq(tkr_get_int(material, "i"), -3);
    ck_assert_uint_eq(tkr_get_uint(material, "u"), 4000000001U);
    ck_assert_uint_eq(tkr_get_texture(material, "map").id, texture.id);
}
END_TEST

START_TEST(array_setters_run_on_from_the_element_named) {
    tkr_material material = material_with_everything();
    ck_assert(tkr_set_floats(material, "ramp[1]", (const float[]){1, 2, 3, 4, 5, 6}, 6));
    ck_assert(!tkr_is_set(material, "ramp[0]") && tkr_is_set(material, "ramp"));
    assert_vec3(tkr_get_vec3(material, "ramp[2]"), 4, 5, 6);
    ck_assert(tkr_set(material, "weights", 1, 2, 3));
    ck_assert(tkr_unset(material, "weights[1]"));
    float weights[4];
    ck_assert(tkr_get_floats(material, "weights", weights, 4));
    ck_assert(weights[0] == 1 && weights[1] == 0 && weights[2] == 3);
    ck_assert(tkr_set_ints(material, "i3", (const int32_t[]){1, 2, 3}, 3));
    ck_assert(tkr_set_uints(material, "u", (const uint32_t[]){9}, 1));

    ck_assert(!tkr_set_floats(material, "ramp[2]", (const float[]){0, 0, 0, 0}, 4));
    expect_error(TKR_CODE_WRONG_TYPE, "vec3[3]", "4 numbers", "from element 2");
    assert_vec3(tkr_get_vec3(material, "ramp[2]"), 4, 5, 6);
    ck_assert(!tkr_set_floats(material, "ramp", NULL, 3));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_set_floats");
}
END_TEST

START_TEST(a_wrong_type_keeps_the_old_value) {
    tkr_material material = material_with_everything();
    tkr_set(material, "i", 7);
    ck_assert(!tkr_set(material, "i", 1.5));
    expect_error(TKR_CODE_WRONG_TYPE, "values.c", "material.i", "int", "1.5");
    ck_assert_int_eq(tkr_get_int(material, "i"), 7);

    const bool taken[] = {
        tkr_set(material, "u", -1),
        tkr_set(material, "b", 2),
        tkr_set(material, "i", 3e9),
        tkr_set(material, "i", NAN),
        tkr_set(material, "f", 1e300),
        tkr_set(material, "v3", 1, 2, 3, 4),
        tkr_set(material, "m4", 1),
        tkr_set(material, "m3", (GLMS_MAT4_IDENTITY)),
        tkr_set(material, "map", 0),
        tkr_set(material, "f", one_color(0, 0, 0, 0)),
        tkr_set(material, "map", tkr_texture_new(&(tkr_texture_desc){TKR_TEXTURE_CUBE, 1, 1})),
        tkr_get_int(material, "f") != 0,
    };
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        ck_assert_msg(!taken[i], "case %zu", i);
        expect_error(TKR_CODE_WRONG_TYPE, "material.");
    }
}
END_TEST

START_TEST(an_unknown_name_waits_for_its_program) {
    tkr_mesh mesh = filling_mesh(COLOR_FRAGMENT);
    tkr_material material = tkr_mesh_get_material(mesh);
    ck_assert(!tkr_set(material, "glow", 0.2, 0.4, 0.6));
    ck_assert(!tkr_has(material, "glow"));
    tkr_program glowing =
        tkr_program_from_text(FILLING_VERTEX, FRAGMENT("uniform vec3 glow;", "vec4(glow, 1)"));
    tkr_replace(material, tkr_material_get_program(material), glowing);
    assert_drawn(mesh, 51, 102, 153, 255);
}
END_TEST

START_TEST(a_resolved_name_serves_any_provider_without_allocating) {
    tkr_mesh mesh =
        filling_mesh(FRAGMENT("uniform struct { vec2 tint; } gameObject; uniform vec2 tint;",
                              "vec4(gameObject.tint, tint)"));
    tkr_material material = tkr_mesh_get_material(mesh);
    tkr_object object = tkr_object_new(tkr_scene_new(), mesh);
    tkr_uniform tint = tkr_uniform_named("tint");
    ck_assert_uint_eq(tint.id, tkr_uniform_named("tint").id);
    size_t attempts = 0;
    for (int i = 0; i < 3; i++) {
        attempts = tkr__memory_probe.attempts;
        ck_assert(tkr_set(object, tint, 0.2 * i, 1) && tkr_set(material, "tint", 0, 0.2 * i));
        assert_drawn(object, 51 * i, 255, 0, 51 * i);
    }
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
    ck_assert(!tkr_set(object, tint, 1, 2, 3));
    expect_error(TKR_CODE_WRONG_TYPE, "gameObject.tint");
    ck_assert(tkr_set(object, "tint", 1));
    assert_drawn(object, 255, 0, 0, 102);
}
END_TEST

START_TEST(float_vectors_are_padded_or_cut_for_each_program) {
    tkr_mesh narrow =
        filling_mesh(FRAGMENT("uniform struct { vec2 c; } fog;", "vec4(fog.c, 1, 1)"));
    tkr_mesh wide = filling_mesh(FRAGMENT("uniform struct { vec4 c; } fog;", "fog.c"));
    tkr_provider fog = tkr_provider_new("fog");
    tkr_set(fog, "c", 0.2, 0.4, 0.6);
    tkr_draw(narrow, fog);
    assert_center(51, 102, 255, 255);
    tkr_draw(wide, fog);
    assert_center(51, 102, 153, 255);
}
END_TEST

START_TEST(types_conflict_only_where_one_provider_serves_both) {
    tkr_mesh of_floats = filling_mesh(FRAGMENT("uniform struct { vec3 c; } fog;", "fog.c.xyzz"));
    tkr_mesh of_ints = filling_mesh(FRAGMENT("uniform struct { int c; } fog;", "vec4(fog.c)"));
    const tkr_provider fogs[] = {tkr_provider_new("fog"), tkr_provider_new("fog")};
    ck_assert(tkr_set(fogs[0], "c", 0.2, 0.4, 0.6) && tkr_set(fogs[1], "c", 1));
    tkr_draw(of_floats, fogs[0]);
    assert_center(51, 102, 153, 153);
    tkr_draw(of_ints, fogs[1]);
    assert_center(255, 255, 255, 255);
    expect_silence();
    tkr_draw(of_ints, fogs[0]);
    expect_error(TKR_CODE_TYPE_CONFLICT, "fog.c is vec3 in", "but int in");
}
END_TEST

START_TEST(a_provider_lists_what_it_gathered) {
    tkr_mesh mesh = color_mesh(color_program(), RED, OPAQUE);
    tkr_object object = object_at(tkr_scene_new(), mesh, 1, 2, 3);
    tkr_uniform_info info;
    ck_assert(tkr_uniform_at(object, 0, &info) && !tkr_uniform_at(object, 1, &info));
    ck_assert_str_eq(info.name, "modelMatrix");
    ck_assert(info.is_computed && info.type.columns == 4 && info.length == 1);
    ck_assert_float_eq(tkr_get_mat4(object, info.name).m32, 3);
    ck_assert(tkr_uniform_at(tkr_mesh_get_material(mesh), 0, &info));
    ck_assert_str_eq(info.shader_name, "material.color");
    ck_assert(!info.is_computed && !tkr_uniform_at(mesh, 0, &info));
}
END_TEST

void add_value_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "values");
    tcase_add_test(tests, defaults_are_defined_and_pad_short_values);
    tcase_add_test(tests, tkr_set_takes_every_form_of_value);
    tcase_add_test(tests, array_setters_run_on_from_the_element_named);
    tcase_add_test(tests, a_wrong_type_keeps_the_old_value);
    tcase_add_test(tests, an_unknown_name_waits_for_its_program);
    tcase_add_test(tests, a_resolved_name_serves_any_provider_without_allocating);
    tcase_add_test(tests, float_vectors_are_padded_or_cut_for_each_program);
    tcase_add_test(tests, types_conflict_only_where_one_provider_serves_both);
    tcase_add_test(tests, a_provider_lists_what_it_gathered);
}
