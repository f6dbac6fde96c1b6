// Chains of post-processing passes.
#include "effects/harness.h"

#include "gpu/device/device.h"

#include <stdlib.h>

static const char *const SPOT = "vec4(vec3(distance(texCoord, vec2(0.5)) < 0.05 ? 9.0 : 0.0), 1)";

static tkr_material pass(const char *color) {
    return screen_material("#include <tukor/post.glsl>\n"
                           "#define SOURCE texture(post.source, texCoord)",
                           color);
}

static void show(tkr_post post, const char *color) {
    tkr_frame();
    ck_assert(tkr_post_begin(post));
    if (color)
        paint(color);
    tkr_post_end(post);
}

START_TEST(an_empty_chain_changes_nothing) {
    const tkr_post post = tkr_post_new(&(tkr_post_desc){.samples = _i * 4});
    paint("vec4(texCoord, 0.25, 1)");
    const struct picture direct = take_picture();
    show(post, "vec4(texCoord, 0.25, 1)");
    const struct picture copied = take_picture();
    ck_assert_int_eq(count_differences(&direct, &copied, 1), 0);

    tkr_set_clear_color(0.2F, 0.4F, 0.6F, 1);
    show(post, NULL);
    assert_pixel(5, 5, 51, 102, 153, 255);
    paint("vec4(1)"); // the screen's depth was left alone
    assert_grey(5, 5, 255);
}
END_TEST

START_TEST(passes_run_in_order) {
    const tkr_post post = tkr_post_new(NULL);
    const tkr_material add = pass("SOURCE + vec4(0.2, 0.2, 0.2, 0)");
    const tkr_material halve = pass("SOURCE * vec4(0.5, 0.5, 0.5, 1)");
    tkr_post_add(post, add);
    tkr_post_add(post, halve);
    tkr_post_add(post, add);
    tkr_post_add(post, halve);
    show(post, "vec4(1.8, 1.8, 1.8, 1)");
    assert_grey(9, 9, 153); // ((1.8 + 0.2) / 2 + 0.2) / 2

    tkr_post_set_enabled(post, add, false);
    show(post, "vec4(0.8, 0.8, 0.8, 1)");
    assert_grey(9, 9, 51);
    tkr_post_set_enabled(post, add, true);
    tkr_destroy(halve);
    show(post, "vec4(0, 0, 0, 1)");
    assert_grey(9, 9, 102);
}
END_TEST

START_TEST(a_pass_sees_the_scene_and_what_is_added) {
    const tkr_post post = tkr_post_new(NULL);
    const tkr_provider fog = tkr_provider_new("fog");
    tkr_post_add(post, pass("vec4(0)"));
    tkr_post_add(
        post, screen_material("#include <tukor/post.glsl>\nuniform struct { float density; } fog;",
                              "vec4(texture(post.original, texCoord).r, "
                              "texture(post.depth, texCoord).r, fog.density, 1)"));
    tkr_add(post, fog);
    tkr_set(fog, "density", 0.4);
    show(post, "vec4(0.2)");
    assert_pixel(9, 9, 51, 128, 102, 255);
}
END_TEST

START_TEST(the_picture_follows_the_viewport) {
    const tkr_post post = tkr_post_new(&(tkr_post_desc){.scale = 0.5F});
    tkr_post_add_bloom(post);
    tkr_post_add(post, pass("vec4(1.0 / 255.0 / post.texelSize, 0, 1)"));
    show(post, NULL);
    assert_pixel(9, 9, 32, 32, 0, 255);
    tkr_set_window_size(100, 40);
    show(post, NULL);
    assert_pixel(90, 9, 50, 20, 0, 255);

    tkr_frame();
    tkr_viewport_begin((tkr_rect){10, 10, 20, 1});
    tkr_post_begin(post);
    tkr_post_end(post);
    tkr_viewport_end();
    assert_pixel(15, 10, 10, 1, 0, 255);
    assert_grey(15, 11, 0);
}
END_TEST

START_TEST(tone_mapping_follows_its_curve) {
    const tkr_post post = tkr_post_new(NULL);
    const tkr_material tone = tkr_post_add_tone_mapping(post);
    // The curve takes 0.18, 1 and 4 to 0.2669, 0.8038 and 0.9734, which sRGB then encodes.
    show(post, "vec4(0.18, 1, 4, 1)");
    assert_pixel(9, 9, 141, 232, 252, 255);
    tkr_set(tone, "exposure", 4);
    tkr_set(tone, "inputGamma", 2);
    show(post, "vec4(0.5, -1, 1e9, 1)");
    assert_pixel(9, 9, 232, 0, 255, 255);
}
END_TEST

