// Material files that are in order.
#include "support/material_files.h"
#include "suite.h"

#include "base/memory.h"
#include "base/message.h"
#include "support/plain.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MATERIAL(members) "uniform struct { " members " } material;"
#define COLORED FRAGMENT_TEXT(MATERIAL("vec3 color;"), "material.color")
#define TEXTURED \
    FRAGMENT_TEXT(MATERIAL("sampler2D image;"), "texture(material.image, vec2(0.5)).rgb")

// Never change this file: it stands for all that version 1 wrote.
#define VERSION_1 TEST_CASES "materials/version1.json"

static void assert_saved_with(const char *path, const char *part) {
    ck_assert_msg(strstr(read_text(path), part), "no %s in %.3000s", part, read_text(path));
}

static tkr_material save_and_load(tkr_material material) {
    ck_assert(tkr_material_save(material, "m.json"));
    const tkr_material loaded = tkr_material_load("m.json");
    ck_assert(tkr_ok(loaded));
    return loaded;
}

static void assert_textures_of_version_1(tkr_material material) {
    const tkr_texture_options options =
        tkr_texture_get_info(tkr_get_texture(material, "image")).options;
    ck_assert(options.wrap == TKR_WRAP_CLAMP && options.wrap_v == TKR_WRAP_MIRROR && options.srgb);
    ck_assert(options.filter == TKR_FILTER_NEAREST && options.mipmaps == TKR_MIPMAPS_ON);
    ck_assert(tkr_ok(tkr_get_texture(material, "plain")));
    const tkr_texture_info sky = tkr_texture_get_info(tkr_get_texture(material, "sky"));
    ck_assert(sky.kind == TKR_TEXTURE_CUBE && strstr(sky.paths[3], "negy.png"));
}

static void assert_is_version_1(tkr_material material) {
    assert_drawn(material, 255, 51, 153);
    const tkr_pipeline pipeline = tkr_material_get_pipeline(material);
    ck_assert(pipeline.blend == TKR_BLEND_PREMULTIPLIED && pipeline.depth_test == TKR_DEPTH_ALWAYS);
    ck_assert(pipeline.cull == TKR_CULL_BACK && pipeline.depth_bias == -1.5F);
    ck_assert(pipeline.no_depth_write && !pipeline.no_color_write);
    ck_assert(tkr_material_get_bounds_padding(material) == 0.25F);
    ck_assert(tkr_get_int(material, "steps") == 2 && tkr_get_bool(material, "lit"));
    ck_assert(tkr_get_uint(material, "mask") == UINT32_MAX);
    ck_assert(tkr_get_float(material, "ramp[0]") == 1e-7F && !tkr_is_set(material, "ramp[1]"));
    ck_assert(isinf(tkr_get_float(material, "limit")) && tkr_get_float(material, "wear") == -0.75F);
    float turn[4];
    ck_assert(tkr_get_floats(material, "turn", turn, 4) && turn[1] == 2 && turn[2] == 3);
    assert_textures_of_version_1(material);
    const tkr_program_desc desc = tkr_program_get_desc(tkr_material_get_program(material));
    ck_assert(desc.define_count == 2 && desc.alias_count == 1);
    ck_assert(strstr(desc.vertex_path, "materials/inline.vert"));
    ck_assert(strstr(desc.vertex_text, "\"corner\" \\ t\xc3\xbck\xc3\xb6r\nvoid main() {\n\tgl_"));
}

START_TEST(version_1_loads_and_survives_a_save) {
    const tkr_material material = tkr_material_load(VERSION_1);
    ck_assert_str_eq(tkr_material_get_path(material), VERSION_1);
    assert_is_version_1(material);
    const tkr_material again = save_and_load(material);
    assert_is_version_1(again);
    assert_saved_with("m.json", "\"unused_values\": {\n    \"shininess\": 32\n  }\n}\n");
    assert_saved_with("m.json", "\"allow_unknown\": true");

    static char first[4096];
    snprintf(first, sizeof first, "%.4000s", read_text("m.json"));
    ck_assert(tkr_material_save(again, "m.json"));
    ck_assert(strcmp(first, read_text("m.json")) == 0);
}
END_TEST

START_TEST(a_plain_material_makes_a_plain_file) {
    const tkr_material material = material_from(COLORED);
    ck_assert_ptr_null(tkr_material_get_path(material));
    tkr_set(material, "color", 1, 0.5F, 0.2F);
    assert_drawn(save_and_load(material), 255, 128, 51);
    ck_assert_str_eq(read_text("m.json"), "{\n"
                                          "  \"format\": \"tukor-material\",\n"
                                          "  \"version\": 1,\n"
                                          "  \"program\": {\n"
                                          "    \"vertex\": \"a.vert\",\n"
                                          "    \"fragment\": \"a.frag\"\n"
                                          "  },\n"
                                          "  \"pipeline\": {},\n"
                                          "  \"values\": {\n"
                                          "    \"color\": [1, 0.5, 0.2]\n"
                                          "  }\n"
                                          "}\n");
}
END_TEST

