// The mistakes that students make most, and what they are told.
#include "suite.h"
#include "support/drawn.h"

#include <stdlib.h>

static tkr_mesh solid_mesh(void) {
    write_text("a.vert", FILLING_VERTEX);
    write_text("solid.frag", FRAGMENT("uniform struct { vec3 solidColor; float ramp[2]; } material;"
                                      "uniform struct { float unused; } mesh;",
                                      "vec4(material.solidColor, material.ramp[1])"));
    return tkr_mesh_new(tkr_material_new(tkr_program_load("a.vert", "solid.frag")),
                        tkr_geometry_quad());
}

START_TEST(a_typo_warns_once_at_its_own_line) {
    tkr_mesh mesh = solid_mesh();
    const int line = __LINE__ + 2;
    for (int frame = 0; frame < 3; frame++) {
        ck_assert(!tkr_set(tkr_mesh_get_material(mesh), "solidColour", 1, frame, 0));
        assert_drawn(mesh, 0, 0, 0, 0);
    }
    const struct captured_message *message = expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "messages.c");
    ck_assert_int_eq(message->line, line);
    ck_assert_str_eq(message->text, "material has no uniform \"solidColour\" (solid.frag); did you "
                                    "mean \"solidColor\" (vec3)?");
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(a_typo_that_is_never_drawn_warns_at_close) {
    setenv("TUKOR_STRICT", "1", 1);
    reopen((tkr_config){0});
    unsetenv("TUKOR_STRICT");
    tkr_set(tkr_mesh_get_material(solid_mesh()), "shine", 1);
    expect_silence();
    ck_assert_int_ne(tkr_close(), 0);
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "\"shine\"", "its members are", "solidColor");
}
END_TEST

START_TEST(slips_in_a_name_are_told_apart) {
    tkr_mesh mesh = solid_mesh();
    tkr_object object = tkr_object_new(tkr_scene_new(), mesh);
    tkr_set(object, "solidColor", 1, 0, 0);
    tkr_set(tkr_mesh_get_material(mesh), "ramp[2]", 1);
    tkr_set(tkr_mesh_get_material(mesh), "material.solidColor", 1);
    tkr_draw(tkr_object_get_scene(object));
    expect_warning(TKR_CODE_WRONG_PROVIDER, "gameObject has no uniform", "set it on the material");
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "ends at [1]");
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "did you mean \"solidColor\"");

    tkr_allow_unknown(object, true);
    tkr_set(object, "optional", 1);
    tkr_draw(object);
}
END_TEST

START_TEST(a_uniform_that_the_driver_removed_is_only_a_note) {
    ck_assert(tkr_set(solid_mesh(), "unused", 1));
    expect_note(TKR_CODE_OPTIMIZED_OUT, "mesh.unused", "solid.frag");
}
END_TEST

START_TEST(a_struct_without_a_provider_warns_once) {
    tkr_mesh mesh = filling_mesh(
        FRAGMENT("uniform struct { float a, b; } fog; uniform struct { float c; } lights[2];",
                 "vec4(fog.a, fog.b, lights[1].c, 1)"));
    tkr_draw(mesh);
    tkr_draw(mesh);
    expect_warning(TKR_CODE_NO_PROVIDER, "\"fog\"", "tkr_provider_new(\"fog\")");
    expect_silence();

    tkr_object object =
        object_at(tkr_scene_new(), color_mesh(color_program(), RED, OPAQUE), 0, 0, 0);
    tkr_draw(object, tkr_camera_perspective(0, 1, 2));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_camera_perspective");
    expect_silence();
    tkr_draw(object);
    expect_warning(TKR_CODE_NO_PROVIDER, "\"camera\"", "pass a camera");
}
END_TEST

START_TEST(the_wrong_convention_is_named_with_its_remedy) {
    reopen((tkr_config){.row_vectors = true});
    ck_assert(tkr_ok(color_program()));
    expect_warning(TKR_CODE_MATRIX_CONVENTION, "M * v", "#pragma tukor column_vectors");
}
END_TEST

START_TEST(a_missing_file_gives_one_message) {
    write_text("a.vert", PLACING_VERTEX);
    tkr_material material = tkr_material_new(tkr_program_load("a.vert", "absent.frag"));
    tkr_set(material, "color", RED);
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 5; i++)
        object_at(scene, tkr_mesh_new(material, tkr_geometry_quad()), 4 * (float)i, 0, 0);
    tkr_draw(scene, front_camera());
    assert_pixel(48, 32, 255, 0, 255, 255);
    assert_pixel(16, 32, 0, 0, 0, 255);
    ck_assert_int_ne(tkr_close(), 0);
    expect_error(TKR_CODE_MISSING_FILE, "messages.c", "absent.frag");
}
END_TEST

START_TEST(drawing_what_has_no_mesh_or_no_program_is_explained) {
    tkr_mesh mesh = solid_mesh();
    tkr_draw(front_camera(), mesh);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_draw", "a camera has no mesh", "comes first");
    tkr_draw_with(mesh, NULL, 2);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_draw_with", "NULL");
    tkr_remove(mesh, tkr_mesh_get_material(mesh));
    tkr_draw(mesh);
    expect_error(TKR_CODE_BAD_COMPONENT, "no program");
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 0);
}
END_TEST

START_TEST(a_missing_attribute_warns_and_reads_a_constant) {
    tkr_program program = tkr_program_from_text(
        GLSL_HEADER "in vec4 vertexPosition; in vec4 heat; out vec4 shown;"
                    "void main() { gl_Position = vertexPosition; shown = heat + 0.2; }",
        FRAGMENT("in vec4 shown;", "shown"));
    assert_drawn(tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad()), 51, 51, 51, 255);
    expect_warning(TKR_CODE_MISSING_ATTRIBUTE, "\"heat\"");
}
END_TEST

void add_message_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "messages");
    tcase_add_test(tests, a_typo_warns_once_at_its_own_line);
    tcase_add_test(tests, a_typo_that_is_never_drawn_warns_at_close);
    tcase_add_test(tests, slips_in_a_name_are_told_apart);
    tcase_add_test(tests, a_uniform_that_the_driver_removed_is_only_a_note);
    tcase_add_test(tests, a_struct_without_a_provider_warns_once);
    tcase_add_test(tests, the_wrong_convention_is_named_with_its_remedy);
    tcase_add_test(tests, a_missing_file_gives_one_message);
    tcase_add_test(tests, drawing_what_has_no_mesh_or_no_program_is_explained);
    tcase_add_test(tests, a_missing_attribute_warns_and_reads_a_constant);
}