START_TEST(bloom_spreads_only_what_is_bright) {
    const tkr_post post = tkr_post_new(NULL);
    const tkr_material bloom = tkr_post_add_bloom(post);
    show(post, "vec4(vec3(texCoord.x < 0.5 ? 1.0 : 0.0), 1)");
    assert_grey(33, 32, 0);

    show(post, SPOT);
    const struct picture glow = take_picture();
    ck_assert_int_gt(glow.at[32][44].red, 4);
    for (int x = 38; x < 50; x++) {
        ck_assert_int_gt(glow.at[32][x].red, glow.at[32][x + 2].red);
        ck_assert_int_le(abs(glow.at[32][x].red - glow.at[63 - x][32].red), 1);
    }
    tkr_set(bloom, "threshold", 10);
    show(post, SPOT);
    assert_grey(40, 32, 0);

    // An even picture gains the intensity times its excess: 0.6 + 0.5 * (0.6 - 0.2).
    tkr_set(bloom, "threshold", 0.2);
    show(post, "vec4(0.6, 0.6, 0.6, 1)");
    assert_grey(3, 50, 204);
}
END_TEST

START_TEST(bloom_works_without_float_targets) {
    tkr__device.has_float_targets = tkr__device.has_half_float_targets = false;
    ck_assert(!tkr_target_supports(TKR_FORMAT_RGBA16F));
    ck_assert(tkr_target_supports(TKR_FORMAT_RGBA8));
    ck_assert(!tkr_target_supports(TKR_FORMAT_NONE));
    const tkr_post post = tkr_post_new(NULL);
    tkr_post_add_bloom(post);
    show(post, "vec4(vec3(texCoord.x < 0.5 ? 9.0 : 0.0), 1)");
    ck_assert_int_gt(screen_pixel(34, 32).red, 4);

    ck_assert(!tkr_ok(tkr_post_new(&(tkr_post_desc){.format = TKR_FORMAT_RGBA16F})));
    expect_error(TKR_CODE_UNSUPPORTED);
}
END_TEST

// Summed over the picture: how far each pixel is from the share of it that a half-plane covers.
static double edge_error(double slope, bool is_steep) {
    const struct picture picture = take_picture();
    double error = 0;
    for (int along = 8; along < SCREEN_SIZE - 8; along++) {
        for (int across = 0; across < SCREEN_SIZE; across++) {
            const double edge = 32.1 + slope * (along + 0.5 - 32);
            const struct pixel pixel =
                is_steep ? picture.at[63 - along][across] : picture.at[63 - across][along];
            error += fabs(pixel.red / 255.0 - fmin(fmax(edge - across, 0), 1));
        }
    }
    return error;
}

START_TEST(fxaa_brings_edges_nearer_the_truth) {
    const tkr_post post = tkr_post_new(NULL);
    const tkr_material fxaa = tkr_post_add_fxaa(post);
    const double slopes[] = {0.11, -0.23, 0.4, -0.15};
    for (int i = 0; i < 4; i++) {
        const bool is_steep = i >= 2;
        char edge[128];
        snprintf(edge, sizeof edge,
                 "vec4(vec3(gl_FragCoord.%c < 32.1 + %f * (gl_FragCoord.%c - 32.0)), 1)",
                 is_steep ? 'x' : 'y', slopes[i], is_steep ? 'y' : 'x');
        tkr_post_set_enabled(post, fxaa, false);
        show(post, edge);
        const double jagged = edge_error(slopes[i], is_steep);
        tkr_post_set_enabled(post, fxaa, true);
        show(post, edge);
        ck_assert_double_lt(edge_error(slopes[i], is_steep), 0.5 * jagged);
    }
    show(post, "vec4(vec3(texCoord.x < 0.5), 1)"); // a straight edge stays sharp
    assert_grey(31, 32, 255);
    assert_grey(32, 32, 0);
}
END_TEST

