// Textures from memory.
#include "gpu/harness.h"

#include "gpu/device/device.h"
#include "gpu/texture/texture.h"

#include <stdio.h>

START_TEST(wrap_filter_and_mipmaps_change_what_is_read) {
    spoil_transfers();
    const tkr_texture texture = tkr_texture_from_pixels(2, 2, corner_pixels);
    const char *smallest = "textureLod(t, at.xy, at.w)";
    assert_color(sample_2d(texture, 1.25f, 0.25f), RED);
    assert_color(sample_2d(texture, 0.5f, 0.25f), VEC4(0.5f, 0.5f, 0, 1));
    assert_color(sample_as("sampler2D", texture, smallest, VEC4(0.25f, 0.25f, 0, 1)),
                 VEC4(0.5f, 0.5f, 0.25f, 1));

    tkr_texture_set_wrap(texture, TKR_WRAP_CLAMP);
    assert_color(sample_2d(texture, 1.75f, 9), YELLOW);
    tkr_texture_set_wrap(texture, TKR_WRAP_MIRROR);
    assert_color(sample_2d(texture, 1.75f, 0.25f), RED);
    tkr_texture_set_mipmaps(texture, TKR_MIPMAPS_OFF);
    assert_color(sample_as("sampler2D", texture, smallest, VEC4(0.25f, 0.25f, 0, 1)), RED);
    tkr_texture_set_filter(texture, TKR_FILTER_NEAREST);
    assert_color(sample_2d(texture, 0.49f, 0.51f), BLUE);

    const tkr_texture band = tkr_texture_new(&(tkr_texture_desc){
        .width = 2, .height = 2, .pixels = corner_pixels, .options.wrap_v = TKR_WRAP_CLAMP});
    assert_color(sample_2d(band, 1.25f, 1.25f), BLUE);
    const tkr_texture_options options = tkr_texture_get_info(band).options;
    ck_assert(options.wrap == TKR_WRAP_REPEAT && options.wrap_v == TKR_WRAP_CLAMP);
    ck_assert(options.filter == TKR_FILTER_LINEAR && options.mipmaps == TKR_MIPMAPS_ON);
    ck_assert_int_eq(tkr__gl_integer(GL_UNPACK_ROW_LENGTH), 7);
    ck_assert_int_ne(tkr__gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING), 0);
}
END_TEST

static const uint8_t bytes[] = {51, 102, 153, 204};
static const uint8_t srgb_bytes[] = {188, 255, 0, 51};
static const uint16_t shorts[] = {60000};
static const uint32_t uints[] = {70000, 2, 3, 4};
static const int32_t ints[] = {-70000, 2, -3, 4};
static const float floats[] = {0.25f, -2, 300, 4};

