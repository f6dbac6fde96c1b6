// What models look like with the stock materials.
#include "models.h"
#include "suite.h"

#include <stdio.h>

static const char *const textured[] = {
    MODELS "texture_plain.obj",         MODELS "texture_backslash.obj",
    MODELS "texture_wrong_case.obj",    MODELS "texture_absolute.obj",
    MODELS "texture_spaces.obj",        MODELS "texture_options.obj",
    MODELS "texture_plain.gltf",        MODELS "texture_percent.gltf",
    MODELS "texture_percent_utf8.gltf", MODELS "texture_data_uri.gltf",
    MODELS "texture_embedded.glb",      MODELS "packed_quantized.glb",
#ifdef TUKOR_HAS_MESHOPTIMIZER
    MODELS "packed_meshopt.glb",
#endif
#ifdef TUKOR_HAS_DRACO
    MODELS "packed_draco.glb",
#endif
};

static void assert_corners(const char *path, const char *expected) {
    static const vec2s corners[] = {{{0.4f, 1.2f}}, {{2.1f, 1.2f}}, {{0.4f, 0.3f}}, {{2.1f, 0.3f}}};
    draw_model(tkr_model_load(path));
    char hues[32] = "";
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const size_t length = strlen(hues);
        snprintf(hues + length, sizeof hues - length, "%s%s", i ? " " : "",
                 hue_at(corners[i].x, corners[i].y));
    }
    ck_assert_msg(strcmp(hues, expected) == 0, "%s shows \"%s\", not \"%s\"", path, hues, expected);
}

START_TEST(every_picture_is_upright) {
    for (size_t i = 0; i < COUNT_OF(textured); i++)
        assert_corners(textured[i], "r g b rg");
    // Stock shaders keep their own convention.
    reopen((tkr_config){.row_vectors = true});
    assert_corners(textured[0], "r g b rg");
}
END_TEST

START_TEST(colours_come_from_materials_and_vertices) {
    assert_corners(MODELS "quad.obj", "rgb rgb rgb rgb");
    assert_corners(MODELS "vertex_colours.obj", "rg b r g");
    draw_model(tkr_model_load(MODELS "two_materials.obj"));
    ck_assert_str_eq(hue_at(2.1f, 0.3f), "r");
    ck_assert_str_eq(hue_at(0.4f, 1.2f), "b");
    assert_corners(MODELS "texture_missing.obj", "rgb rgb rgb rgb");
    expect_warning(TKR_CODE_MISSING_FILE, "maps/absent.png");
    assert_corners(MODELS "material_missing.obj", "rgb rgb rgb rgb");
    expect_warning(TKR_CODE_MISSING_FILE, "absent.mtl");
#ifdef TUKOR_HAS_ASSIMP
    draw_model(tkr_model_load(MODELS "quad_colours.ply"));
    const struct pixel orange = pixel_at(1, 1);
    ck_assert(orange.red > 128 && orange.blue == 0);
    ck_assert_float_eq_tol(orange.green, orange.red / 2.0, 3);
#endif
}
END_TEST

START_TEST(concave_faces_leave_their_gaps) {
    draw_model(tkr_model_load(MODELS "concave_u.obj"));
    ck_assert_str_eq(hue_at(0.5f, 2), "rgb");
    assert_color_at(1.5f, 2, 0, 0, 0);
}
END_TEST