START_TEST(misuse_is_reported) {
    ck_assert(!tkr_ok(tkr_post_new(&(tkr_post_desc){.scale = NAN})));
    expect_error(TKR_CODE_BAD_ARGUMENT, "scale");
    const tkr_post failed = tkr_post_new(&(tkr_post_desc){.format = TKR_FORMAT_DEPTH24});
    expect_error(TKR_CODE_BAD_ARGUMENT, "format");
    tkr_set(tkr_post_add_bloom(failed), "intensity", 1);
    tkr_post_begin(failed);
    tkr_post_end(failed);
    expect_silence();

    const tkr_post post = tkr_post_new(NULL);
    tkr_post_end(post);
    expect_error(TKR_CODE_WRONG_STATE, "not begun");
    tkr_post_begin(post);
    ck_assert(!tkr_post_begin(post));
    expect_error(TKR_CODE_WRONG_STATE, "begun already");
    tkr_frame();
    expect_warning(TKR_CODE_WRONG_STATE, "post.c");
    show(post, "vec4(1)");
    assert_grey(9, 9, 255);

    ck_assert(!tkr_post_add(post, (tkr_material){0}));
    expect_error(TKR_CODE_EMPTY_HANDLE);
    const tkr_material copy = pass("SOURCE");
    ck_assert(!tkr_post_set_enabled(post, copy, false));
    expect_error(TKR_CODE_BAD_ARGUMENT, "not a pass");
    for (int i = 0; i < TKR_MAX_POST_PASSES; i++)
        ck_assert(tkr_post_add(post, copy));
    ck_assert(!tkr_ok(tkr_post_add_fxaa(post)));
    expect_error(TKR_CODE_LIMIT);

    tkr_post_begin(post);
    tkr_destroy(post);
    tkr_target_end();
}
END_TEST

START_TEST(a_pass_that_does_not_compile_shows_magenta) {
    const tkr_post post = tkr_post_new(NULL);
    tkr_post_add(post, pass("nonsense"));
    expect_error(TKR_CODE_SHADER_COMPILE);
    show(post, NULL);
    assert_pixel(32, 32, 255, 0, 255, 255);
}
END_TEST

static void draw_through(tkr_post post, tkr_scene scene) {
    tkr_post_begin(post);
    tkr_viewport_begin((tkr_rect){0, 0, SCREEN_SIZE, SCREEN_SIZE});
    tkr_draw(scene, front_camera(2));
    tkr_viewport_end();
    tkr_post_end(post);
}

// A grey of 0.18 is 118 as sRGB, and 141 after the film curve.
START_TEST(stock_pbr_and_tone_mapping_encode_once) {
    const tkr_material grey = tkr_material_new(tkr_program_new(&(tkr_program_desc){
        "tukor/lit.vert", "tukor/pbr.frag", .defines = (const char *[]){"LINEAR_OUTPUT"},
        .define_count = (size_t)_i}));
    tkr_set(grey, "baseColor", 0.18F, 0.18F, 0.18F);
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(grey, tkr_geometry_quad()));
    const tkr_post post = tkr_post_new(NULL);
    const tkr_material tone = tkr_post_add_tone_mapping(post);
    draw_through(post, scene);
    assert_grey(32, 32, 141);
    if (_i == 1)
        return;
    tkr_set(tone, "inputGamma", 2.2);
    draw_through(post, scene);
    assert_pixel_near(32, 32, 141, 141, 141, 255, 3);
    tkr_set(tone, "inputGamma", 1);
    tkr_post_set_enabled(post, tone, false);
    draw_through(post, scene);
    assert_grey(32, 32, 118);
    tkr_post_set_enabled(post, tone, true);
    draw_through(post, scene);
    tkr_clear(GLMS_VEC4_ZERO);
    tkr_draw(scene, front_camera(2));
    assert_grey(32, 32, 118);
}
END_TEST

void add_post_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "post");
    tcase_add_loop_test(tests, stock_pbr_and_tone_mapping_encode_once, 0, 2);
    tcase_add_loop_test(tests, an_empty_chain_changes_nothing, 0, 2);
    tcase_add_test(tests, passes_run_in_order);
    tcase_add_test(tests, a_pass_sees_the_scene_and_what_is_added);
    tcase_add_test(tests, the_picture_follows_the_viewport);
    tcase_add_test(tests, tone_mapping_follows_its_curve);
    tcase_add_test(tests, bloom_spreads_only_what_is_bright);
    tcase_add_test(tests, bloom_works_without_float_targets);
    tcase_add_test(tests, fxaa_brings_edges_nearer_the_truth);
    tcase_add_test(tests, misuse_is_reported);
    tcase_add_test(tests, a_pass_that_does_not_compile_shows_magenta);
}
