// Damage, limits and the rarer formats. tests/gpu draws the files in tests/cases/images.
#include "suite.h"

#include "asset/image.h"
#include "asset/image/decoders.h"
#include "base/io/file.h"
#include "base/message.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const char *const samples[] = {
    IMAGES "palette_alpha.png", IMAGES "interlaced.png", IMAGES "exif_6.jpg",
    IMAGES "progressive.jpg",   IMAGES "still.gif",      IMAGES "bottom_up.bmp",
    IMAGES "origin_top.tga",
#ifdef TUKOR_HAS_WEBP
    IMAGES "plain.webp",
#endif
};

static bool load_and_free_image(const char *path) {
    struct image image;
    const bool is_loaded = tkr__image_load(&image, path);
    tkr__image_free(&image);
    return is_loaded;
}

// Some formats end in bytes that no pixel needs.
START_TEST(a_file_cut_anywhere_is_whole_or_refused) {
    struct file file;
    struct image whole;
    ck_assert(tkr__file_read(&file, samples[_i], "image", FILE_SIZE_LIMIT));
    ck_assert(tkr__image_load(&whole, samples[_i]));
    for (size_t size = 0; size < file.size; size++) {
        struct image image;
        tkr__forget_messages();
        if (tkr__image_decode(&image, file.bytes, size, "part"))
            ck_assert_mem_eq(image.rgba, whole.rgba, (size_t)4 * whole.width * whole.height);
        else
            expect_error(TKR_CODE_BAD_IMAGE, "\"part\"");
        tkr__image_free(&image);
    }
    tkr__image_free(&whole);
    tkr__file_free(&file);
    fail_each_allocation(load_and_free_image, samples[_i]);
}
END_TEST

START_TEST(a_flipped_bit_in_a_png_is_noticed) {
    struct file file;
    struct image image;
    ck_assert(tkr__file_read(&file, IMAGES "rgb_5x3.png", "image", FILE_SIZE_LIMIT));
    file.bytes[file.size - 20] ^= 1;
    ck_assert(!tkr__image_decode(&image, file.bytes, file.size, "worn.png"));
    expect_error(TKR_CODE_BAD_IMAGE, "worn.png", "checksum");
    tkr__file_free(&file);
}
END_TEST

START_TEST(a_header_over_the_limit_is_refused_at_once) {
    static const struct {
        const char *bytes;
        size_t size;
    } headers[] = {
        {BYTES("P6 20000 20000 255\n")},
        {BYTES("P2 32769 1 255\n")},
        {BYTES("GIF89a\xFF\xFF\xFF\xFF\0\0\0")},
        {BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10000 +X 10000\n\2\2")},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        struct image image;
        ck_assert(!tkr__image_decode(&image, headers[i].bytes, headers[i].size, "huge"));
        expect_error(TKR_CODE_LIMIT, "\"huge\"", "32768 a side");
    }
}
END_TEST

START_TEST(the_rarer_formats_give_the_same_pixel) {
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("P3\r\n# by hand\r\n1 1\r\n5\r\n1 2 3")},
        {BYTES("P6\n1 1\n255\n\x33\x66\x99")},
        {BYTES("P6\r\n1 1\r\n255\r\n\x33\x66\x99")},
        {BYTES("P6 1 1 65535 \x33\x33\x66\x66\x99\x99")},
        {BYTES("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\10\0\3"
               "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x33\x66\x99")},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct image image;
        ck_assert_msg(tkr__image_decode(&image, files[i].bytes, files[i].size, "a"), "file %zu", i);
        ck_assert(image.width == 1 && image.height == 1);
        ck_assert_mem_eq(image.rgba, "\x33\x66\x99\xFF", 4);
        tkr__image_free(&image);
    }
}
END_TEST

START_TEST(all_eight_orientations_turn_upright) {
    static const char *const upright[] = {"abcdef", "cbafed", "fedcba", "defabc",
                                          "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int orientation = 1; orientation <= ORIENTATION_LAST; orientation++) {
        uint8_t exif[] = "MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0";
        exif[19] = (uint8_t)orientation;
        struct image image = {3, 2, tkr__duplicate("aaaabbbbccccddddeeeeffff", 24), NULL};
        ck_assert(tkr__image_orient(&image, tkr__exif_orientation(exif, sizeof exif)));
        ck_assert_int_eq(image.width, orientation < 5 ? 3 : 2);
        for (size_t i = 0; i < 6; i++)
            ck_assert_int_eq(image.rgba[4 * i], upright[orientation - 1][i]);
        tkr__image_free(&image);
    }
}
END_TEST

void add_image_tests(Suite *suite) {
    TCase *tests = add_plain_case(suite, "images");
    tcase_add_loop_test(tests, a_file_cut_anywhere_is_whole_or_refused, 0, COUNT_OF(samples));
    tcase_add_test(tests, a_flipped_bit_in_a_png_is_noticed);
    tcase_add_test(tests, a_header_over_the_limit_is_refused_at_once);
    tcase_add_test(tests, the_rarer_formats_give_the_same_pixel);
    tcase_add_test(tests, all_eight_orientations_turn_upright);
}
