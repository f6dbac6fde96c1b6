// The caller's own materials and programs.
#include "models.h"
#include "suite.h"

// A triangle on the left, a line, and a triangle on the right.
static const char three_meshes[] =
    "{\"meshes\": ["
    "{\"name\": \"head\", \"materialindex\": 2, \"vertices\": [-3,0,0, 0,0,0, -3,3,0],"
    " \"texturecoords\": [[0,1, 1,1, 0,0]], \"faces\": [[0,1,2]]},"
    "{\"vertices\": [0,0,0, 1,1,1], \"faces\": [[0,1]]},"
    "{\"materialindex\": 0, \"vertices\": [0,0,0, 3,0,0, 3,3,0], \"faces\": [[0,1,2]]}]}";

static tkr_material solid(float red, float green, float blue) {
    const tkr_material material =
        tkr_material_new(program_showing("vec4 solidColor;", "material.solidColor"));
    tkr_set(material, "solidColor", red, green, blue);
    return material;
}

static tkr_model load_with_materials(const char *path, const tkr_material *materials,
                                     size_t count) {
    return tkr_model_load_with(
        path, &(tkr_model_options){.materials = materials, .material_count = count});
}

static tkr_model load_with_program(const char *path, tkr_program program) {
    return tkr_model_load_with(path, &(tkr_model_options){.program = program});
}

START_TEST(materials_go_to_meshes_in_their_order) {
    write_text("a.json", three_meshes);
    const tkr_material materials[] = {solid(1, 0, 0), solid(0, 1, 0), solid(0, 0, 1)};
    const tkr_model model = load_with_materials("a.json", materials, 3);
    draw_model(model);
    assert_color_at(-2, 1, 255, 0, 0);
    assert_color_at(2, 1, 0, 0, 255);
    ck_assert(tkr_model_get_info(model).meshes == 3 && tkr_get_stats().triangles == 2);
    ck_assert(tkr_mesh_get_material(tkr_model_get_mesh(model, 1)).id == materials[1].id);
    ck_assert_str_eq(tkr_model_get_mesh_name(model, 0), "head");

    draw_model(load_with_materials("a.json", &materials[1], 1));
    assert_color_at(-2, 1, 0, 255, 0);
    assert_color_at(2, 1, 0, 255, 0);
    tkr_destroy(model);
    ck_assert(tkr_ok(materials[0]));
}
END_TEST

START_TEST(json_coordinates_start_at_the_top) {
    write_text("a.json", three_meshes);
    const tkr_material material = tkr_material_new(
        program_showing("sampler2D colorTexture;", "texture(material.colorTexture, uv)"));
    tkr_set(material, "colorTexture", tkr_texture_load(MODELS "maps/corners.png"));
    draw_model(load_with_materials("a.json", &material, 1));
    ck_assert_str_eq(hue_at(-2.4f, 2.2f), "r");
    ck_assert_str_eq(hue_at(-2.4f, 0.6f), "b");
}
END_TEST

START_TEST(meshes_without_a_material_keep_the_files) {
    const tkr_material materials[] = {{0}, solid(0, 1, 0), {0}};
    const tkr_model model = load_with_materials(MODELS "two_materials.obj", materials, 2);
    draw_model(model);
    ck_assert_str_eq(hue_at(2.1f, 0.3f), "r");
    assert_color_at(0.4f, 1.2f, 0, 255, 0);
    ck_assert_str_eq(tkr_model_get_material_name(model, 1), "cold");

    ck_assert(tkr_ok(load_with_materials(MODELS "two_materials.obj", materials, 3)));
    expect_warning(TKR_CODE_BAD_ARGUMENT, "3 materials for the 2 meshes", "two_materials.obj");
}
END_TEST

START_TEST(a_library_is_missed_only_where_it_would_show) {
    const tkr_material material = solid(1, 1, 1);
    load_with_materials(MODELS "material_missing.obj", &material, 1);
    ck_assert_uint_eq(message_count(), 0);
    tkr_model_load(MODELS "material_missing.obj");
    expect_warning(TKR_CODE_MISSING_FILE, "absent.mtl");
}
END_TEST