static const struct {
    tkr_format format;
    const void *pixel;
    size_t size;
    const char *sampler;
    vec4s expected;
} formats[] = {
    {TKR_FORMAT_R8, bytes, 1, "sampler2D", {{0.2f, 0, 0, 1}}},
    {TKR_FORMAT_RG8, bytes, 2, "sampler2D", {{0.2f, 0.4f, 0, 1}}},
    {TKR_FORMAT_RGB8, bytes, 3, "sampler2D", {{0.2f, 0.4f, 0.6f, 1}}},
    {TKR_FORMAT_RGBA8, bytes, 4, "sampler2D", {{0.2f, 0.4f, 0.6f, 0.8f}}},
    {TKR_FORMAT_SRGBA8, srgb_bytes, 4, "sampler2D", {{0.503f, 1, 0, 0.2f}}},
    {TKR_FORMAT_R16F, floats, 4, "sampler2D", {{0.25f, 0, 0, 1}}},
    {TKR_FORMAT_RG16F, floats, 8, "sampler2D", {{0.25f, -2, 0, 1}}},
    {TKR_FORMAT_RGBA16F, floats, 16, "sampler2D", {{0.25f, -2, 300, 4}}},
    {TKR_FORMAT_R32F, floats, 4, "sampler2D", {{0.25f, 0, 0, 1}}},
    {TKR_FORMAT_RG32F, floats, 8, "sampler2D", {{0.25f, -2, 0, 1}}},
    {TKR_FORMAT_RGB32F, floats, 12, "sampler2D", {{0.25f, -2, 300, 1}}},
    {TKR_FORMAT_RGBA32F, floats, 16, "sampler2D", {{0.25f, -2, 300, 4}}},
    {TKR_FORMAT_R8UI, bytes, 1, "usampler2D", {{51, 0, 0, 1}}},
    {TKR_FORMAT_RGBA8UI, bytes, 4, "usampler2D", {{51, 102, 153, 204}}},
    {TKR_FORMAT_R16UI, shorts, 2, "usampler2D", {{60000, 0, 0, 1}}},
    {TKR_FORMAT_R32UI, uints, 4, "usampler2D", {{70000, 0, 0, 1}}},
    {TKR_FORMAT_RG32UI, uints, 8, "usampler2D", {{70000, 2, 0, 1}}},
    {TKR_FORMAT_RGBA32UI, uints, 16, "usampler2D", {{70000, 2, 3, 4}}},
    {TKR_FORMAT_R32I, ints, 4, "isampler2D", {{-70000, 0, 0, 1}}},
    {TKR_FORMAT_RG32I, ints, 8, "isampler2D", {{-70000, 2, 0, 1}}},
    {TKR_FORMAT_RGBA32I, ints, 16, "isampler2D", {{-70000, 2, -3, 4}}},
    {TKR_FORMAT_DEPTH24, floats, 4, "sampler2D", {{0.25f, 0, 0, 1}}},
    {TKR_FORMAT_DEPTH32F, floats, 4, "sampler2D", {{0.25f, 0, 0, 1}}},
    {TKR_FORMAT_DEPTH24_STENCIL8, floats, 4, "sampler2D", {{0.25f, 0, 0, 1}}},
};

static void check_reading_back(tkr_texture texture, size_t index) {
    const tkr_format format = formats[index].format;
    const tkr_texture_region last = {.x = 2, .y = 1};
    vec4s color;
    if (formats[index].sampler[0] != 's') {
        int32_t numbers[4];
        ck_assert(tkr_texture_read_ints(texture, &last, numbers));
        assert_color(VEC4(numbers[0], numbers[1], numbers[2], numbers[3]), formats[index].expected);
    } else if (format == TKR_FORMAT_RGB32F || (format >= TKR_FORMAT_DEPTH24 && tkr_gl_is_es())) {
        ck_assert(!tkr_texture_read_floats(texture, &last, color.raw));
        expect_error(TKR_CODE_UNSUPPORTED, "TKR_FORMAT_");
    } else {
        ck_assert(tkr_texture_read_floats(texture, &last, color.raw));
        assert_color(color, format == TKR_FORMAT_SRGBA8 ? VEC4(188 / 255.0f, 1, 0, 0.2f)
                                                        : formats[index].expected);
    }
}

// The value is in the last of 3x2 pixels, where any wrong row length would miss it.
START_TEST(every_format_reaches_the_shader_and_comes_back) {
    spoil_transfers();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        uint32_t pixels[6 * 4] = {0};
        memcpy((char *)pixels + 5 * formats[i].size, formats[i].pixel, formats[i].size);
        const tkr_texture texture = tkr_texture_new(&(tkr_texture_desc){
            .width = 3, .height = 2, .format = formats[i].format, .pixels = pixels});
        ck_assert_int_eq(tkr_texture_get_info(texture).format, formats[i].format);
        assert_color(sample_as(formats[i].sampler, texture, "texelFetch(t, ivec2(2, 1), 0)", BLACK),
                     formats[i].expected);
        check_reading_back(texture, i);
    }
}
END_TEST

