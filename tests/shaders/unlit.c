// The stock shaders that need no lights.
#include "suite.h"
#include "support/stage.h"

// Red, green; blue, white.
static tkr_texture quadrants(void) {
    static const uint8_t texels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    return tkr_texture_new(&(tkr_texture_desc){
        .width = 2, .height = 2, .pixels = texels, .options = {.filter = TKR_FILTER_NEAREST}});
}

// +x red, -x cyan, +y green, -y magenta, +z blue, -z yellow.
static tkr_texture six_colors(void) {
    static const uint8_t texels[] = {255, 0, 0,   255, 0, 255, 255, 255, 0,   255, 0, 255,
                                     255, 0, 255, 255, 0, 0,   255, 255, 255, 255, 0, 255};
    return tkr_texture_new(&(tkr_texture_desc){.kind = TKR_TEXTURE_CUBE,
                                               .width = 1,
                                               .height = 1,
                                               .pixels = texels,
                                               .options = {.filter = TKR_FILTER_NEAREST}});
}

static const char *const object_programs[][2] = {
    {"unlit", "solid"},    {"unlit", "vertex_color"}, {"unlit", "textured"},
    {"sprite", "sprite"},  {"lit", "phong"},          {"lit", "pbr"},
    {"lit", "reflection"},
};

START_TEST(each_is_white_instanced_and_culled_whatever_the_convention) {
    reopen((tkr_config){.row_vectors = true});
    struct stage stage = stage_of(object_programs[_i][0], object_programs[_i][1]);
    const tkr_program program = tkr_material_get_program(stage.material);
    ck_assert_ptr_null(tkr_program_get_instancing_obstacle(program));
    ck_assert(tkr_program_is_cullable(program));

    tkr_object_set_position(stage.object, V3(100, 0, 0));
    for (int i = 0; i < 8; i++)
        tkr_object_set_position(tkr_object_new(stage.scene, stage.mesh), V3(2, 2, -i));
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, true);
    show(&stage);
    assert_grey(2, 2, 1);
    assert_grey(0, 0, 0);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
}

START_TEST(solid_shows_its_color) {
    const struct stage stage = stage_of("unlit", "solid");
    tkr_set(stage.material, "solidColor", 1, 0.5, 0.25);
    show(&stage);
    assert_shade(0, 0, 1, 0.5, 0.25);
}

START_TEST(vertex_colors_are_blended_and_tinted) {
    const struct stage stage = stage_of("unlit", "vertex_color");
    const float positions[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const float colors[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    const tkr_geometry_desc triangle = {3, positions, .colors = colors};
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_new(&triangle));
    tkr_set(stage.object, "tint", 1, 0.5, 1);
    show(&stage);
    assert_shade(0, 0, 0.25, 0.125, 0.5);
}

START_TEST(a_texture_is_upright_multiplied_repeated_and_cut_out) {
    const struct stage stage = stage_of("unlit", "textured");
    tkr_set(stage.material, "colorTexture", quadrants());
    tkr_set(stage.material, "baseColor", 1, 0.5, 1);
    show(&stage);
    assert_shade(-1, 1, 1, 0, 0);
    assert_shade(1, 1, 0, 0.5, 0);
    assert_shade(-1, -1, 0, 0, 1);
    tkr_set(stage.material, "textureScale", 2, 2);
    show(&stage);
    assert_shade(-1, 1, 1, 0.5, 1);
    assert_shade(1, -1, 1, 0, 0);
    tkr_set(stage.material, "colorTexture", plain_texture(255, 255, 255, 100));
    tkr_set(stage.material, "alphaCutoff", 0.5);
    show(&stage);
    assert_grey(0, 0, 0);
}

START_TEST(the_infinite_plane_repeats_a_texture_once_a_unit) {
    const struct stage stage = stage_of("lit", _i ? "phong" : "textured");
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_infinite_plane());
    tkr_object_set_scale(stage.object, GLMS_VEC3_ONE);
    tkr_object_set_euler(stage.object, 0, GLM_PI_2f, 0);
    tkr_set(stage.material, "colorTexture", quadrants());
    show(&stage);
    assert_shade(2.25, -1.25, 1, 0, 0);
    assert_shade(2.75, -1.25, 0, 1, 0);
    assert_shade(-2.75, 3.25, 0, 0, 1);
}

