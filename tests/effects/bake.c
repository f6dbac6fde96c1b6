// Baking, and the noise that is most often baked.
#include "effects/harness.h"

#define NOISE "#include <tukor/noise.glsl>"

enum {
    SIDE = 64
};

static void show(const char *sampler, tkr_texture texture, const char *color) {
    char declaration[64];
    snprintf(declaration, sizeof declaration, "uniform %s baked;", sampler);
    const tkr_material material = screen_material(declaration, color);
    tkr_set(material, "baked", texture);
    tkr_draw(tkr_mesh_new(material, tkr_geometry_fullscreen()));
}

START_TEST(a_texture_gives_what_its_shader_wrote) {
    const tkr_material material = screen_material("uniform float blue;", "vec4(texCoord, blue, 1)");
    tkr_set(material, "blue", 0.4);
    const tkr_texture texture = tkr_texture_bake(material, NULL);
    tkr_destroy(material);
    const tkr_texture_info info = tkr_texture_get_info(texture);
    ck_assert_int_eq(info.height, 256);
    ck_assert_int_eq(info.options.wrap, TKR_WRAP_REPEAT);
    ck_assert_int_eq(info.options.mipmaps, TKR_MIPMAPS_ON);
    show("sampler2D", texture, "texture(baked, vec2(1.2, 0.8))");
    assert_pixel(9, 9, 51, 204, 102, 255);
    show("sampler2D", texture, "textureLod(baked, vec2(0.2, 0.8), 8.0)");
    assert_pixel_near(9, 9, 128, 128, 102, 255, 4);
    tkr_destroy(texture);
    ck_assert(!tkr_ok(texture));
}
END_TEST

START_TEST(cubes_and_arrays_are_baked_layer_by_layer) {
    const tkr_material material =
        screen_material("#include <tukor/bake.glsl>",
                        "vec4(bakeDirection(texCoord) * 0.5 + 0.5, float(bake.layer) / 5.0)");
    const tkr_texture cube =
        tkr_texture_bake(material, &(tkr_bake_desc){.width = 32, .kind = TKR_TEXTURE_CUBE});
#define RAY \
    "normalize(vec3(sin(texCoord.x * 7.0), tan(texCoord.y * 3.0 - 1.5), cos(texCoord.x * 7.0)))"
    show("samplerCube", cube, "textureLod(baked, " RAY ", 0.0)");
    const struct picture baked = take_picture();
    paint("vec4(" RAY " * 0.5 + 0.5, 1)");
    const struct picture truth = take_picture();
    ck_assert_int_eq(count_differences(&baked, &truth, 4), 0);

    const tkr_texture array = tkr_texture_bake(
        material,
        &(tkr_bake_desc){.width = 4, .height = 2, .kind = TKR_TEXTURE_ARRAY, .layers = 3});
    show("sampler2DArray", array, "vec4(texture(baked, vec3(texCoord, 2)).aaa, 1)");
    assert_grey(9, 9, 102);
}
END_TEST

START_TEST(a_bad_bake_gives_one_message) {
    ck_assert(!tkr_ok(tkr_texture_bake((tkr_material){0}, NULL)));
    expect_error(TKR_CODE_EMPTY_HANDLE, "bake.c");
    const tkr_material material = screen_material("", "vec4(1)");
    ck_assert(!tkr_ok(tkr_texture_bake(material, &(tkr_bake_desc){.width = -1})));
    expect_error(TKR_CODE_BAD_ARGUMENT);
    ck_assert(!tkr_ok(tkr_texture_bake(material, &(tkr_bake_desc){.kind = TKR_TEXTURE_3D})));
    expect_error(TKR_CODE_BAD_ARGUMENT);
    ck_assert(!tkr_ok(tkr_texture_bake(material, &(tkr_bake_desc){.format = TKR_FORMAT_NONE})));
    expect_error(TKR_CODE_BAD_ARGUMENT);
}
END_TEST

START_TEST(noise_is_smooth_and_fills_its_range) {
    static float texels[SIDE][SIDE][4];
    const tkr_material material = screen_material(
        NOISE "\n#define P vec3(texCoord * 8.0 - 4.0, 0.3)",
        "vec4(valueNoise(P), gradientNoise(P) * 0.5 + 0.5, fractalNoise(P, 3) * 0.5 + 0.5, "
        "cellNoise(P))");
    tkr_texture_read_floats(tkr_texture_bake(material, &(tkr_bake_desc){.width = SIDE}), NULL,
                            &texels[0][0][0]);
    for (int kind = 0; kind < 4; kind++) {
        float low = 1;
        float high = 0;
        float sum = 0;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 1; x < SIDE; x++) {
                const float value = texels[y][x][kind];
                ck_assert_float_eq_tol(value, texels[y][x - 1][kind], 0.25);
                low = fminf(low, value);
                high = fmaxf(high, value);
                sum += value;
            }
        }
        ck_assert_float_lt(low, 0.3);
        ck_assert_float_gt(high, 0.7);
        ck_assert_float_eq_tol(sum / (SIDE * (SIDE - 1)), 0.5, 0.08);
    }
}
END_TEST

// In GLSL ES with the least precision, since an include must suit every shader.
START_TEST(noise_tiles_and_has_known_values) {
    const tkr_program program = tkr_program_from_text(
        "#version 300 es\nin vec4 vertexPosition; void main() { gl_Position = vertexPosition; }",
        "#version 300 es\nprecision lowp float;\n" NOISE "\n#include <tukor/shadow.glsl>\n"
        "#include <tukor/bake.glsl>\n#include <tukor/post.glsl>\n#include <tukor/foliage.glsl>\n"
        "out vec4 fragmentColor;\n"
        "void main() {\n"
        "    highp vec3 p = vec3(gl_FragCoord.xy / 16.0, 0.25), period = vec3(3, 5, 0);\n"
        "    highp vec3 q = p - period;\n"
        "    fragmentColor = vec4(\n"
        "        abs(fractalNoise(p, 3, period) - fractalNoise(q, 3, period)) < 1e-3,\n"
        "        abs(cellNoise(p, period) - cellNoise(q, period)) < 1e-3,\n"
        "        gradientNoise(floor(p)) == 0.0 && noiseHash(1u) == 0x514e28b7u, 1);\n"
        "}");
    tkr_draw(tkr_mesh_new(tkr_material_new(program), tkr_geometry_fullscreen()));
    const struct picture checks = take_picture();
    tkr_clear((vec4s){{1, 1, 1, 1}});
    const struct picture white = take_picture();
    ck_assert_int_eq(count_differences(&checks, &white, 0), 0);
}
END_TEST

void add_bake_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "bake");
    tcase_add_test(tests, a_texture_gives_what_its_shader_wrote);
    tcase_add_test(tests, cubes_and_arrays_are_baked_layer_by_layer);
    tcase_add_test(tests, a_bad_bake_gives_one_message);
    tcase_add_test(tests, noise_is_smooth_and_fills_its_range);
    tcase_add_test(tests, noise_tiles_and_has_known_values);
}
