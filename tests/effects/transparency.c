// Pictures that are drawn small: no dark edges, no thinning, and nothing of the next sprite.
#include "effects/harness.h"
#include "effects/suite.h"

#include "base/array.h"
#include "base/memory.h"

enum {
    LARGEST_SIDE = 256
};

static uint8_t texels[LARGEST_SIDE * LARGEST_SIDE][4];

// Pixels that differ from the clear colour after the draw.
static int count_marks(tkr_scene scene, float background) {
    tkr_clear((vec4s){{background, background, background, 1}});
    const struct picture blank = take_picture();
    tkr_draw(scene, front_camera(2));
    const struct picture picture = take_picture();
    return count_differences(&blank, &picture, 4);
}

static tkr_object show_on_quad(tkr_scene scene, tkr_material material, tkr_texture texture) {
    tkr_set(material, "colorTexture", texture);
    return place(scene, tkr_mesh_new(material, tkr_geometry_quad()), VEC3(0.01F, 0.01F, 0),
                 VEC3(1, 1, 1));
}

static tkr_material unlit_material(void) {
    return tkr_material_new(tkr_program_load("tukor/unlit.vert", "tukor/textured.frag"));
}

// A white disc on clear black.
static void fill_disc(int side) {
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            memset(texels[y * side + x],
                   hypot(x - side / 2.0, y - side / 2.0) < side / 3.0 ? 255 : 0, 4);
}

START_TEST(invisible_colours_leave_no_edge) {
    const int side = _i ? 37 : 64;
    fill_disc(side);
    const tkr_scene scene = tkr_scene_new();
    const tkr_material material = unlit_material();
    tkr_material_set_pipeline(material, &(tkr_pipeline){.blend = TKR_BLEND_ALPHA});
    const tkr_object quad = show_on_quad(
        scene, material,
        tkr_texture_new(&(tkr_texture_desc){.width = side,
                                            .height = side,
                                            .pixels = texels,
                                            .options = {.srgb = _i, .transparent = true}}));
    const float scales[] = {1, 0.4F, 0.1F, 0.04F};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        tkr_object_set_scale(quad, VEC3(scales[i], scales[i], 1));
        ck_assert_int_eq(count_marks(scene, 1), 0);
        ck_assert_int_gt(count_marks(scene, 0), 0);
    }
}
END_TEST

// Random specks, or even stripes, that cover 30% of the picture.
START_TEST(cut_out_shapes_keep_their_coverage) {
    uint64_t seed = 1;
    for (int i = 0; i < 160 * 160; i++)
        memset(texels[i], (_i ? i % 10 < 3 : random_between(&seed, 0, 1) < 0.3F) ? 255 : 0, 4);
    tkr_image_save("leaves.png", &(tkr_image){160, 160, texels[0]});
    const tkr_material saved = unlit_material();
    tkr_set(saved, "colorTexture",
            tkr_texture_load_with(
                "leaves.png", &(tkr_texture_options){.transparent = true, .alpha_cutoff = 0.5F}));
    tkr_set(saved, "alphaCutoff", 0.5);
    tkr_material_save(saved, "leaves.json");
    const tkr_material material = tkr_material_load("leaves.json");
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
    const float repeats[] = {0.3F, 1.1F, 2.3F, 5.7F, 11.3F};
    for (size_t i = 0; i < COUNT_OF(repeats); i++) {
        tkr_set(material, "textureScale", repeats[i], repeats[i]);
        ck_assert_double_eq_tol(count_marks(scene, 0) / 4096.0, 0.3, 0.13);
    }
}
END_TEST

START_TEST(a_models_maps_are_treated_as_its_materials_say) {
    const tkr_scene scenes[] = {tkr_scene_new(), tkr_scene_new()};
    tkr_model_spawn(tkr_model_load(TEST_CASES "models/alpha_fringe.gltf"), scenes[0]);
    ck_assert_int_eq(count_marks(scenes[0], 1), 0);
    tkr_model_spawn(tkr_model_load(TEST_CASES "models/thin_foliage.gltf"), scenes[1]);
    ck_assert_double_eq_tol(count_marks(scenes[1], 0) / 4096.0, 0.3, 0.05);
}
END_TEST

START_TEST(a_sprite_shows_nothing_of_its_neighbours) {
    const int cell = (const int[]){64, 48, 25}[_i];
    for (int i = 0; i < 9 * cell * cell; i++) {
        const bool is_middle = i % (3 * cell) / cell == 1 && i / (3 * cell) / cell == 1;
        memcpy(texels[i], is_middle ? "\0\0\0\377" : "\377\377\377\377", 4);
    }
    const tkr_scene scene = tkr_scene_new();
    const tkr_material material =
        tkr_material_new(tkr_program_load("tukor/sprite.vert", "tukor/sprite.frag"));
    tkr_set(material, "sheetSize", 3, 3);
    const tkr_object sprite =
        show_on_quad(scene, material, tkr_texture_from_pixels(3 * cell, 3 * cell, texels[0]));
    tkr_set(sprite, "frame", 4);
    for (int step = 0; step < 12; step++) {
        const float scale = powf(0.73F, (float)step);
        tkr_object_set_scale(sprite, VEC3(scale, scale, 1));
        ck_assert_msg(count_marks(scene, 0) == 0, "at a scale of %g", (double)scale);
        ck_assert_int_gt(count_marks(scene, 1), 0);
    }
}
END_TEST

START_TEST(bad_options_and_failed_allocations_are_reported) {
    tkr_texture_desc desc = {
        .width = 4, .height = 4, .pixels = texels, .options.alpha_cutoff = 0.5F};
    ck_assert(!tkr_ok(tkr_texture_new(&desc)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "transparent");
    desc.options = (tkr_texture_options){.transparent = true, .alpha_cutoff = NAN};
    ck_assert(!tkr_ok(tkr_texture_new(&desc)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "alpha_cutoff");
    desc.options.alpha_cutoff = 1;
    const tkr_texture texture = tkr_texture_new(&desc);
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + 1;
    ck_assert(!tkr_texture_update(texture, NULL, texels));
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    ck_assert(tkr_texture_update(texture, NULL, texels));
}
END_TEST

void add_transparency_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "transparency");
    tcase_add_loop_test(tests, invisible_colours_leave_no_edge, 0, 2);
    tcase_add_loop_test(tests, cut_out_shapes_keep_their_coverage, 0, 2);
    tcase_add_test(tests, a_models_maps_are_treated_as_its_materials_say);
    tcase_add_loop_test(tests, a_sprite_shows_nothing_of_its_neighbours, 0, 3);
    tcase_add_test(tests, bad_options_and_failed_allocations_are_reported);
}