START_TEST(glass_and_leaves_show_what_is_behind) {
    static const uint8_t in_alpha[] = {255, 0, 0, 0, 255, 0, 0, 255};
    static const uint8_t in_grey[] = {0, 0, 0, 255, 255, 255, 255, 255};
    static const char *const leaves[] = {
        "map_Kd alpha.png\nmap_d alpha.png",
        "Kd 1 0 0\nmap_d alpha.png",
        "Kd 1 0 0\nmap_d grey.png",
    };
    write_png("alpha.png", 2, 1, in_alpha);
    write_png("grey.png", 2, 1, in_grey);
    write_quad("Kd 0 0 1");
    const tkr_scene scene = tkr_scene_new();
    const tkr_object wall = tkr_model_spawn(tkr_model_load("quad.obj"), scene);
    tkr_object_set_position(wall, (vec3s){{0, 0, -1}});
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        write_quad(leaves[i]);
        const tkr_object leaf = tkr_model_spawn(tkr_model_load("quad.obj"), scene);
        draw_scene(scene);
        ck_assert_str_eq(hue_at(0.625f, 1), "b");
        ck_assert_str_eq(hue_at(1.875f, 1), "r");
        tkr_destroy(leaf);
    }
    write_quad("Kd 1 0 0\nd 0.5");
    tkr_model_spawn(tkr_model_load("quad.obj"), scene);
    draw_scene(scene);
    ck_assert_str_eq(hue_at(1, 1), "rb");
}
END_TEST

START_TEST(what_fails_to_load_is_magenta) {
    const tkr_model broken = tkr_model_load(MODELS "error_index.obj");
    expect_error(TKR_CODE_BAD_MODEL, "error_index.obj");
    ck_assert(!tkr_ok(broken) && tkr_model_get_info(broken).triangles == 0);
    ck_assert(tkr_ok(tkr_model_get_mesh(broken, 7)));
    ck_assert_str_eq(tkr_model_get_mesh_name(broken, 7), "");
    draw_model(broken);
    assert_color_at(0, 0, 255, 0, 255);

    write_text("torn.png", "");
    write_quad("map_Kd torn.png");
    draw_model(tkr_model_load("quad.obj"));
    expect_error(TKR_CODE_BAD_IMAGE, "torn.png");
    ck_assert_str_eq(hue_at(1, 1), "rb");
}
END_TEST

START_TEST(a_mirrored_node_still_shows_its_front) {
    const tkr_model model = tkr_model_load(MODELS "node_mirrored.gltf");
    const tkr_material material = tkr_mesh_get_material(tkr_model_get_mesh(model, 0));
    tkr_material_set_pipeline(material, &(tkr_pipeline){.cull = TKR_CULL_BACK});
    draw_model(model);
    ck_assert_str_eq(hue_at(-1, 1), "rgb");
    tkr_material_set_pipeline(material, &(tkr_pipeline){.cull = TKR_CULL_FRONT});
    draw_model(model);
    assert_color_at(-1, 1, 0, 0, 0);
}
END_TEST

START_TEST(nodes_place_their_meshes_below_a_free_root) {
    const tkr_model model = tkr_model_load(MODELS "node_hierarchy.gltf");
    const tkr_model_info info = tkr_model_get_info(model);
    ck_assert(info.triangles == 2 && info.meshes == 1);
    ck_assert(glms_vec3_distance(info.min, (vec3s){{7, 0, 0}}) < 1e-4f);
    ck_assert(glms_vec3_distance(info.max, (vec3s){{10, 5, 0}}) < 1e-4f);

    const tkr_scene scene = tkr_scene_new();
    tkr_object_set_position(tkr_model_spawn(model, scene), (vec3s){{-9, -3, 0}});
    draw_scene(scene);
    ck_assert_str_eq(hue_at(-1.8f, 1.8f), "rgb");
    ck_assert_str_eq(hue_at(0.8f, -2.8f), "rgb");
    assert_color_at(-2.2f, 0, 0, 0, 0);
    assert_color_at(1.2f, 0, 0, 0, 0);
    assert_color_at(0, 2.2f, 0, 0, 0);
}
END_TEST

void add_model_picture_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "model pictures");
    tcase_add_test(tests, every_picture_is_upright);
    tcase_add_test(tests, colours_come_from_materials_and_vertices);
    tcase_add_test(tests, concave_faces_leave_their_gaps);
    tcase_add_test(tests, glass_and_leaves_show_what_is_behind);
    tcase_add_test(tests, what_fails_to_load_is_magenta);
    tcase_add_test(tests, a_mirrored_node_still_shows_its_front);
    tcase_add_test(tests, nodes_place_their_meshes_below_a_free_root);
}