START_TEST(layers_of_every_kind_can_be_updated_in_part) {
    static const struct {
        tkr_texture_kind kind;
        const char *sampler;
        const char *expression;
        vec4s layer_4, layer_3; // the middle of pixel (1, 0) in each
    } kinds[] = {
        {TKR_TEXTURE_3D,
         "sampler3D",
         "textureLod(t, at.xyz, 0.)",
         {{.75f, .25f, 4.5f / 6}},
         {{.75f, .25f, 3.5f / 6}}},
        {TKR_TEXTURE_ARRAY,
         "sampler2DArray",
         "textureLod(t, at.xyz, 0.)",
         {{.75f, .25f, 4}},
         {{.75f, .25f, 3}}},
        {TKR_TEXTURE_CUBE, "samplerCube", "textureLod(t, at.xyz, 0.)", {{1, 1, 2}}, {{1, -2, 1}}},
    };
    spoil_transfers();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const tkr_texture texture = tkr_texture_new(
            &(tkr_texture_desc){.kind = kinds[i].kind, .width = 2, .height = 2, .layers = 6});
        const tkr_texture_region two_pixels = {.x = 1, .layer = 3, .height = 1, .layers = 2};
        ck_assert(tkr_texture_update(texture, &two_pixels, corner_pixels));
        assert_color(sample_as(kinds[i].sampler, texture, kinds[i].expression, kinds[i].layer_3),
                     RED);
        assert_color(sample_as(kinds[i].sampler, texture, kinds[i].expression, kinds[i].layer_4),
                     GREEN);
        ck_assert_str_eq(tkr__texture_sampler(tkr__texture_resolve(texture))->name,
                         kinds[i].sampler);

        vec4s all[6 * 4];
        ck_assert(tkr_texture_read_floats(texture, NULL, (float *)all));
        for (size_t p = 0; p < COUNT_OF(all); p++)
            assert_color(all[p], p == 13 ? RED : p == 17 ? GREEN : VEC4(0));
    }
}
END_TEST

START_TEST(an_update_reaches_the_mipmaps) {
    const char *smallest = "textureLod(t, at.xy, 1.)";
    const tkr_texture texture = tkr_texture_new(&(tkr_texture_desc){.width = 2, .height = 2});
    assert_color(sample_as("sampler2D", texture, smallest, BLACK), VEC4(0));
    tkr_texture_update(texture, NULL, corner_pixels);
    assert_color(sample_as("sampler2D", texture, smallest, BLACK), VEC4(0.5f, 0.5f, 0.25f, 1));
    ck_assert(glIsTexture(tkr_texture_get_gl_name(texture)));
}
END_TEST

START_TEST(one_draw_can_both_compare_and_read_depth) {
    const tkr_texture depth = tkr_texture_new(&(tkr_texture_desc){
        .width = 2, .height = 1, .format = TKR_FORMAT_DEPTH24, .pixels = (float[]){0.25f, 0.75f}});
    struct texture *texture = tkr__texture_resolve(depth);
    ck_assert_str_eq(tkr__texture_sampler(texture)->name, "sampler2DShadow");
    const GLuint program = use_shaders(
        "in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }",
        "uniform highp sampler2DShadow shadow; uniform highp sampler2D plain; out vec4 color;\n"
        "void main() { color = vec4(texture(shadow, vec3(.25, .5, .5)),\n"
        "  texture(shadow, vec3(.5, .5, .5)), texture(plain, vec2(.75, .5)).r, 1); }");
    glUniform1i(glGetUniformLocation(program, "plain"), 1);
    ck_assert(tkr__texture_bind(texture, tkr__type_by_name("sampler2D"), 1));
    ck_assert(tkr__texture_bind(texture, tkr__type_by_name("sampler2DShadow"), 0));
    draw(tkr_geometry_quad());
    assert_color(color_at(9, 9), VEC4(0, 0.5f, 0.75f, 1));
    ck_assert_int_eq(tkr__gl_integer(GL_SAMPLER_BINDING), 0);
}
END_TEST

static const struct {
    const char *shape;
    const char *read;
    const char *compare; // NULL if it has no shadow sampler
} shapes[] = {
    {"2D", "texture(%s, vec2(.5))", "texture(%s, vec3(.5, .5, 2))"},
    {"3D", "texture(%s, vec3(.5))"},
    {"Cube", "texture(%s, vec3(.5))", "texture(%s, vec4(1))"},
    {"2DArray", "texture(%s, vec3(.5))", "texture(%s, vec4(1))"},
    {"1D", "texture(%s, .5)", "texture(%s, vec3(1))"},
    {"1DArray", "texture(%s, vec2(.5))", "texture(%s, vec3(1))"},
    {"2DRect", "texture(%s, vec2(.5))", "texture(%s, vec3(.5, .5, 1))"},
    {"Buffer", "texelFetch(%s, 0)"},
    {"2DMS", "texelFetch(%s, ivec2(0), 0)"},
    {"2DMSArray", "texelFetch(%s, ivec3(0), 0)"},
};

