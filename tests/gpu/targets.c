// What render targets hold.
#include "gpu/harness.h"

#include "gpu/device/device.h"
#include "gpu/texture/texture.h"

#include <math.h>

// The half of the view below the diagonal from its top left.
static tkr_geometry new_lower_left(void) {
    return tkr_geometry_new(&(tkr_geometry_desc){3, (float[]){-1, -1, 0, 1, -1, 0, -1, 1, 0}});
}

START_TEST(a_target_appears_upright_on_its_own_shapes) {
    spoil_transfers();
    const tkr_target target = tkr_target_new(&(tkr_target_desc){.width = 2, .height = 2});
    tkr_target_begin(target);
    draw_textured(tkr_geometry_quad(), tkr_texture_from_pixels(2, 2, corner_pixels));
    uint8_t pixels[16];
    ck_assert(tkr_read_pixels(0, 0, 2, 2, pixels));
    ck_assert_mem_eq(pixels, corner_pixels, sizeof pixels);
    tkr_target_end();
    assert_color(color_at(0, 63), BLACK);

    const tkr_geometry shapes[] = {tkr_geometry_fullscreen(), tkr_geometry_target_quad()};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        tkr_clear(BLACK);
        draw_textured(shapes[i], tkr_target_get_color(target, 0));
        assert_color(color_at(0, 0), RED);
        assert_color(color_at(63, 0), GREEN);
        assert_color(color_at(0, 63), BLUE);
    }
    ck_assert(tkr_texture_get_info(tkr_target_get_color(target, 0)).is_target);
    ck_assert(glIsFramebuffer(tkr_target_get_gl_name(target, 0)));
}
END_TEST

START_TEST(each_output_has_a_texture_of_its_own_format) {
    const tkr_target target = tkr_target_new(&(tkr_target_desc){
        .width = 2,
        .height = 2,
        .clear_color = {{7, 0, 0, 1}},
        .colors = {TKR_FORMAT_RGBA16F, TKR_FORMAT_SRGBA8, TKR_FORMAT_R32UI, TKR_FORMAT_RG32I}});
    int32_t numbers[4];
    ck_assert(tkr_texture_read_ints(tkr_target_get_color(target, 2), &(tkr_texture_region){1, 1},
                                    numbers));
    ck_assert_int_eq(numbers[0], 7);

    tkr_target_begin(target);
    use_shaders(
        "in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }",
        "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
        "layout(location = 2) out uint c; layout(location = 3) out ivec2 d;\n"
        "void main() { a = vec4(8, -2, .5, 1); b = vec4(.5); c = 90000u; d = ivec2(-4, 5); }");
    draw(tkr_geometry_quad());
    uint8_t pixel[4];
    ck_assert(tkr_read_pixels(1, 1, 1, 1, pixel));
    ck_assert_mem_eq(pixel, ((uint8_t[]){255, 0, 128, 255}), 4);
    assert_color(color_at(1, 1), VEC4(8, -2, 0.5f, 1));
    tkr_target_end();

    vec4s stored;
    const tkr_texture srgb = tkr_target_get_color(target, 1);
    ck_assert(tkr_texture_read_floats(srgb, &(tkr_texture_region){1, 1}, stored.raw));
    assert_color(stored, VEC4(0.735f, 0.735f, 0.735f, 0.5f));
    assert_color(sample_2d(srgb, 0.5f, 0.5f), VEC4(0.5f, 0.5f, 0.5f, 0.5f));
    assert_color(sample_as("usampler2D", tkr_target_get_color(target, 2), "texture(t, uv)", BLACK),
                 VEC4(90000, 0, 0, 1));
    assert_color(sample_as("isampler2D", tkr_target_get_color(target, 3), "texture(t, uv)", BLACK),
                 VEC4(-4, 5, 0, 1));
}
END_TEST

