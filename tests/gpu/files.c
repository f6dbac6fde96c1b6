// Textures and plain pixels from image files.
#include "gpu/harness.h"

#include "base/io/file.h"
#include "base/message.h"
#include "gpu/device/device.h"
#include "gpu/texture/texture.h"

#include <stdio.h>

#define IMAGES TEST_CASES "images/"

// Top left, top right, bottom left and bottom right.
typedef const uint8_t corners[16];
static corners plain = {51, 102, 153, 255, 51, 102, 153, 255, 51, 102, 153, 255, 51, 102, 153, 255};
static corners fading = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 64, 255, 255, 0, 0};
static corners greys = {0, 0, 0, 255, 85, 85, 85, 255, 170, 170, 170, 255, 255, 255, 255, 255};
static corners fading_greys = {200, 200, 200, 255, 150, 150, 150, 128,
                               100, 100, 100, 64,  50,  50,  50,  0};
static corners one_white = {255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
static corners encoded = {128, 128, 128, 255, 188, 188, 188, 255, 0, 0, 0, 255, 255, 255, 255, 255};
static corners decoded = {55, 55, 55, 255, 128, 128, 128, 255, 0, 0, 0, 255, 255, 255, 255, 255};

static const struct {
    const char *path;
    int width, height;
    const uint8_t *corners;
    int tolerance;
} images[] = {
    {IMAGES "rgb_5x3.png", 5, 3, corner_pixels},
    {IMAGES "rgb_6x3.png", 6, 3, corner_pixels},
    {IMAGES "rgb_1x1.png", 1, 1, plain},
    {IMAGES "rgba.png", 5, 3, fading},
#ifdef TUKOR_HAS_WEBP
    {IMAGES "plain.webp", 32, 16, corner_pixels},
#endif
    {IMAGES "grey.png", 5, 3, greys},
    {IMAGES "grey_alpha.png", 5, 3, fading_greys},
    {IMAGES "grey_1bit.png", 5, 3, one_white},
    {IMAGES "rgb_16bit.png", 5, 3, corner_pixels, 1},
    {IMAGES "palette_alpha.png", 5, 3, fading},
    {IMAGES "srgb_grey.png", 4, 4, encoded},
    {IMAGES "interlaced.png", 32, 16, corner_pixels},
    {IMAGES "baseline.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "progressive.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "still.gif", 32, 16, corner_pixels},
    {IMAGES "subsampled_33x17.jpg", 33, 17, corner_pixels, 8},
    {IMAGES "grey.jpg", 32, 16, greys, 4},
    {IMAGES "bottom_up.bmp", 5, 3, corner_pixels},
    {IMAGES "origin_top.tga", 5, 3, corner_pixels},
    {IMAGES "exif_1.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "exif_2.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "exif_3.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "exif_4.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "exif_6.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "exif_8.jpg", 32, 16, corner_pixels, 4},
    {IMAGES "kép 色.PNG", 5, 3, corner_pixels},
};

// Shows the texture on the quad, one texel to a pixel.
static void assert_corners(tkr_texture texture, const uint8_t *expected, int tolerance) {
    const tkr_texture_info info = tkr_texture_get_info(texture);
    tkr_viewport_begin((tkr_rect){0, 0, info.width, info.height});
    draw_textured(tkr_geometry_quad(), texture);
    tkr_viewport_end();
    for (int i = 0; i < 4; i++) {
        const uint8_t *rgba = expected + 4 * i;
        assert_color_near(color_at(i % 2 * (info.width - 1), i / 2 * (info.height - 1)),
                          glms_vec4_divs(VEC4(rgba[0], rgba[1], rgba[2], rgba[3]), 255),
                          (tolerance + 0.5f) / 255);
    }
}

START_TEST(every_image_stands_upright_on_the_quad) {
    spoil_transfers();
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        const tkr_texture texture = tkr_texture_load(images[i].path);
        const tkr_texture_info info = tkr_texture_get_info(texture);
        ck_assert_msg(tkr_ok(texture), "%s", images[i].path);
        ck_assert(info.width == images[i].width && info.height == images[i].height);
        ck_assert_int_eq(info.path_count, 1);
        ck_assert_str_eq(info.paths[0], images[i].path);
        assert_corners(texture, images[i].corners, images[i].tolerance);
    }
    assert_corners(
        tkr_texture_load_with(IMAGES "srgb_grey.png", &(tkr_texture_options){.srgb = true}),
        decoded, 1);
}
END_TEST

START_TEST(a_file_that_will_not_do_is_named_and_shows_magenta) {
    static const struct {
        const char *path;
        tkr_code code;
    } faults[] = {
        {IMAGES "truncated.png", TKR_CODE_BAD_IMAGE}, {IMAGES "truncated.jpg", TKR_CODE_BAD_IMAGE},
        {IMAGES "empty.png", TKR_CODE_BAD_IMAGE},     {IMAGES "web_page.png", TKR_CODE_BAD_IMAGE},
#ifndef TUKOR_HAS_WEBP
        {IMAGES "plain.webp", TKR_CODE_BAD_IMAGE},
#endif
        {IMAGES "wide_40000x1.png", TKR_CODE_LIMIT},  {"wide_20000x1.png", TKR_CODE_LIMIT},
        {"missing.png", TKR_CODE_MISSING_FILE},
    };
    static uint8_t row[20000 * 4];
    tkr__device.max_texture_size = 16384;
    tkr_image_save("wide_20000x1.png", &(tkr_image){20000, 1, row});
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const tkr_texture texture = tkr_texture_load(faults[i].path);
        expect_error(faults[i].code, tkr__path_name(faults[i].path));
        ck_assert(!tkr_ok(texture));
        ck_assert_str_eq(tkr_texture_get_info(texture).paths[0], faults[i].path);
        assert_color(sample_2d(texture, 0.5f, 0.5f), MAGENTA);
        expect_silence();
    }
    ck_assert(!tkr_ok(tkr_texture_load(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

static tkr_texture load_cube_with_face(int face, const char *path) {
    const char *paths[] = {IMAGES "cube/posx.png", IMAGES "cube/negx.png", IMAGES "cube/posy.png",
                           IMAGES "cube/negy.png", IMAGES "cube/posz.png", IMAGES "cube/negz.png"};
    paths[face] = path;
    return tkr_texture_load_cube(paths);
}

static void assert_cube_faces(tkr_texture cube) {
    static const float white[6][3] = {{2, 1, 1},   {-2, 1, -1}, {-1, 2, -1},
                                      {-1, -2, 1}, {-1, 1, 2},  {1, 1, -2}};
    const vec4s colors[] = {RED, VEC4(0, 1, 1, 1), GREEN, MAGENTA, BLUE, YELLOW};
    for (int face = 0; face < 6; face++) {
        float other[3];
        for (int axis = 0; axis < 3; axis++)
            other[axis] = axis == face / 2 ? white[face][axis] : -white[face][axis];
        assert_color(sample_cube(cube, white[face][0], white[face][1], white[face][2]), WHITE);
        assert_color(sample_cube(cube, other[0], other[1], other[2]), colors[face]);
    }
}

START_TEST(cube_faces_are_unflipped_and_must_agree) {
    assert_cube_faces(load_cube_with_face(3, IMAGES "cube/negy.png"));
    assert_cube_faces(load_cube_with_face(3, IMAGES "cube_mixed/negy_rgba.png"));
    for (int face = 0; face < 6; face++) {
        const tkr_texture cube = load_cube_with_face(face, IMAGES "cube_mixed/negy_4x4.png");
        expect_error(TKR_CODE_BAD_IMAGE, "negy_4x4.png\" is 4 by 4, but");
        assert_color(sample_cube(cube, 1, 0, 0), MAGENTA);
        tkr__forget_messages();
    }
    load_cube_with_face(5, IMAGES "rgb_5x3.png");
    expect_error(TKR_CODE_BAD_IMAGE, "rgb_5x3.png", "square");
    load_cube_with_face(4, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "six paths");
}
END_TEST

// Two pixels: (4, 2, 0.25), and one far too bright for a half float.
static const char hdr_file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"
                               "\x80\x40\x08\x83\x80\x80\x80\xa0";

START_TEST(hdr_files_keep_their_range_from_disk_or_memory) {
    write_bytes("sky.hdr", hdr_file, sizeof hdr_file - 1);
    const tkr_texture_options options = {.srgb = true, .filter = TKR_FILTER_NEAREST};
    const tkr_texture textures[] = {
        tkr_texture_load_with("sky.hdr", &options),
        tkr_texture_decode("sky", hdr_file, sizeof hdr_file - 1, &options),
    };
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        ck_assert_int_eq(tkr_texture_get_info(textures[i]).format, TKR_FORMAT_RGBA16F);
        assert_color(sample_2d(textures[i], 0.25f, 0.5f), VEC4(4, 2, 0.25f, 1));
        assert_color(sample_2d(textures[i], 0.75f, 0.5f), VEC4(65504, 65504, 65504, 1));
    }
    ck_assert_int_eq(tkr_texture_get_info(textures[1]).path_count, 0);
    ck_assert(!tkr_ok(tkr_texture_decode("embedded map", "<html>", 6, NULL)));
    expect_error(TKR_CODE_BAD_IMAGE, "embedded map");

    tkr_image image = tkr_image_load("sky.hdr");
    ck_assert_mem_eq(image.rgba, ((uint8_t[]){255, 255, 137, 255}), 4);
    tkr_image_free(&image);
}
END_TEST

static void save_corner(const char *path, int corner) {
    uint8_t pixel[4];
    memcpy(pixel, corner_pixels + 4 * corner, sizeof pixel);
    ck_assert(tkr_image_save(path, &(tkr_image){1, 1, pixel}));
}

START_TEST(two_loads_share_the_decoding_and_nothing_else) {
    save_corner("map.png", 0);
    const tkr_texture first = tkr_texture_load("map.png");
    const tkr_texture second =
        tkr_texture_load_with("./map.png", &(tkr_texture_options){.srgb = true});
    const struct picture *picture = tkr__texture_resolve(first)->files[0].picture;
    ck_assert(picture && picture == tkr__texture_resolve(second)->files[0].picture);

    tkr_texture_set_wrap(first, TKR_WRAP_CLAMP);
    tkr_texture_update(first, NULL, corner_pixels + 4);
    tkr_destroy(first);
    ck_assert_int_eq(tkr_texture_get_info(second).options.wrap, TKR_WRAP_REPEAT);
    assert_color(sample_2d(second, 0, 0), RED);
    assert_color(sample_2d(tkr_texture_load("map.png"), 0, 0), RED);

    save_corner("map.png", 2);
    assert_color(sample_2d(tkr_texture_load("map.png"), 0, 0), BLUE);
    assert_color(sample_2d(second, 0, 0), RED);
}
END_TEST

START_TEST(reloading_cures_keeps_and_does_not_grow) {
    const tkr_texture handle =
        tkr_texture_load_with("map.png", &(tkr_texture_options){.wrap = TKR_WRAP_CLAMP});
    struct texture *texture = tkr__texture_resolve(handle);
    expect_error(TKR_CODE_MISSING_FILE, "map.png");
    save_corner("map.png", 1);
    ck_assert(tkr__texture_reload(texture) && tkr_ok(handle));
    assert_color(sample_2d(handle, 0, 0), GREEN);

    write_text("map.png", "half saved");
    ck_assert(!tkr__texture_reload(texture) && tkr_ok(handle));
    expect_error(TKR_CODE_BAD_IMAGE, "map.png");
    assert_color(sample_2d(handle, 0, 0), GREEN);

    const size_t blocks = tkr__memory_probe.live_blocks;
    const size_t objects = count_gl_objects();
    for (int i = 0; i < 20; i++) {
        save_corner("map.png", i % 4);
        ck_assert(tkr__texture_reload(texture));
    }
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, blocks);
    ck_assert_uint_eq(count_gl_objects(), objects);

    uint8_t larger[sizeof corner_pixels];
    memcpy(larger, corner_pixels, sizeof larger);
    tkr_image_save("map.png", &(tkr_image){2, 2, larger});
    ck_assert(tkr__texture_reload(texture));
    assert_color(sample_2d(handle, -3, 3), BLUE);
}
END_TEST

START_TEST(plain_pixels_need_no_context) {
    tkr_close();
    tkr_image image = tkr_image_load(IMAGES "rgba.png");
    ck_assert(tkr_image_save("copy.png", &image));
    tkr_image copy = tkr_image_load("copy.png");
    ck_assert(copy.width == 5 && copy.height == 3);
    ck_assert_mem_eq(copy.rgba, image.rgba, 5 * 3 * 4);
    ck_assert_mem_eq(copy.rgba + 14 * 4, fading + 12, 4);
    tkr_image_free(&copy);
    tkr_image_free(&image);

    ck_assert(!tkr_image_save("none.png", &image));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no pixels");
    ck_assert_ptr_null(tkr_image_load("none.png").rgba);
    expect_error(TKR_CODE_MISSING_FILE, "none.png");
    ck_assert(!tkr_ok(tkr_texture_load("copy.png")));
    expect_error(TKR_CODE_NOT_OPEN, "tkr_texture_load");
}
END_TEST

void add_file_tests(TCase *tests) {
    tcase_add_test(tests, every_image_stands_upright_on_the_quad);
    tcase_add_test(tests, a_file_that_will_not_do_is_named_and_shows_magenta);
    tcase_add_test(tests, cube_faces_are_unflipped_and_must_agree);
    tcase_add_test(tests, hdr_files_keep_their_range_from_disk_or_memory);
    tcase_add_test(tests, two_loads_share_the_decoding_and_nothing_else);
    tcase_add_test(tests, reloading_cures_keeps_and_does_not_grow);
    tcase_add_test(tests, plain_pixels_need_no_context);
}