// Draws the product of what every sampler type of one shape reads. Returns how many there are.
static int draw_fallbacks(size_t shape, struct texture *for_floats) {
    static const char *const names[] = {"a", "b", "c", "d"};
    static const char *const patterns[] = {"sampler%s", "isampler%s", "usampler%s",
                                           "sampler%sShadow"};
    const int count = shapes[shape].compare ? 4 : 3;
    char source[1024] = "";
    char product[512] = "vec4(1)";
    for (int i = 0; i < count; i++) {
        char type[32];
        char read[64];
        snprintf(type, sizeof type, patterns[i], shapes[shape].shape);
        snprintf(read, sizeof read, i == 3 ? shapes[shape].compare : shapes[shape].read, names[i]);
        snprintf(strchr(source, 0), 64, "uniform highp %s %s;\n", type, names[i]);
        snprintf(strchr(product, 0), 80, " * vec4(%s)", read);
        block_writes();
        ck_assert(tkr__texture_bind(for_floats, tkr__type_by_name(type), i));
        unblock_writes();
    }
    snprintf(strchr(source, 0), 600, "out vec4 color; void main() { color = %s * .5; }", product);
    const GLuint program = use_shaders(
        "in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }", source);
    for (int i = 0; i < count; i++)
        glUniform1i(glGetUniformLocation(program, names[i]), i);
    draw(tkr_geometry_quad());
    return count;
}

START_TEST(every_sampler_type_has_a_fallback) {
    spoil_transfers();
    struct texture *failed = tkr__texture_resolve(tkr_texture_load("missing.png"));
    expect_error(TKR_CODE_MISSING_FILE, "missing.png");
    int types = 0;
    for (size_t i = 0; i < (tkr_gl_is_es() ? 4 : COUNT_OF(shapes)); i++) {
        types += draw_fallbacks(i, NULL);
        assert_color(color_at(9, 9), VEC4(0.5f, 0.5f, 0.5f, 0.5f));
        draw_fallbacks(i, failed);
        assert_color(color_at(9, 9), VEC4(0.5f, 0, 0.5f, 0.5f));
    }
    ck_assert_int_eq(types, tkr_gl_is_es() ? 15 : 36);
}
END_TEST