START_TEST(a_program_gets_the_members_that_it_has) {
    write_quad("Kd 0.2 0.4 0.6\nKs 0 0 1\nNs 51\nd 0.5\nmap_Ks " MODELS "maps/corners.png");
    draw_model(load_with_program(
        "quad.obj", program_showing("vec3 solidColor;", "vec4(material.solidColor, 1) * tint")));
    assert_color_at(1, 1, 51, 102, 153);
    draw_model(
        load_with_program("quad.obj", program_showing("vec4 baseColor;", "material.baseColor")));
    assert_color_at(1, 1, 26, 51, 77);

    const tkr_program program =
        program_showing("float gloss; vec3 specularColor; sampler2D specularTexture;",
                        "vec4(texture(material.specularTexture, uv).r, material.gloss / 255.0, "
                        "material.specularColor.b, 1)");
    tkr_program_alias(program, "material.gloss", "material.shininess");
    draw_model(load_with_program("quad.obj", program));
    assert_color_at(0.6f, 1.1f, 255, 51, 255);
    assert_color_at(1.9f, 1.1f, 0, 51, 255);
}
END_TEST

START_TEST(colour_maps_are_decoded_on_request) {
    write_png("grey.png", 1, 1, (const uint8_t[]){188, 188, 188, 255});
    write_quad("map_Kd grey.png");
    tkr_model_options options = {.program = program_showing("sampler2D colorTexture;",
                                                            "texture(material.colorTexture, uv)")};
    draw_model(tkr_model_load_with("quad.obj", &options));
    assert_color_at(1, 1, 188, 188, 188);
    options.srgb = true;
    draw_model(tkr_model_load_with("quad.obj", &options));
    assert_color_at(1, 1, 128, 128, 128);
}
END_TEST

START_TEST(a_bump_map_may_hold_heights_or_normals) {
    enum {
        SIDE = 16
    };
    uint8_t slope[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            memset(slope[y][x], 8 * (x + y), 4);
    }
    write_png("slope.png", SIDE, SIDE, slope[0][0]);
    write_png("normals.png", 1, 1, (const uint8_t[]){218, 128, 218, 255});
    const tkr_program program =
        program_showing("sampler2D normalTexture;", "texture(material.normalTexture, uv)");

    // It rises to the right and downwards, so its normals lean to the left and upwards.
    write_quad("bump slope.png");
    draw_model(load_with_program("quad.obj", program));
    const struct pixel normal = pixel_at(1.25f, 0.75f);
    ck_assert(normal.red < 128 && normal.green > 127 && normal.blue > 250);
    write_quad("map_Bump normals.png");
    draw_model(load_with_program("quad.obj", program));
    assert_color_at(1, 1, 218, 128, 218);
    write_quad("");
    draw_model(load_with_program("quad.obj", program));
    assert_color_at(1, 1, 128, 128, 255);
}
END_TEST

START_TEST(each_mistake_gives_one_message) {
    ck_assert(!tkr_ok(tkr_model_load(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_model_load: the path is NULL");
    const tkr_material material = solid(1, 1, 1);
    ck_assert(!tkr_ok(load_with_materials(MODELS "quad.obj", &material, 0)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "material_count is 0");
    tkr_destroy(material);
    ck_assert(!tkr_ok(load_with_materials(MODELS "quad.obj", &material, 1)));
    expect_error(TKR_CODE_STALE_HANDLE);

    const tkr_program broken = tkr_program_load("absent.vert", "absent.frag");
    discard_messages();
    const tkr_model model = load_with_program(MODELS "texture_plain.obj", broken);
    draw_model(model);
    assert_color_at(1, 1, 255, 0, 255);
    ck_assert(!tkr_ok(tkr_model_get_mesh(model, 1)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no mesh 1", "texture_plain.obj");
    ck_assert(!tkr_ok(tkr_model_spawn(model, (tkr_scene){0})));
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_model_spawn");
}
END_TEST

void add_model_option_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "model options");
    tcase_add_test(tests, materials_go_to_meshes_in_their_order);
    tcase_add_test(tests, json_coordinates_start_at_the_top);
    tcase_add_test(tests, meshes_without_a_material_keep_the_files);
    tcase_add_test(tests, a_library_is_missed_only_where_it_would_show);
    tcase_add_test(tests, a_program_gets_the_members_that_it_has);
    tcase_add_test(tests, colour_maps_are_decoded_on_request);
    tcase_add_test(tests, a_bump_map_may_hold_heights_or_normals);
    tcase_add_test(tests, each_mistake_gives_one_message);
}
