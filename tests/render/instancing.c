// Which objects are drawn together, and that each keeps its own values.
#include "suite.h"

#include <stdlib.h>
#include <string.h>

#define TINT_FRAGMENT \
    FRAGMENT("uniform struct { mat4 modelMatrix; vec4 tint; } gameObject;", "gameObject.tint")

static tkr_mesh mesh_of(const char *vertex_text, const char *fragment_text) {
    return tkr_mesh_new(tkr_material_new(tkr_program_from_text(vertex_text, fragment_text)),
                        tkr_geometry_quad());
}

// Five objects, whose centres the camera shows at pixels 32, 38, 44, 50 and 56 of row 32.
struct row {
    tkr_scene scene;
    tkr_camera camera;
    tkr_object objects[5];
};

static struct row row_of(tkr_mesh mesh) {
    struct row row = {tkr_scene_new(), front_camera()};
    tkr_camera_set_position(row.camera, (vec3s){{0, 0, 16}});
    add_row(row.scene, mesh, row.objects, 5);
    return row;
}

static void assert_not_instanced(tkr_stats stats, const char *reason) {
    ck_assert_uint_eq(stats.draw_calls, 5);
    ck_assert_uint_eq(stats.not_instanced, 5);
    ck_assert_msg(strstr(stats.not_instanced_reason, reason), "%s", stats.not_instanced_reason);
}

START_TEST(each_object_gets_its_own_value_or_the_next_in_line) {
    const bool is_instanced = _i == 0;
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, is_instanced);
    tkr_mesh mesh = mesh_of(PLACING_VERTEX_WITH("vec4 tint;"), TINT_FRAGMENT);
    tkr_provider below = tkr_provider_new("gameObject");
    tkr_add(mesh, below);
    const struct row row = row_of(mesh);
    tkr_set(row.objects[0], "tint", 1, 0, 0, 0.5);
    tkr_set(row.objects[2], "tint", 0, 1);
    ck_assert_uint_eq(draw_frame(row.scene, row.camera).draw_calls, is_instanced ? 1 : 5);
    assert_pixel(32, 32, 255, 0, 0, 128);
    assert_pixel(38, 32, 0, 0, 0, 255);
    assert_pixel(44, 32, 0, 255, 0, 255);

    tkr_set(below, "tint", 0, 0, 1, 0.25);
    draw_frame(row.scene, row.camera);
    assert_pixel(38, 32, 0, 0, 255, 64);
    assert_pixel(44, 32, 0, 255, 0, 255);

    tkr_provider above = tkr_provider_new("gameObject");
    tkr_set(above, "tint", 1, 1, 1);
    draw_frame(row.scene, row.camera, above);
    assert_pixel(32, 32, 255, 255, 255, 255);
    tkr_unset(row.objects[2], "tint");
    draw_frame(row.scene, row.camera);
    assert_pixel(32, 32, 255, 0, 0, 128);
    assert_pixel(44, 32, 0, 0, 255, 64);
}
END_TEST

START_TEST(a_mesh_for_each_object_is_still_one_batch) {
    tkr_material material = tkr_material_new(tkr_program_from_text(
        PLACING_VERTEX, FRAGMENT("uniform struct { vec4 color; } mesh;", "mesh.color")));
    tkr_scene scene = tkr_scene_new();
    tkr_mesh meshes[6];
    for (int i = 0; i < 6; i++) {
        meshes[i] = tkr_mesh_new(material, tkr_geometry_quad());
        object_at(scene, meshes[i], 0, 0, -(float)i);
    }
    tkr_camera camera = front_camera();
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 1);
    tkr_set(meshes[0], "color", 0, 1, 0);
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 1);
    assert_center(0, 255, 0, 255);
}
END_TEST

START_TEST(a_texture_for_each_object_falls_back_and_says_why) {
    const struct row row =
        row_of(mesh_of(PLACING_VERTEX_WITH("sampler2D map;"),
                       FRAGMENT("uniform struct { mat4 modelMatrix; sampler2D map; } gameObject;",
                                "texture(gameObject.map, vec2(0))")));
    tkr_set(row.objects[1], "map", one_color(1, 2, 3, 4));
    assert_not_instanced(draw_frame(row.scene, row.camera), "sampler");
    assert_pixel(38, 32, 1, 2, 3, 4);
    assert_pixel(44, 32, 255, 255, 255, 255);
}
END_TEST