START_TEST(a_bad_descriptor_gives_one_message_and_magenta) {
    static const struct {
        tkr_texture_desc desc;
        tkr_code code;
        const char *text;
    } faults[] = {
        {{.height = 1}, TKR_CODE_BAD_ARGUMENT, "0 by 1"},
        {{.width = 1, .height = -1}, TKR_CODE_BAD_ARGUMENT, "1 by -1"},
        {{.width = 1 << 30, .height = 1}, TKR_CODE_LIMIT, "limit"},
        {{(tkr_texture_kind)9, 1, 1}, TKR_CODE_BAD_ARGUMENT, "tkr_texture_kind"},
        {{TKR_TEXTURE_CUBE, 2, 1}, TKR_CODE_BAD_ARGUMENT, "square"},
        {{TKR_TEXTURE_2D, 1, 1, 3}, TKR_CODE_BAD_ARGUMENT, "TKR_TEXTURE_ARRAY"},
        {{TKR_TEXTURE_ARRAY, 1, 1}, TKR_CODE_BAD_ARGUMENT, "0 layers"},
        {{TKR_TEXTURE_ARRAY, 1, 1, 1 << 20}, TKR_CODE_LIMIT, "layers"},
        {{TKR_TEXTURE_ARRAY, 2048, 2048, 256}, TKR_CODE_LIMIT, "no room"},
        {{TKR_TEXTURE_3D, 1, 1, 1, TKR_FORMAT_DEPTH24}, TKR_CODE_BAD_ARGUMENT, "depth"},
        {{0, 1, 1, 0, TKR_FORMAT_NONE}, TKR_CODE_BAD_ARGUMENT, "no pixel format"},
        {{0, 1, 1, 0, TKR_FORMAT_R8, .options.srgb = true}, TKR_CODE_BAD_ARGUMENT, "sRGB"},
        {{0, 1, 1, .options.wrap = (tkr_wrap)GL_REPEAT}, TKR_CODE_BAD_ARGUMENT, "tkr_wrap"},
        {{0, 1, 1, 0, TKR_FORMAT_R32I, .options.filter = TKR_FILTER_LINEAR},
         TKR_CODE_BAD_ARGUMENT,
         "filtered"},
        {{0, 1, 1, 0, TKR_FORMAT_DEPTH24, .options.mipmaps = TKR_MIPMAPS_ON},
         TKR_CODE_BAD_ARGUMENT,
         "mipmaps"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const tkr_texture texture = tkr_texture_new(&faults[i].desc);
        expect_error(faults[i].code, "tkr_texture_new", faults[i].text);
        ck_assert(!tkr_ok(texture) && !tkr_texture_update(texture, NULL, corner_pixels));
        assert_color(sample_2d(texture, 0, 0), MAGENTA);
        ck_assert(glIsTexture(tkr_texture_get_gl_name(texture)));
        expect_silence();
    }
}
END_TEST

START_TEST(bad_calls_change_nothing) {
    ck_assert(!tkr_ok(tkr_texture_new(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    ck_assert(!tkr_ok(tkr_texture_from_pixels(1, 1, NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");

    const tkr_texture texture = tkr_texture_from_pixels(2, 2, corner_pixels);
    static const tkr_texture_region outside[] = {
        {.x = 2}, {.y = -1}, {.layer = 1}, {.x = 1, .width = INT32_MAX}, {.height = -1}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        ck_assert(!tkr_texture_update(texture, &outside[i], bytes));
        expect_error(TKR_CODE_BAD_ARGUMENT, "sticks out");
    }
    ck_assert(!tkr_texture_read_ints(texture, NULL, (int32_t[16]){0}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_texture_read_floats");
    ck_assert(!tkr_texture_set_filter(texture, (tkr_filter)GL_NEAREST));
    expect_error(TKR_CODE_BAD_ARGUMENT, "TKR_FILTER_NEAREST");
    assert_color(sample_2d(texture, 0.75f, 0.25f), GREEN);

    tkr_destroy(texture);
    ck_assert_int_eq(tkr_texture_get_info(texture).width, 0);
    expect_error(TKR_CODE_STALE_HANDLE, "tkr_texture_get_info");
}
END_TEST

START_TEST(a_driver_without_float_filtering_still_reads_floats) {
    tkr__device.has_float_filtering = false;
    const tkr_texture texture = tkr_texture_new(
        &(tkr_texture_desc){.width = 2, .height = 1, .format = TKR_FORMAT_R32F, .pixels = floats});
    expect_silence();
    ck_assert(tkr_texture_set_filter(texture, TKR_FILTER_LINEAR));
    expect_warning(TKR_CODE_UNSUPPORTED, "TKR_FORMAT_R32F");
    ck_assert_int_eq(tkr_texture_get_info(texture).options.filter, TKR_FILTER_NEAREST);
    assert_color(sample_2d(texture, 0.55f, 0.5f), VEC4(-2, 0, 0, 1));
}
END_TEST

void add_texture_tests(TCase *tests) {
    tcase_add_test(tests, wrap_filter_and_mipmaps_change_what_is_read);
    tcase_add_test(tests, every_format_reaches_the_shader_and_comes_back);
    tcase_add_test(tests, layers_of_every_kind_can_be_updated_in_part);
    tcase_add_test(tests, an_update_reaches_the_mipmaps);
    tcase_add_test(tests, one_draw_can_both_compare_and_read_depth);
    tcase_add_test(tests, every_sampler_type_has_a_fallback);
    tcase_add_test(tests, a_bad_descriptor_gives_one_message_and_magenta);
    tcase_add_test(tests, bad_calls_change_nothing);
    tcase_add_test(tests, a_driver_without_float_filtering_still_reads_floats);
}