START_TEST(depth_alone_makes_a_shadow_map) {
    const tkr_target target = tkr_target_new(&(tkr_target_desc){.width = 8,
                                                                .height = 8,
                                                                .colors = {TKR_FORMAT_NONE},
                                                                .depth = TKR_FORMAT_DEPTH32F,
                                                                .kind = TKR_TEXTURE_ARRAY,
                                                                .layers = 3});
    glEnable(GL_DEPTH_TEST);
    tkr_target_begin_with(target, &(tkr_begin_options){.layer = 1});
    paint(new_lower_left(), RED, 0.25f);
    ck_assert(!tkr_read_pixels(0, 0, 1, 1, (uint8_t[4]){0}));
    expect_error(TKR_CODE_WRONG_STATE, "TKR_FORMAT_DEPTH32F");
    tkr_target_end();

    const tkr_texture depth = tkr_target_get_depth(target);
    const char *lit = "texture(t, at)";
    ck_assert(sample_as("sampler2DArrayShadow", depth, lit, VEC4(0.2f, 0.2f, 1, 0.5f)).x == 0);
    ck_assert(sample_as("sampler2DArrayShadow", depth, lit, VEC4(0.2f, 0.2f, 1, 0.2f)).x == 1);
    ck_assert(sample_as("sampler2DArrayShadow", depth, lit, VEC4(0.8f, 0.8f, 1, 0.5f)).x == 1);
    ck_assert(sample_as("sampler2DArrayShadow", depth, lit, VEC4(0.2f, 0.2f, 2, 0.5f)).x == 1);
    ck_assert(!tkr_ok(tkr_target_get_color(target, 0)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no colour 0");
}
END_TEST

// Each face shows the direction in which its camera would see each pixel.
START_TEST(a_cube_target_returns_the_direction_it_is_asked_for) {
    const tkr_target target = tkr_target_new(&(tkr_target_desc){
        .width = 16, .height = 16, .kind = TKR_TEXTURE_CUBE, .colors = {TKR_FORMAT_RGBA16F}});
    const GLuint program = use_shaders(
        "in vec4 vertexPosition; uniform vec3 forward, up; out vec3 ray; void main() {\n"
        "  gl_Position = vertexPosition;\n"
        "  ray = forward + vertexPosition.x * cross(forward, up) + vertexPosition.y * up; }",
        "in vec3 ray; out vec4 color; void main() { color = vec4(ray, 1); }");
    for (int face = 0; face < 6; face++) {
        const tkr_cube_view view = tkr_cube_face_view(face);
        glUniform3fv(glGetUniformLocation(program, "forward"), 1, view.forward.raw);
        glUniform3fv(glGetUniformLocation(program, "up"), 1, view.up.raw);
        ck_assert(tkr_target_begin_with(target, &(tkr_begin_options){.layer = face}));
        draw(tkr_geometry_quad());
        tkr_target_end();
    }
    for (int face = 0; face < 6; face++) {
        vec4s ray = VEC4(0.25f, -0.5f, 0.75f, 1);
        ray.raw[face / 2] = face % 2 ? -1 : 1;
        assert_color(sample_cube(tkr_target_get_color(target, 0), ray.x, ray.y, ray.z), ray);
    }
}
END_TEST

START_TEST(samples_and_mipmaps_need_no_call) {
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){.width = 8,
                                          .height = 8,
                                          .samples = 1000,
                                          .colors = {TKR_FORMAT_RGBA8, TKR_FORMAT_RGBA8},
                                          .options.mipmaps = TKR_MIPMAPS_ON,
                                          .clear_color = BLACK});
    ck_assert_int_ge(tkr_target_get_info(target).samples, 4);
    const tkr_geometry half = new_lower_left();
    glEnable(GL_DEPTH_TEST);
    tkr_target_begin(target);
    use_shaders("in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }",
                "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
                "void main() { a = vec4(1, 0, 0, 1); b = vec4(0, 1, 0, 1); }");
    draw(half);
    assert_color_near(color_at(3, 3), VEC4(0.5f, 0, 0, 1), 0.26f);
    block_writes();
    tkr_target_end();
    unblock_writes();

    const tkr_texture second = tkr_target_get_color(target, 1);
    const char *smallest = "textureLod(t, uv, 9.)";
    assert_color(sample_2d(tkr_target_get_color(target, 0), 0.1f, 0.1f), RED);
    assert_color_near(sample_as("sampler2D", second, smallest, BLACK), VEC4(0, 0.5f, 0, 1), 0.04f);
    ck_assert_float_eq_tol(sample_2d(tkr_target_get_depth(target), 0.1f, 0.1f).x, 0.5f, 1e-4f);

    tkr_target_begin_with(target, &(tkr_begin_options){.keep = true});
    assert_color(color_at(0, 7), RED);
    tkr_clear(BLUE);
    tkr_target_end();
    assert_color(sample_as("sampler2D", second, smallest, BLACK), BLUE);
}
END_TEST

START_TEST(a_target_follows_the_window_until_it_is_given_a_size) {
    const tkr_target whole = tkr_target_new(NULL);
    const tkr_target half = tkr_target_new(&(tkr_target_desc){.scale = 0.5f, .samples = 4});
    const tkr_texture color = tkr_target_get_color(half, 0);
    const unsigned framebuffer = tkr_target_get_gl_name(half, 0);
    const size_t objects = count_gl_objects();
    ck_assert_int_eq(tkr_texture_get_info(color).width, 32);

    tkr_set_window_size(100, 1);
    tkr_frame();
    ck_assert(tkr_target_get_info(whole).width == 100 && tkr_target_get_info(whole).height == 1);
    ck_assert(tkr_texture_get_info(color).width == 50 && tkr_texture_get_info(color).height == 1);
    ck_assert(tkr_target_get_gl_name(half, 0) == framebuffer && count_gl_objects() == objects);
    tkr_target_begin(half);
    paint(tkr_geometry_quad(), GREEN, 0);
    ck_assert(!tkr_target_resize(half, 4, 4));
    expect_error(TKR_CODE_WRONG_STATE, "tkr_target_end");
    tkr_target_end();
    assert_color(sample_2d(color, 0.99f, 0.5f), GREEN);

    ck_assert(tkr_target_resize(half, 5, 6));
    ck_assert(!tkr_target_resize(half, 0, 6));
    expect_error(TKR_CODE_BAD_ARGUMENT, "0 by 6");
    tkr_set_window_size(20, 20);
    tkr_frame();
    ck_assert(tkr_texture_get_info(color).width == 5 && tkr_target_get_info(whole).width == 20);
}
END_TEST