START_TEST(objects_may_supply_another_struct) {
    const struct row row = row_of(color_mesh(color_program(), RED, OPAQUE));
    for (int i = 0; i < 5; i++)
        tkr_add_struct_name(row.objects[i], "material");
    ck_assert_uint_eq(draw_frame(row.scene, row.camera).draw_calls, 1);
    tkr_set(row.objects[1], "color", 0, 1, 0);
    ck_assert_uint_eq(draw_frame(row.scene, row.camera).draw_calls, 1);
    assert_pixel(38, 32, 0, 255, 0, 255);
    assert_pixel(44, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(the_shaders_own_instance_id_stays_zero) {
    const struct row row =
        row_of(mesh_of(GLSL_HEADER "in vec4 vertexPosition; flat out int id;\n"
                                   "uniform struct { mat4 modelMatrix; } gameObject;\n"
                                   "uniform struct { mat4 viewProjMatrix; } camera;\n"
                                   "void main() { id = gl_InstanceID;\n"
                                   "gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * "
                                   "vertexPosition; }",
                       FRAGMENT("flat in int id;", "vec4(id, 1, 0, 1)")));
    draw_frame(row.scene, row.camera);
    assert_pixel(56, 32, 0, 255, 0, 255);
}
END_TEST

START_TEST(aliased_uniforms_are_instanced) {
    const tkr_alias aliases[] = {{"u_Model", "gameObject.modelMatrix"},
                                 {"u_Tint", "gameObject.tint"},
                                 {"u_ViewProj", "camera.viewProjMatrix"},
                                 {"aPos", "vertexPosition"}};
    tkr_program program = tkr_program_new(
        &(tkr_program_desc){.vertex_text = GLSL_HEADER
                            "layout(location = 2) in vec3 aPos; uniform mat4 u_Model, u_ViewProj;\n"
                            "void main() { gl_Position = u_ViewProj * u_Model * vec4(aPos, 1); }",
                            .fragment_text = FRAGMENT("uniform vec3 u_Tint;", "vec4(u_Tint, 1)"),
                            .aliases = aliases,
                            .alias_count = 4});
    const struct row row = row_of(tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad()));
    tkr_set(row.objects[3], "tint", 0, 0, 1);
    ck_assert_uint_eq(draw_frame(row.scene, row.camera).draw_calls, 1);
    assert_pixel(50, 32, 0, 0, 255, 255);
}
END_TEST

START_TEST(the_environment_switches_it_off) {
    setenv("TUKOR_INSTANCING", "0", 1);
    reopen((tkr_config){0});
    unsetenv("TUKOR_INSTANCING");
    const struct row row = row_of(color_mesh(color_program(), RED, OPAQUE));
    ck_assert(!tkr_get_optimization(TKR_OPTIMIZE_INSTANCING));
    assert_not_instanced(draw_frame(row.scene, row.camera), "switched off");
    assert_pixel(56, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(a_reload_and_an_override_get_variants_of_their_own) {
    write_text("a.vert", PLACING_VERTEX);
    write_text("a.frag", COLOR_FRAGMENT);
    tkr_program program = tkr_program_load("a.vert", "a.frag");
    const struct row row = row_of(color_mesh(program, RED, OPAQUE));
    draw_frame(row.scene, row.camera);

    ck_assert(!tkr_set(row.objects[1], "tint", 0, 1, 0));
    write_text("a.vert", PLACING_VERTEX_WITH("vec4 tint;"));
    write_text("a.frag", TINT_FRAGMENT);
    ck_assert(tkr_program_reload(program));
    ck_assert_uint_eq(draw_frame(row.scene, row.camera).draw_calls, 1);
    assert_pixel(38, 32, 0, 255, 0, 255);

    tkr_material blue = tkr_mesh_get_material(color_mesh(color_program(), BLUE, OPAQUE));
    ck_assert_uint_eq(draw_frame(row.scene, row.camera, tkr_override(blue)).draw_calls, 1);
    assert_pixel(38, 32, 0, 0, 255, 255);
    draw_frame(row.scene, row.camera);
    assert_pixel(38, 32, 0, 255, 0, 255);
}
END_TEST

START_TEST(mirrored_objects_keep_their_fronts) {
    const struct row row =
        row_of(color_mesh(color_program(), RED, (tkr_pipeline){.cull = TKR_CULL_BACK}));
    tkr_object_set_scale(row.objects[1], (vec3s){{-1, 1, 1}});
    tkr_object_set_euler(row.objects[2], 0, 0, GLM_PIf);
    draw_frame(row.scene, row.camera);
    assert_pixel(32, 32, 255, 0, 0, 255);
    assert_pixel(38, 32, 255, 0, 0, 255);
    assert_pixel(44, 32, 0, 0, 0, 255);
}
END_TEST

void add_instancing_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "instancing");
    tcase_add_loop_test(tests, each_object_gets_its_own_value_or_the_next_in_line, 0, 2);
    tcase_add_test(tests, a_mesh_for_each_object_is_still_one_batch);
    tcase_add_test(tests, a_texture_for_each_object_falls_back_and_says_why);
    tcase_add_test(tests, objects_may_supply_another_struct);
    tcase_add_test(tests, the_shaders_own_instance_id_stays_zero);
    tcase_add_test(tests, aliased_uniforms_are_instanced);
    tcase_add_test(tests, the_environment_switches_it_off);
    tcase_add_test(tests, a_reload_and_an_override_get_variants_of_their_own);
    tcase_add_test(tests, mirrored_objects_keep_their_fronts);
}