START_TEST(floats_come_back_bit_for_bit_in_any_locale) {
    if (_i == 1 && !enter_comma_locale())
        return;
    enum {
        COUNT = 800
    };
    const tkr_material material = material_from(
        FRAGMENT_TEXT(MATERIAL("vec4 data[200];"), "material.data[int(gl_FragCoord.x)].xyz"));
    float numbers[COUNT] = {FLT_MAX,  -FLT_MAX,  FLT_MIN,       FLT_TRUE_MIN, -0.0F, 0.1F,
                            INFINITY, -INFINITY, 4294967296.0F, 16777216,     NAN};
    uint64_t seed = 1;
    for (size_t i = 11; i < COUNT; i++) {
        const uint32_t bits = random_below(&seed, 0x7f800000) | (uint32_t)(i % 2) << 31;
        memcpy(&numbers[i], &bits, sizeof bits);
    }
    ck_assert(tkr_set_floats(material, "data", numbers, COUNT));
    float loaded[COUNT];
    ck_assert(tkr_get_floats(save_and_load(material), "data", loaded, COUNT));
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_msg(isnan(numbers[i])
                          ? isnan(loaded[i])
                          : numbers[i] == loaded[i] && !signbit(numbers[i]) == !signbit(loaded[i]),
                      "%a became %a", numbers[i], loaded[i]);
}
END_TEST

START_TEST(absent_uniforms_keep_their_values_through_the_file) {
    const tkr_material material = material_from(COLORED);
    tkr_allow_unknown(material, true);
    write_image("a.png", 0, 51, 0);
    write_image("b.png", 0, 0, 102);
    const tkr_texture images[] = {tkr_texture_load("a.png"), tkr_texture_load("b.png")};
    tkr_set_textures(material, "images", images, 2);
    tkr_set(material, "red", 0.9);
    tkr_set(material, "red", 0.2);
    tkr_set(material, "pair", 5, 6);
    tkr_set(material, "pair", 7);
    tkr_set(material, "big", 2147483647);
    tkr_allow_unknown(material, false);
    ck_assert(tkr_material_save(material, "m.json"));
    tkr_allow_unknown(material, true);
    ck_assert(!strstr(read_text("m.json"), "0.9"));

    const tkr_material loaded = save_and_load(tkr_material_load("m.json"));
    draw_quad(loaded);
    write_text("a.frag",
               FRAGMENT_TEXT(MATERIAL("float red, pair[2]; int big; sampler2D images[2];"),
                             "texture(material.images[0], vec2(0)).rgb + "
                             "texture(material.images[1], vec2(0)).rgb + "
                             "vec3(material.red, material.pair[0] + material.pair[1] - 13.0, "
                             "material.big - 2147483647)"));
    ck_assert(tkr_program_reload(tkr_material_get_program(loaded)));
    assert_drawn(loaded, 51, 51, 102);
    assert_drawn(tkr_material_load("m.json"), 51, 51, 102);
}
END_TEST

START_TEST(a_broken_shader_or_image_loses_no_value) {
    const tkr_material material = material_from(TEXTURED);
    write_image("a.png", 9, 8, 7);
    tkr_set(material, "image", tkr_texture_load("a.png"));
    ck_assert(tkr_material_save(material, "m.json"));
    ck_assert_int_eq(remove("a.png"), 0);
    write_text("a.frag", "#version 330 core\noops\n");
    const tkr_material broken = tkr_material_load("m.json");
    expect_error(TKR_CODE_SHADER_COMPILE);
    expect_error(TKR_CODE_MISSING_FILE, "m.json:10:", "a.png");
    ck_assert(tkr_material_save(broken, "m.json"));

    write_text("a.frag", TEXTURED);
    write_image("a.png", 9, 8, 7);
    assert_drawn(tkr_material_load("m.json"), 9, 8, 7);
}
END_TEST

#ifndef _WIN32
START_TEST(paths_are_relative_to_the_file) {
    static const char *const folders[] = {"old", "old/tukor", "old/art", "old/art/deep"};
    for (size_t i = 0; i < 4; i++)
        ck_assert_int_eq(mkdir(folders[i], 0700), 0);
    ck_assert_int_eq(symlink("old/art/deep", "shortcut"), 0);
    write_text("old/tukor/failed.vert", VERTEX_TEXT);
    write_text("old/art/a.frag", TEXTURED);
    write_image("old/art/deep/1.5", 9, 8, 7);
    const tkr_material material =
        tkr_material_new(tkr_program_load("old/tukor/failed.vert", "shortcut/../a.frag"));
    tkr_set(material, "image", tkr_texture_load("shortcut/1.5"));
    ck_assert(tkr_material_save(material, "old/m.json"));
    assert_saved_with("old/m.json", "\"./tukor/failed.vert\"");
    ck_assert(tkr_material_save(material, "shortcut/m.json"));
    assert_saved_with("shortcut/m.json", "\"../a.frag\"");

    ck_assert_int_eq(rename("old", "new"), 0);
    assert_drawn(tkr_material_load("new/art/deep/m.json"), 9, 8, 7);
    ck_assert_int_eq(chdir("new"), 0);
    assert_drawn(tkr_material_load("m.json"), 9, 8, 7);
}
END_TEST
#endif

