// Short files that change a stock shader. The camera sees 8 units, so a unit is 8 pixels.
#include "effects/harness.h"
#include "effects/suite.h"

#define SHIFT                                     \
    "#include <tukor/change_vertex.glsl>\n"       \
    "uniform struct { float shift; } material;\n" \
    "#pragma tukor default material.shift 2\n"    \
    "void changeVertex(inout Vertex vertex) { vertex.position.x += material.shift; }\n"

static tkr_program program_of(const char *vertex, const char *fragment) {
    if (vertex)
        write_text("own.vert", vertex);
    if (fragment)
        write_text("own.frag", fragment);
    return tkr_program_load(vertex ? "own.vert" : "tukor/lit.vert",
                            fragment ? "own.frag" : "tukor/phong.frag");
}

START_TEST(a_moved_vertex_is_never_culled_wrongly_and_follows_a_reload) {
    const tkr_program program = program_of(SHIFT, NULL);
    const tkr_material material = tkr_material_new(program);
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    for (int i = 0; i < 40; i++)
        place(scene, mesh, VEC3(-20, (float)(i % 2 * 100), 0), VEC3(1, 1, 1));
    tkr_set(material, "baseColor", 1, 0, 0);
    tkr_set(material, "shift", 20);
    tkr_frame();
    tkr_draw(scene, front_camera(8));
    assert_pixel(32, 32, 255, 0, 0, 255);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);

    tkr_material_set_bounds_padding(material, 20);
    write_text(
        "own.vert",
        "#include <tukor/change_vertex.glsl>\n"
        "uniform struct { float lift, shift; } material;\n"
        "uniform struct { float time; } scene;\n"
        "void changeVertex(inout Vertex vertex) {\n"
        "    vertex.position.xy += vec2(material.shift, material.lift + min(scene.time, 0.0));\n"
        "}\n");
    ck_assert(tkr_program_reload(program));
    tkr_set(material, "lift", 3);
    tkr_frame();
    tkr_draw(scene, front_camera(8));
    assert_pixel(32, 8, 255, 0, 0, 255);
    ck_assert_uint_eq(tkr_get_stats().culled, 20);
}
END_TEST

START_TEST(both_stages_have_members_of_their_own) {
    const tkr_material material = tkr_material_new(program_of(
        SHIFT, "#include <tukor/change_pbr.glsl>\n"
               "uniform struct { vec3 glow; float shift; } material;\n"
               "uniform struct { float heat; } gameObject;\n"
               "void changeSurface(inout Surface surface) {\n"
               "    surface.color = vec3(0.0);\n"
               "    surface.emission = material.glow * gameObject.heat * material.shift;\n"
               "}\n"));
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    for (int i = 0; i < 40; i++)
        tkr_set(place(scene, mesh, VEC3(-2, (float)(i % 2 * 3), 0), VEC3(1, 1, 1)), "heat",
                i % 2 ? 0.25 : 0.5);
    tkr_set(material, "glow", 0, 1, 0);
    tkr_set(material, "shift", 2);
    tkr_frame();
    tkr_draw(scene, front_camera(8));
    assert_pixel(32, 32, 0, 255, 0, 255);
    assert_pixel(32, 8, 0, 188, 0, 255);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
}
END_TEST

// The light slants at 45 degrees, so the shadow of a quad 2 units before a wall is 2 units aside.
START_TEST(the_shadow_moves_and_has_holes_as_the_surface_does) {
    const tkr_material material =
        tkr_material_new(program_of(SHIFT, "#include <tukor/change_phong.glsl>\n"
                                           "void changeSurface(inout Surface surface) { "
                                           "surface.opacity = step(0.0, surface.position.y); }\n"));
    tkr_set(material, "alphaCutoff", 0.5);
    const tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.2, 0.2, 0.2);
    place(scene, tkr_mesh_new(material, tkr_geometry_quad()), VEC3(-3, 0, 2), VEC3(1, 1, 1));
    place(scene, tkr_mesh_new(tkr_material_new(program_of(NULL, NULL)), tkr_geometry_quad()),
          VEC3(0, 0, 0), VEC3(4, 4, 1));
    const tkr_light sun = tkr_light_directional(scene, VEC3(1, 0, -1), VEC3(2, 2, 2));
    const tkr_shadow shadow = tkr_shadow_new(
        &(tkr_shadow_desc){.light = sun, .resolution = 256, .cascades = 1, .reach = 16});
    const tkr_camera camera = front_camera(8);
    tkr_shadow_update(shadow, scene, camera);
    tkr_draw(scene, camera, shadow);
    assert_grey(40, 28, 51);
    assert_grey(40, 36, 255);
    assert_grey(24, 28, 255);
}
END_TEST

START_TEST(a_loaded_model_keeps_its_colours) {
    write_text("red.mtl", "newmtl red\nKd 1 0 0\n");
    write_text("red.obj", "mtllib red.mtl\nusemtl red\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    const tkr_model model =
        tkr_model_load_with("red.obj", &(tkr_model_options){.program = program_of(SHIFT, NULL)});
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(model, scene);
    tkr_draw(scene, front_camera(8));
    assert_pixel(48, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(a_gltf_model_looks_the_same_under_an_empty_change) {
    static const char *const paths[] = {TEST_CASES "models/texture_plain.gltf",
                                        TEST_CASES "looks/map_transform.gltf",
                                        TEST_CASES "looks/transmission.gltf"};
    const tkr_program programs[] = {
        {0},
        program_of(
            NULL,
            "#include <tukor/change_pbr.glsl>\nvoid changeSurface(inout Surface surface) {}\n")};
    struct picture pictures[2];
    for (int i = 0; i < 2; i++) {
        const tkr_scene scene = tkr_scene_new();
        tkr_model_spawn(
            tkr_model_load_with(paths[_i], &(tkr_model_options){.program = programs[i]}), scene);
        tkr_frame();
        tkr_draw(scene, front_camera(2));
        pictures[i] = take_picture();
    }
    ck_assert_int_eq(count_differences(&pictures[0], &pictures[1], 1), 0);
    tkr_frame();
    const struct picture blank = take_picture();
    ck_assert_int_gt(count_differences(&blank, &pictures[1], 8), 100);
}
END_TEST

START_TEST(a_mistake_names_the_users_line) {
    ck_assert(
        !tkr_ok(program_of("#include <tukor/change_vertex.glsl>\n"
                           "void changeVertex(inout Vertex vertex) { vertex.position += wind; }\n",
                           NULL)));
    expect_error(TKR_CODE_SHADER_COMPILE, "own.vert:2", "wind");
    ck_assert(!tkr_ok(program_of("#include <tukor/change_vertex.glsl>\n", NULL)));
    expect_error(TKR_CODE_SHADER_LINK, "changeVertex");
}
END_TEST

void add_stock_change_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "stock_changes");
    tcase_add_test(tests, a_moved_vertex_is_never_culled_wrongly_and_follows_a_reload);
    tcase_add_test(tests, both_stages_have_members_of_their_own);
    tcase_add_test(tests, the_shadow_moves_and_has_holes_as_the_surface_does);
    tcase_add_test(tests, a_loaded_model_keeps_its_colours);
    tcase_add_loop_test(tests, a_gltf_model_looks_the_same_under_an_empty_change, 0, 3);
    tcase_add_test(tests, a_mistake_names_the_users_line);
}
