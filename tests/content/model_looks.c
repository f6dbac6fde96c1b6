// Files that readers often get wrong, drawn with the stock materials; and a file's cameras and
// lights.
#include "models.h"
#include "suite.h"

#include <stdlib.h>

struct look {
    const char *path;
    float ambient; // below 0 for a scene with no lights, where the camera carries a lamp
    float x, y;
    int color[3];
    int tolerance;
};

// Leaves the picture on the screen, with x and y from -1 to 1.
static void draw_flat(tkr_model model, float ambient) {
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(model, scene);
    if (ambient >= 0) {
        tkr_light_directional(scene, (vec3s){{0, 0, -1}}, GLMS_VEC3_ZERO);
        tkr_set(scene, "ambientColor", ambient, ambient, ambient);
    }
    const tkr_camera camera = tkr_camera_orthographic(2, 0.1f, 20);
    tkr_camera_look_at(camera, (vec3s){{0, 0, 5}}, GLMS_VEC3_ZERO);
    tkr_draw(scene, camera);
    tkr_destroy(camera);
    tkr_destroy(scene);
}

START_TEST(each_file_has_the_colour_that_its_format_asks_for) {
    static const struct look looks[] = {
        {LOOKS "unlit.gltf", 0, 0, 0, {124, 188, 231}, 3},
        {LOOKS "single_sided.gltf", -1, 0, 0, {255, 188, 0}, 3},
        {LOOKS "color_vec3.gltf", -1, 0, 0, {255, 124, 0}, 3},
        {LOOKS "packed_uv.gltf", -1, -0.5f, 0, {255, 0, 0}, 3},
        {LOOKS "packed_uv.gltf", -1, 0.5f, 0, {0, 0, 255}, 3},
        {LOOKS "second_uv.gltf", 1, -0.5f, 0, {231, 231, 231}, 6},
        {LOOKS "second_uv.gltf", 1, 0.5f, 0, {0, 0, 0}, 6},
        {LOOKS "map_transform.gltf", 1, -0.25f, 0, {0, 0, 0}, 6},
        {LOOKS "map_transform.gltf", 1, 0.25f, 0, {231, 231, 231}, 6},
        {LOOKS "emissive_strength.gltf", 0, 0, 0, {231, 170, 0}, 3},
        {LOOKS "occlusion_strength.gltf", 1, 0, 0, {203, 203, 203}, 6},
        {LOOKS "transmission.gltf", 0, 0, 0, {0, 250, 0}, 25},
        {LOOKS "transmission_apart.gltf", 1, -0.5f, 0, {255, 255, 255}, 12},
        {LOOKS "transmission_apart.gltf", 1, 0.5f, 0, {10, 10, 10}, 12},
        {LOOKS "min_filter.gltf", -1, 0.3f, 0.1f, {158, 158, 158}, 35},
        {LOOKS "specgloss_gold.gltf", -1, 0, 0, {255, 226, 152}, 6},
#ifdef TUKOR_HAS_WEBP
        {LOOKS "webp_required.gltf", -1, 0, 0, {0, 255, 0}, 6},
#endif
#ifdef TUKOR_HAS_ASSIMP
        {LOOKS "face_uv.ply", -1, 0.3f, -0.1f, {255, 0, 0}, 3},
        {LOOKS "face_uv.ply", -1, -0.3f, 0.1f, {0, 0, 255}, 3},
#endif
    };
    for (const struct look *look = looks; look < looks + COUNT_OF(looks); look++) {
        tkr_frame();
        draw_flat(tkr_model_load(look->path), look->ambient);
        const int expected[] = {look->color[0], look->color[1], look->color[2], 255};
        assert_pixel_at(look->path, 0, (int)((1 + look->x) * SCREEN_SIZE / 2),
                        (int)((1 - look->y) * SCREEN_SIZE / 2), expected, look->tolerance);
    }
}
END_TEST

static int alpha_in_target(tkr_model model) {
    tkr_frame();
    tkr_target_begin(tkr_target_new(NULL));
    draw_flat(model, -1);
    uint8_t pixel[4];
    tkr_read_pixels(SCREEN_SIZE / 2, SCREEN_SIZE / 2, 1, 1, pixel);
    tkr_target_end();
    return pixel[3];
}