START_TEST(sprite_frames_count_along_rows_and_wrap_without_bleeding) {
    const struct stage stage = stage_of("sprite", "sprite");
    const tkr_texture sheet = quadrants();
    tkr_texture_set_filter(sheet, TKR_FILTER_LINEAR);
    tkr_set(stage.material, "colorTexture", sheet);
    tkr_set(stage.material, "sheetSize", 2, 2);
    const double frames[][4] = {
        {0, 1, 0, 0}, {1.9, 0, 1, 0}, {2, 0, 0, 1}, {5, 0, 1, 0}, {-1, 1, 1, 1}};
    for (size_t i = 0; i < 5; i++) {
        tkr_set(stage.object, "frame", frames[i][0]);
        show(&stage);
        assert_shade(-3.5, 3.5, frames[i][1], frames[i][2], frames[i][3]);
        assert_shade(3.5, -3.5, frames[i][1], frames[i][2], frames[i][3]);
    }
}

START_TEST(the_sky_turns_with_the_camera_and_stays_behind) {
    struct stage stage = stage_of("sky", "sky");
    stage.camera = tkr_camera_perspective(glm_rad(120), 0.1f, 100);
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_fullscreen());
    tkr_set(stage.material, "environmentTexture", six_colors());
    tkr_camera_look_at(stage.camera, V3(50, 7, 0), V3(51, 7, 0));
    show(&stage);
    assert_shade(0, 0, 1, 0, 0);
    assert_shade(0, 3.5, 0, 1, 0);
    assert_shade(3.5, 0, 0, 0, 1);

    const struct stage wall = stage_of("unlit", "solid");
    show(&wall);
    tkr_draw(stage.scene, stage.camera);
    assert_grey(0, 0, 1);
}

START_TEST(a_mirror_ball_shows_what_it_reflects) {
    const struct stage stage = stage_of("lit", "reflection");
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_sphere(0));
    tkr_set(stage.material, "environmentTexture", six_colors());
    show(&stage);
    assert_shade(0, 0, 0, 0, 1);
    assert_shade(2.75, 0, 1, 0, 0); // the normal is at 45 degrees, so the ray turns by 90
    assert_shade(0, -2.75, 1, 0, 1);
}

START_TEST(blur_spreads_a_texel_by_the_binomial_weights) {
    static uint8_t texels[SCREEN_SIZE][SCREEN_SIZE];
    texels[MIDDLE - 1][MIDDLE] = 255; // rows of a target count from the bottom
    const tkr_texture_desc dot = {
        .width = SCREEN_SIZE, .height = SCREEN_SIZE, .format = TKR_FORMAT_R8, .pixels = texels};
    const struct stage stage = stage_of("fullscreen", "blur");
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_fullscreen());
    tkr_set(stage.material, "colorTexture", tkr_texture_new(&dot));
    show(&stage);
    const int weights[] = {70, 56, 28, 8, 1, 0};
    for (int i = -5; i <= 5; i++)
        assert_pixel(MIDDLE + i, MIDDLE, weights[i < 0 ? -i : i], 0, 0, 255);
    assert_pixel(MIDDLE, MIDDLE + 1, 0, 0, 0, 255);
    tkr_set(stage.material, "direction", 0, 2);
    show(&stage);
    assert_pixel(MIDDLE, MIDDLE + 4, 28, 0, 0, 255);
    assert_pixel(MIDDLE + 1, MIDDLE, 0, 0, 0, 255);
}

START_TEST(srgb_converts_both_ways) {
    const struct stage stage = stage_with(tkr_program_new(&(tkr_program_desc){
        .vertex_path = "tukor/fullscreen.vert",
        .fragment_text = "#include <tukor/srgb.glsl>\nout vec4 result; void main() {\n"
                         "result = vec4(linearToSrgb(vec3(0.5, 0.002, 0)).xy,"
                         " srgbToLinear(vec3(0.5)).z, 1); }"}));
    show(&stage);
    assert_shade(0, 0, 0.7354, 0.0258, 0.2140);
}

void add_unlit_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "unlit");
    tcase_add_loop_test(tests, each_is_white_instanced_and_culled_whatever_the_convention, 0,
                        sizeof object_programs / sizeof *object_programs);
    tcase_add_test(tests, solid_shows_its_color);
    tcase_add_test(tests, vertex_colors_are_blended_and_tinted);
    tcase_add_test(tests, a_texture_is_upright_multiplied_repeated_and_cut_out);
    tcase_add_loop_test(tests, the_infinite_plane_repeats_a_texture_once_a_unit, 0, 2);
    tcase_add_test(tests, sprite_frames_count_along_rows_and_wrap_without_bleeding);
    tcase_add_test(tests, the_sky_turns_with_the_camera_and_stays_behind);
    tcase_add_test(tests, a_mirror_ball_shows_what_it_reflects);
    tcase_add_test(tests, blur_spreads_a_texel_by_the_binomial_weights);
    tcase_add_test(tests, srgb_converts_both_ways);
}
