// Building, listing and reloading programs.
#include "suite.h"
#include "support/drawn.h"

START_TEST(defines_and_includes_reach_the_driver) {
    write_text("green.glsl", "float green() { return GREEN_LEVEL; }\n");
    write_text("a.frag", FRAGMENT("#include \"green.glsl\"", "vec4(ONE, green(), 0, 1)"));
    tkr_program program = tkr_program_new(
        &(tkr_program_desc){.vertex_text = FILLING_VERTEX,
                            .fragment_path = "a.frag",
                            .defines = (const char *const[]){"ONE", "GREEN_LEVEL=0.4"},
                            .define_count = 2});
    assert_drawn(tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad()), 255, 102, 0, 255);
    ck_assert_str_eq(tkr_program_get_desc(program).defines[1], "GREEN_LEVEL=0.4");
    ck_assert(glIsProgram(tkr_program_get_gl_name(program)));
}
END_TEST

START_TEST(attributes_and_outputs_are_listed) {
    tkr_program program = tkr_program_from_text(
        GLSL_HEADER "layout(location = 3) in ivec2 cell; in vec4 unused;"
                    "void main() { gl_Position = vec4(cell, gl_VertexID, 1); }",
        GLSL_HEADER "layout(location = 1) out uvec3 id; void main() { id = uvec3(1); }");
    tkr_variable_info info;
    ck_assert(tkr_program_attribute_at(program, 0, &info));
    ck_assert_str_eq(info.name, "cell");
    ck_assert(info.location == 3 && info.type.scalar == TKR_SCALAR_INT && info.type.rows == 2);
    ck_assert(!tkr_program_attribute_at(program, 1, &info));
    ck_assert(tkr_program_output_at(program, 0, &info));
    ck_assert_str_eq(info.type.name, "uvec3");
    ck_assert(info.location == 1 && !tkr_program_output_at(program, 1, &info));
    ck_assert(!tkr_program_is_cullable(program) && tkr_program_is_cullable(color_program()));
    ck_assert_ptr_null(tkr_program_get_instancing_obstacle(color_program()));
}
END_TEST

START_TEST(aliases_let_a_tutorial_shader_run_unedited) {
    tkr_program program = tkr_program_from_text(
        GLSL_HEADER "in vec3 aPos; uniform mat4 model; uniform struct { mat4 viewProjMatrix; } eye;"
                    "void main() { gl_Position = eye.viewProjMatrix * model * vec4(aPos, 1); }",
        COLOR_FRAGMENT);
    tkr_object object = object_at(tkr_scene_new(), color_mesh(program, RED, OPAQUE), 4, 0, 0);
    ck_assert(tkr_program_alias(program, "aPos", "vertexPosition"));
    ck_assert(tkr_program_alias(program, "model", "gameObject.modelMatrix"));
    ck_assert(tkr_program_alias(program, "eye", "camera"));
    tkr_draw(object, front_camera());
    assert_pixel(48, 32, 255, 0, 0, 255);
    assert_center(0, 0, 0, 255);
    tkr_program_alias(program, "veiw", "camera.viewMatrix");
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "veiw");
}
END_TEST

START_TEST(a_reload_keeps_values_and_a_bad_one_keeps_the_program) {
    write_text("a.vert", FILLING_VERTEX);
    write_text("a.frag", "broken");
    tkr_program program = tkr_program_load("a.vert", "a.frag");
    expect_error(TKR_CODE_SHADER_COMPILE, "a.frag");
    tkr_mesh mesh = color_mesh(program, GREEN, OPAQUE);
    tkr_provider fog = tkr_provider_new("fog");
    tkr_add(mesh, fog);

    write_text("a.frag", COLOR_FRAGMENT);
    ck_assert(tkr_program_reload(program) && tkr_ok(program));
    assert_drawn(mesh, 0, 255, 0, 255);
    write_text("a.frag", FRAGMENT("uniform struct { float red; } fog;", "vec4(fog.red, 0, 0, 1)"));
    ck_assert(tkr_program_reload(program) && tkr_set(fog, "red", 1));
    write_text("a.frag", "broken again");
    ck_assert(!tkr_program_reload(program) && tkr_ok(program));
    expect_error(TKR_CODE_SHADER_COMPILE, "a.frag");
    assert_drawn(mesh, 255, 0, 0, 255);
    write_text("a.frag", COLOR_FRAGMENT);
    ck_assert(tkr_program_reload(program));
    assert_drawn(mesh, 0, 255, 0, 255);
}
END_TEST

START_TEST(a_pragma_fixes_one_programs_convention) {
    tkr_program program = tkr_program_from_text(
        FILLING_VERTEX,
        FRAGMENT("#pragma tukor row_vectors\nuniform mat2 turn; uniform mat2x3 wide;",
                 "vec4(vec2(1, 0) * turn, wide[0][1], 1)"));
    tkr_material material = tkr_material_new(program);
    tkr_set_floats(material, "turn", (const float[]){0.2F, 0.4F, 1, 1}, 4);
    tkr_set_floats(material, "wide", (const float[]){1, 0.6F, 1, 1, 1, 1}, 6);
    assert_drawn(tkr_mesh_new(material, tkr_geometry_quad()), 51, 102, 153, 255);
}
END_TEST

START_TEST(bad_descriptions_are_refused) {
    ck_assert(!tkr_ok(tkr_program_new(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_program_new");
    ck_assert(!tkr_ok(tkr_program_load("a.vert", NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_program_load");
    ck_assert(!tkr_program_alias(color_program(), NULL, "camera"));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_program_alias");
    ck_assert(!tkr_ok(tkr_provider_new("two words")));
    expect_error(TKR_CODE_BAD_ARGUMENT, "two words");
}
END_TEST

void add_program_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "programs");
    tcase_add_test(tests, defines_and_includes_reach_the_driver);
    tcase_add_test(tests, attributes_and_outputs_are_listed);
    tcase_add_test(tests, aliases_let_a_tutorial_shader_run_unedited);
    tcase_add_test(tests, a_reload_keeps_values_and_a_bad_one_keeps_the_program);
    tcase_add_test(tests, a_pragma_fixes_one_programs_convention);
    tcase_add_test(tests, bad_descriptions_are_refused);
}