START_TEST(an_opaque_material_ignores_its_alpha_but_can_be_faded) {
    const tkr_model model = tkr_model_load(LOOKS "opaque_alpha.gltf");
    ck_assert_int_eq(alpha_in_target(model), 255);
    tkr_set(tkr_mesh_get_material(tkr_model_get_mesh(model, 0)), "opacity", 0.2f);
    ck_assert_int_eq(alpha_in_target(model), 51);
    ck_assert_int_eq(alpha_in_target(tkr_model_load(LOOKS "stage.gltf")), 255);
}
END_TEST

START_TEST(a_missing_emissive_map_leaves_no_glow) {
    draw_model(tkr_model_load(LOOKS "lost_glow.obj"));
    expect_warning(TKR_CODE_MISSING_FILE, "absent.png");
    assert_color_at(0, 0, 0, 128, 0);
}
END_TEST

START_TEST(lines_and_instances_are_drawn) {
    draw_model(tkr_model_load(LOOKS "quad_and_line.gltf"));
    ck_assert_str_eq(hue_at(0, 0), "rgb");
    ck_assert_int_eq(pixel_at(0, -1.11f).red + pixel_at(0, -1.2f).red + pixel_at(0, -1.29f).red,
                     255);
    draw_model(tkr_model_load(LOOKS "instancing_3_quads.gltf"));
    for (int i = -2; i <= 2; i++)
        ck_assert_str_eq(hue_at(1.3f * (float)i, 0), i % 2 ? "" : "rgb");
}
END_TEST

// The file has a white square, a red lamp 2 in front of it, and a camera 4 in front of it.
START_TEST(cameras_and_lights_come_only_on_request_and_follow_their_copy) {
    const tkr_model model = tkr_model_load(LOOKS "stage.gltf");
    ck_assert(tkr_model_get_camera_count(model) == 1 && tkr_model_get_light_count(model) == 2);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object root = tkr_model_spawn(model, scene);
    tkr_object_set_position(root, (vec3s){{100, 0, 0}});
    const tkr_camera camera = tkr_model_spawn_camera(model, root, 0);
    ck_assert_float_eq(tkr_camera_get_lens(camera).fov_y, 0.25f);
    tkr_frame();
    tkr_draw(scene, camera);
    ck_assert_str_eq(hue_at(0, 0), "rgb");

    const tkr_light lamp = tkr_model_spawn_light(model, root, 0, 0.5f);
    ck_assert(message_count() == 0 && tkr_light_get_desc(lamp).range == 10);
    tkr_frame();
    tkr_draw(scene, camera);
    ck_assert_str_eq(hue_at(0, 0), "r");
    const tkr_light_desc desc = tkr_light_get_world_desc(lamp);
    ck_assert(desc.kind == TKR_LIGHT_SPOT && desc.outer_angle == 0.5f);
    ck_assert_float_eq_tol(desc.power.x, 0.5 * 25 / GLM_PI, 1e-4);
    ck_assert(glms_vec3_distance(desc.position, (vec3s){{100, 0, 2}}) < 1e-4f);
    tkr_light_desc shorter = tkr_light_get_desc(lamp);
    shorter.range = 1.9f;
    tkr_light_set_desc(lamp, &shorter);
    tkr_set(scene, "ambientColor", 0, 0, 0);
    tkr_frame();
    tkr_draw(scene, camera);
    ck_assert_str_eq(hue_at(0, 0), "");
    const tkr_light sun = tkr_model_spawn_light(model, root, 1, 1);
    ck_assert(glms_vec3_distance(tkr_light_get_world_desc(sun).direction, GLMS_ZUP) < 1e-4f);

    ck_assert(!tkr_ok(tkr_model_spawn_camera(model, root, 1)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "there is no camera 1");
}
END_TEST

void add_model_look_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "model looks");
    tcase_add_test(tests, each_file_has_the_colour_that_its_format_asks_for);
    tcase_add_test(tests, an_opaque_material_ignores_its_alpha_but_can_be_faded);
    tcase_add_test(tests, a_missing_emissive_map_leaves_no_glow);
    tcase_add_test(tests, lines_and_instances_are_drawn);
    tcase_add_test(tests, cameras_and_lights_come_only_on_request_and_follow_their_copy);
}