START_TEST(textures_go_with_their_target_unless_taken_or_held) {
    const size_t objects = count_gl_objects();
    const tkr_target target = tkr_target_new(&(tkr_target_desc){
        .colors = {TKR_FORMAT_RGBA8, TKR_FORMAT_RGBA8, TKR_FORMAT_RGBA8}, .samples = 4});
    const tkr_texture lent = tkr_target_get_color(target, 0);
    const tkr_texture taken = tkr_target_take_color(target, 1);
    struct texture *held = tkr__texture_resolve(lent);
    tkr__retain(&held->resource);
    tkr_destroy(lent);
    tkr_destroy(tkr_target_take_color(target, 2));
    ck_assert(tkr_ok(lent));

    tkr_target_begin(target);
    tkr_destroy(target);
    tkr_clear(GREEN);
    tkr_target_end();
    ck_assert(!tkr_ok(lent) && tkr_ok(taken));
    ck_assert_uint_eq(count_gl_objects(), objects + 2);
    assert_color(sample_2d(taken, 0.5f, 0.5f), GREEN);
    tkr__release(&held->resource);
}
END_TEST

START_TEST(a_bad_descriptor_is_refused_with_its_reason) {
    static const struct {
        tkr_target_desc desc;
        tkr_code code;
        const char *text;
    } faults[] = {
        {{.width = 4}, TKR_CODE_BAD_ARGUMENT, "4 by 0"},
        {{1 << 20, 1}, TKR_CODE_LIMIT, "limit"},
        {{4, 4, 0.5f}, TKR_CODE_BAD_ARGUMENT, "share of the window"},
        {{.scale = NAN}, TKR_CODE_BAD_ARGUMENT, "scale"},
        {{.kind = TKR_TEXTURE_CUBE}, TKR_CODE_BAD_ARGUMENT, "cannot follow"},
        {{4, 2, .kind = TKR_TEXTURE_CUBE}, TKR_CODE_BAD_ARGUMENT, "square"},
        {{.kind = TKR_TEXTURE_3D}, TKR_CODE_BAD_ARGUMENT, "3D"},
        {{.colors = {TKR_FORMAT_DEPTH24}}, TKR_CODE_BAD_ARGUMENT, "no colour format"},
        {{.depth = TKR_FORMAT_R32F}, TKR_CODE_BAD_ARGUMENT, "no depth format"},
        {{.colors = {[2] = TKR_FORMAT_R8}}, TKR_CODE_BAD_ARGUMENT, "gap"},
        {{.colors = {TKR_FORMAT_NONE}, .depth = TKR_FORMAT_NONE}, TKR_CODE_BAD_ARGUMENT, "or both"},
        {{.colors = {TKR_FORMAT_RGB32F}}, TKR_CODE_UNSUPPORTED, "TKR_FORMAT_RGBA16F"},
        {{.colors = {TKR_FORMAT_R32I}, .samples = 4}, TKR_CODE_BAD_ARGUMENT, "averaged"},
        {{.samples = -1}, TKR_CODE_BAD_ARGUMENT, "samples"},
        {{.clear_color = {{INFINITY}}}, TKR_CODE_BAD_ARGUMENT, "clear colour"},
        {{.colors = {0, TKR_FORMAT_R8, TKR_FORMAT_R8}}, TKR_CODE_LIMIT, "3 colours"},
    };
    tkr__device.max_color_attachments = 2;
    const size_t objects = count_gl_objects();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const tkr_target target = tkr_target_new(&faults[i].desc);
        expect_error(faults[i].code, "tkr_target_new", faults[i].text);
        ck_assert(!tkr_ok(target) && !tkr_ok(tkr_target_get_color(target, 0)));
        expect_silence();
    }
    ck_assert_uint_eq(count_gl_objects(), objects);
}
END_TEST

void add_target_tests(TCase *tests) {
    tcase_add_test(tests, a_target_appears_upright_on_its_own_shapes);
    tcase_add_test(tests, each_output_has_a_texture_of_its_own_format);
    tcase_add_test(tests, depth_alone_makes_a_shadow_map);
    tcase_add_test(tests, a_cube_target_returns_the_direction_it_is_asked_for);
    tcase_add_test(tests, samples_and_mipmaps_need_no_call);
    tcase_add_test(tests, a_target_follows_the_window_until_it_is_given_a_size);
    tcase_add_test(tests, textures_go_with_their_target_unless_taken_or_held);
    tcase_add_test(tests, a_bad_descriptor_is_refused_with_its_reason);
}