START_TEST(stock_shaders_keep_their_names) {
    ck_assert_int_eq(mkdir("art", 0700), 0);
    const tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    ck_assert(tkr_material_save(tkr_material_new(program), "art/m.json"));
    assert_saved_with("art/m.json", "\"tukor/phong.frag\"");
    ck_assert(tkr_ok(tkr_material_get_program(tkr_material_load("art/m.json"))));
}
END_TEST

START_TEST(what_no_file_can_hold_is_warned_of) {
    const tkr_material material = tkr_material_new(tkr_program_from_text(VERTEX_TEXT, TEXTURED));
    tkr_set(material, "image", tkr_texture_from_pixels(1, 1, (const uint8_t[]){1, 2, 3, 4}));
    tkr_add(material, tkr_provider_new("fog"));
    ck_assert(!tkr_is_set(save_and_load(material), "image"));
    expect_warning(TKR_CODE_UNSUPPORTED, "components");
    expect_warning(TKR_CODE_UNSUPPORTED, "\"image\" came from no file");
}
END_TEST

START_TEST(a_save_that_fails_leaves_the_file) {
    const tkr_material material = material_from(COLORED);
    write_text("m.json", "old");
    ck_assert(!tkr_material_save(material, "nowhere/m.json"));
    expect_error(TKR_CODE_FILE_ACCESS, "nowhere/m.json");
    ck_assert(!tkr_material_save(material, NULL));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_material_save");
    tkr_allow_unknown(material, true);
    tkr_set(material, "sz\xedn", 1);
    ck_assert(!tkr_material_save(material, "m.json"));
    expect_error(TKR_CODE_BAD_TEXT, "\"sz\"");
    ck_assert_str_eq(read_text("m.json"), "old");
}
END_TEST

START_TEST(destroying_a_loaded_material_frees_its_parts) {
    size_t gl_objects[2];
    size_t blocks[2];
    for (int round = 0; round < 2; round++) {
        const tkr_material material = tkr_material_load(VERSION_1);
        const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
        tkr_destroy(tkr_get_texture(material, "sky"));
        tkr_destroy(material);
        tkr_draw(mesh);
        assert_pixel(32, 32, 255, 51, 153, 255);
        tkr_destroy(mesh);
        gl_objects[round] = count_gl_objects();
        blocks[round] = tkr__memory_probe.live_blocks;
    }
    ck_assert(gl_objects[0] == gl_objects[1] && blocks[0] == blocks[1]);
}
END_TEST

// A material that says it loaded must be whole, or its next save would lose the rest.
START_TEST(any_allocation_may_fail) {
    const tkr_material material = tkr_material_load(VERSION_1);
    for (size_t failing = 1;; failing++) {
        tkr__forget_messages();
        write_text("m.json", "old");
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const bool is_saved = _i == 0 && tkr_material_save(material, "m.json");
        const tkr_material loaded = _i == 1 ? tkr_material_load(VERSION_1) : (tkr_material){0};
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        if (!has_failed) {
            ck_assert(failing > 50 && (is_saved || tkr_ok(loaded)));
            break;
        }
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        expect_silence();
        ck_assert(!is_saved && strcmp(read_text("m.json"), "old") == 0);
        if (tkr_ok(loaded) && tkr_ok(tkr_material_get_program(loaded)))
            ck_assert(tkr_get_float(loaded, "wear") == -0.75F && tkr_is_set(loaded, "sky"));
        tkr_destroy(loaded);
    }
}
END_TEST

void add_material_file_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "material files");
    tcase_add_test(tests, version_1_loads_and_survives_a_save);
    tcase_add_test(tests, a_plain_material_makes_a_plain_file);
    tcase_add_loop_test(tests, floats_come_back_bit_for_bit_in_any_locale, 0, 2);
    tcase_add_test(tests, absent_uniforms_keep_their_values_through_the_file);
    tcase_add_test(tests, a_broken_shader_or_image_loses_no_value);
#ifndef _WIN32
    tcase_add_test(tests, paths_are_relative_to_the_file);
#endif
    tcase_add_test(tests, stock_shaders_keep_their_names);
    tcase_add_test(tests, what_no_file_can_hold_is_warned_of);
    tcase_add_test(tests, a_save_that_fails_leaves_the_file);
    tcase_add_test(tests, destroying_a_loaded_material_frees_its_parts);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
