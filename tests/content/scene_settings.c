// Whatever a program can set comes back from a scene file, or else saving says that it does not.
#include "scenes.h"
#include "suite.h"

#include "base/text.h"

// New fields go at the end of a descriptor. When one of these fails, teach scene files the field.
#define ENDS_WITH(type, field)                                                            \
    _Static_assert(sizeof(type) - offsetof(type, field) - sizeof(((type *)NULL)->field) < \
                       _Alignof(type),                                                    \
                   "scene files do not know all fields of " #type)
ENDS_WITH(tkr_light_desc, range);
ENDS_WITH(tkr_lens, aspect);
ENDS_WITH(tkr_collider_desc, is_2d);
ENDS_WITH(tkr_lod_desc, fade);
ENDS_WITH(tkr_hlod_desc, memory_limit);
ENDS_WITH(tkr_model_options, srgb);
ENDS_WITH(tkr_playback, once);
ENDS_WITH(tkr_pipeline, stencil);
ENDS_WITH(tkr_texture_options, border);

START_TEST(every_field_of_a_light_and_a_lens_comes_back) {
    const tkr_light_desc spot = {TKR_LIGHT_SPOT,     {{1, 2, 3}}, {{4, 5, 6}}, {{0, 0, -1}},
                                 {{1, 0.1F, 0.01F}}, 0.7F,        0.3F,        12};
    const tkr_lens lens = {.fov_y = 0.9F, .z_near = 0.3F, .z_far = 70, .aspect = 1.5F};
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = tkr_camera_perspective(1, 1, 2);
    tkr_light_new(scene, &spot);
    tkr_camera_set_lens(camera, &lens);
    tkr_scene_add_camera(scene, camera);
    const tkr_scene loaded = round_trip(scene);
    tkr_provider light = {0};
    ck_assert(tkr_child_at(loaded, 0, &light));
    const tkr_light_desc copy = tkr_light_get_desc((tkr_light){light.id});
    ck_assert_mem_eq(&copy, &spot, sizeof spot);
    const tkr_lens seen = tkr_camera_get_lens(tkr_scene_get_camera(loaded, 0));
    ck_assert(seen.fov_y == 0.9F && seen.z_near == 0.3F && seen.z_far == 70 && seen.aspect == 1.5F);
}
END_TEST

static tkr_program tinted_program(void) {
    return program_showing("sampler2D colorTexture; vec3 filterColor;",
                           "texture(material.colorTexture, uv) * vec4(material.filterColor, 1)");
}

static tkr_model load_embedded(void) {
    return tkr_model_load_with(MODELS "texture_embedded.glb",
                               &(tkr_model_options){.program = tinted_program()});
}

static tkr_material material_of(tkr_model model) {
    return tkr_mesh_get_material(tkr_model_get_mesh(model, 0));
}

START_TEST(a_copy_of_a_models_material_keeps_its_embedded_texture) {
    const tkr_model model = load_embedded();
    const tkr_material copy = tkr_material_copy(material_of(model));
    const tkr_scene scene = tkr_scene_new();
    tkr_set(copy, "filterColor", 1, 0.5, 1);
    tkr_object_new(scene, tkr_mesh_new(copy, tkr_geometry_quad()));
    const tkr_scene loaded = round_trip(scene);
    ck_assert(file_has("first.json", "'mesh': 0, 'texture': 'colorTexture'}"));
    struct pixel corners[2][2];
    for (int i = 0; i < 2; i++) {
        draw_scene(i ? loaded : scene);
        corners[i][0] = pixel_at(-0.5F, 0.5F);
        corners[i][1] = pixel_at(0.5F, -0.5F);
    }
    ck_assert_mem_ne(&corners[0][0], &corners[0][1], sizeof(struct pixel));
    ck_assert_mem_eq(corners[0], corners[1], sizeof corners[0]);

    ck_assert(!tkr_ok(load_scene_of("'textures': {'t':\n{'model': '" MODELS
                                    "texture_embedded.glb', 'texture': 'bumps'}}")));
    expect_error(TKR_CODE_BAD_SCENE_FILE, "s.json:3:", "no texture \"bumps\"");
}
END_TEST

START_TEST(changes_to_textures_are_reported) {
    const tkr_model model = load_embedded();
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(model, scene);
    tkr_texture_set_filter(tkr_get_texture(material_of(model), "colorTexture"), TKR_FILTER_NEAREST);
    write_image("red.png", 255, 0, 0);
    const tkr_texture painted = tkr_texture_load("red.png");
    const tkr_material material = tkr_material_new(tinted_program());
    tkr_set(material, "colorTexture", painted);
    tkr_texture_update(painted, NULL, (const uint8_t[64]){0});
    tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
    ck_assert(tkr_scene_save(scene, "s.json"));
    expect_warning(TKR_CODE_UNSUPPORTED, "red.png", "the pixels that were changed");
    expect_warning(TKR_CODE_UNSUPPORTED, "a texture of the model \"texture_embedded\"");
}
END_TEST

START_TEST(what_is_left_after_a_warning_saves_as_the_same_bytes) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_material material = tkr_material_new(tinted_program());
    tkr_set(material, "colorTexture", tkr_texture_from_pixels(1, 1, (const uint8_t[4]){0}));
    tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
    tkr_add(scene, tkr_emitter_new(&(tkr_emitter_desc){0}));
    ck_assert(tkr_scene_save(scene, "s.json"));
    expect_warning(TKR_CODE_UNSUPPORTED, "the texture \"colorTexture\"");
    expect_warning(TKR_CODE_UNSUPPORTED, "an emitter of the scene");
    ck_assert(tkr_scene_save(tkr_scene_load("s.json"), "t.json"));
    char *first = tkr__copy_string(read_text("s.json"));
    ck_assert_str_eq(first, read_text("t.json"));
    tkr__free(first);
}
END_TEST

void add_scene_setting_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "scene settings");
    tcase_add_test(tests, every_field_of_a_light_and_a_lens_comes_back);
    tcase_add_test(tests, a_copy_of_a_models_material_keeps_its_embedded_texture);
    tcase_add_test(tests, changes_to_textures_are_reported);
    tcase_add_test(tests, what_is_left_after_a_warning_saves_as_the_same_bytes);
}
