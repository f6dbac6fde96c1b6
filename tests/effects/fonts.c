// Text in loaded fonts. tests/cases/fonts/make_fonts.py tells what the glyphs look like.
#include "harness.h"

#include "base/array.h"
#include "base/io/file.h"
#include "base/message.h"

#include <stdlib.h>

#define FONTS TEST_CASES "fonts/"

static const char *const paths[] = {FONTS "blocks.ttf", FONTS "blocks.otf", FONTS "blocks_old.ttf"};

static struct picture picture_of(const tkr_text_style *style, const char *text) {
    tkr_frame();
    tkr_text_draw(0, 0, style, text);
    return take_picture();
}

static bool look_alike(const tkr_text_style *style, const char *text,
                       const tkr_text_style *other_style, const char *other_text) {
    const struct picture one = picture_of(style, text);
    const struct picture other = picture_of(other_style, other_text);
    return count_differences(&one, &other, 0) == 0;
}

// White fills just the pixels from (left, top) up to (right, bottom).
static void assert_block(int left, int top, int right, int bottom) {
    const struct picture picture = take_picture();
    int wrong = 0;
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            const bool is_inside = x >= left && x < right && y >= top && y < bottom;
            wrong += abs(picture.at[y][x].red - (is_inside ? 255 : 0)) > 1;
        }
    }
    ck_assert_int_eq(wrong, 0);
}

static float width_of(tkr_font font, const char *text) {
    return tkr_text_measure(&(tkr_text_style){.font = font, .size = 100}, text).x;
}

static void check_shapes(tkr_font font) {
    picture_of(&(tkr_text_style){.font = font, .size = 50}, "A");
    assert_block(5, 10, 25, 40);
    picture_of(&(tkr_text_style){.font = font, .size = 50}, " V");
    assert_grey(20, 12, 255);
    assert_grey(20, 30, 0);
    picture_of(&(tkr_text_style){.font = font, .size = 60}, "ő"); // an "o", and a half-size "A"
    assert_grey(18, 36, 255);
    assert_grey(7, 25, 0);
    assert_grey(9, 0, 255);
    assert_grey(20, 17, 255);
    assert_grey(21, 17, 0);
}

START_TEST(each_kind_of_font_has_its_shapes_and_its_kerning) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const tkr_font font = tkr_font_load(paths[i]);
        check_shapes(font);
        ck_assert_float_eq_tol(width_of(font, "AA A"), 205, 1e-3);
        ck_assert_float_eq_tol(width_of(font, "AV"), 110, 1e-3);
        ck_assert_float_eq_tol(width_of(font, "VA"), 120, 1e-3);
        ck_assert_float_eq_tol(width_of(font, "LoLV"), 200, 1e-3);
        ck_assert_float_eq_tol(width_of(font, "A\tA"), 160, 1e-3);
        ck_assert_int_eq(tkr_font_get_glyph(font, U'😀').exists, i < 2);
        const tkr_text_style style = {.font = font, .size = 50};
        ck_assert(look_alike(&style, "ő", &style, "o\u030B"));
        picture_of(&style, "AV");
        assert_grey(29, 12, 0);
        assert_grey(30, 12, 255);
    }
    ck_assert_uint_eq(message_count(), 0);
}

START_TEST(bold_and_a_border_grow_the_shape) {
    tkr_text_style style = {.font = tkr_font_load(paths[0]), .size = 50, .bold = true};
    picture_of(&style, "A");
    assert_grey(4, 20, 255);
    assert_pixel_near(3, 20, 0, 0, 0, 255, 20);
    style.bold = false;
    style.outline = (vec4s){{0, 0, 1, 1}};
    picture_of(&style, "LV"); // the border of the "V" reaches over no letter
    assert_grey(5, 20, 255);
    assert_pixel(2, 20, 0, 0, 255, 255);
    assert_pixel(23, 15, 0, 0, 255, 255);
    assert_grey(0, 20, 0);
}

START_TEST(any_size_is_sharp_and_memory_stays_bounded) {
    reopen((tkr_config){.no_raw_gl = true});
    tkr_text_style style = {.font = tkr_font_load(paths[0]), .size = 20000};
    tkr_text_draw(-2000 + 10, -4000 + 20, &style, "A");
    assert_block(10, 20, SCREEN_SIZE, SCREEN_SIZE);
    tkr_frame();
    tkr_text_draw(-10000 + 10, -16000 + 20, &style, "A");
    assert_block(0, 0, 10, 20);

    // In one frame, these fill the cache several times. Each shows the next pixel of the top row.
    tkr_frame();
    const size_t blocks = tkr__memory_probe.live_blocks;
    for (int i = 0; i < 3 * SCREEN_SIZE; i++) {
        style.size = 1000 + 10 * (float)i;
        const int x = i % SCREEN_SIZE;
        const int y = i / SCREEN_SIZE;
        tkr_text_draw(x - style.size / 10, y - style.size / 5, &style, "V");
        tkr_overlay_draw_rect((tkr_area){x + 1, y, 64, 64}, (vec4s){{0, 0, 0, 1}});
        tkr_overlay_draw_rect((tkr_area){0, y + 1, 64, 64}, (vec4s){{0, 0, 0, 1}});
    }
    assert_block(0, 0, SCREEN_SIZE, 3);
    ck_assert_uint_gt(tkr_get_stats().draw_calls, 2);
    ck_assert_uint_le(tkr__memory_probe.live_blocks, blocks + 64);

    style.size = 1e30F;
    tkr_text_draw(0, 0, &style, "A");
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_text_draw", "size");
}

START_TEST(lines_wrap_between_words) {
    static const char *const texts[][2] = {
        {"AV AA  A", "AV\nAA\nA"},     {"A A A A A", "A A\nA A\nA"}, {"AAAAAAA", "AAA\nAAA\nA"},
        {"A-AAA", "A-\nAAA"},          {"A A\u00A0A", "A\nA A"},     {"AAA     \nA", "AAA\nA"},
        {"A\n\n A AA", "A\n\n A\nAA"},
    };
    const tkr_font fonts[] = {{0}, tkr_font_load(paths[0])};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        const tkr_text_style plain = {.font = fonts[i % 2], .size = 10, .anchor = TKR_ANCHOR_RIGHT};
        tkr_text_style wrapped = plain;
        wrapped.wrap_width = tkr_text_measure(&plain, "AAA").x;
        const char *const *pair = texts[i / 2];
        ck_assert_msg(look_alike(&wrapped, pair[0], &plain, pair[1]), "%s", pair[0]);
        ck_assert(
            glms_vec2_eqv(tkr_text_measure(&wrapped, pair[0]), tkr_text_measure(&plain, pair[1])));
    }
    const tkr_text_style narrow = {.size = 20, .wrap_width = 1};
    ck_assert_float_eq(tkr_text_measure(&narrow, "ab c").y, 3 * 25);
    tkr_text_measure(&(tkr_text_style){.wrap_width = -1}, "x");
    expect_error(TKR_CODE_BAD_ARGUMENT, "wrap_width");
}

START_TEST(a_missing_glyph_is_visible_and_noted_once) {
    const tkr_text_style style = {.font = tkr_font_load(paths[0]), .size = 30};
    ck_assert(!look_alike(&style, "色色", &style, ""));
    expect_note(TKR_CODE_MISSING_GLYPH, "fonts.c", "blocks.ttf", "色", "U+8272");
    ck_assert(!look_alike(&style, "ű", &style, "色"));
    expect_note(TKR_CODE_MISSING_GLYPH, "ű");
    picture_of(NULL, "色 色");
    expect_note(TKR_CODE_MISSING_GLYPH, "built-in", "tkr_font_load");
    picture_of(NULL, "t\xFCk\xF6r");
    expect_note(TKR_CODE_MISSING_GLYPH, "not UTF-8");
    ck_assert_uint_eq(message_count(), 0);
}

START_TEST(the_built_in_font_writes_hungarian_and_estonian) {
    picture_of(&(tkr_text_style){.size = 4}, "„Árvíztűrő” »TÜKÖR« ŐŰ\n„šžŠŽõäö“ ‘’…–—€£œ¿♥");
    ck_assert(look_alike(NULL, "éŐšõüi\u0301", NULL, "e\u0301O\u030Bs\u030Co\u0303u\u0308í"));
    ck_assert(look_alike(NULL, "\uFEFF♥\uFE0Fa\u00ADb", NULL, "♥ab"));
    ck_assert_uint_eq(message_count(), 0);
    ck_assert_float_eq(tkr_text_measure(NULL, "cafe\u0301").x, tkr_text_measure(NULL, "cafe").x);
    ck_assert_float_eq(tkr_text_measure(NULL, "e\u0323\u0302\u1112\u1161\u11AB").x,
                       tkr_text_measure(NULL, "ệ한").x);
}

START_TEST(a_bad_font_gives_one_message_and_the_built_in_font) {
    const tkr_text_style missing = {.font = tkr_font_load("nowhere.ttf")};
    expect_error(TKR_CODE_MISSING_FILE, "nowhere.ttf");
    ck_assert(!tkr_ok(missing.font) && look_alike(&missing, "AV", NULL, "AV"));
    tkr_font_load(TEST_CASES "images/rgba.png");
    expect_error(TKR_CODE_BAD_FONT, "rgba.png", "not a TrueType");
    tkr_font_load(TEST_CASES "images/web_page.png");
    expect_error(TKR_CODE_BAD_FONT, "web page");
    tkr_font_decode("a.woff2", "wOF2....", 8);
    expect_error(TKR_CODE_BAD_FONT, "a.woff2", "WOFF");
    tkr_font_decode(NULL, "", 0);
    expect_error(TKR_CODE_BAD_FONT, "empty");

    const tkr_text_style gone = {.font = tkr_font_load(paths[0])};
    tkr_destroy(gone.font);
    tkr_text_draw(0, 0, &gone, "A");
    expect_error(TKR_CODE_STALE_HANDLE, "fonts.c");
}

static void use_every_glyph(tkr_font font) {
    const tkr_glyph_raster raster = {8, 8, 10, {{0, 8}}, 1};
    uint8_t coverage[8 * 8];
    for (const uint_least32_t *character = U" -AVLoő😀"; tkr_ok(font) && *character; character++) {
        tkr_font_get_kerning(font, 'L', *character);
        if (tkr_font_get_glyph(font, *character).exists)
            ck_assert(tkr_font_rasterize(font, *character, &raster, coverage));
    }
    tkr_destroy(font);
}

START_TEST(a_cut_font_is_refused_and_a_damaged_one_does_no_harm) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct file file = {0};
        ck_assert(tkr__file_read(&file, paths[i], "font", FILE_SIZE_LIMIT));
        for (size_t size = 0; size + 4 < file.size; size += 7) { // it may end with padding
            tkr__forget_messages();
            ck_assert(!tkr_ok(tkr_font_decode("cut.ttf", file.bytes, size)));
            expect_error(TKR_CODE_BAD_FONT, "cut.ttf");
        }
        for (size_t place = 0; place < file.size; place++) {
            file.bytes[place] ^= (char)0xFF;
            use_every_glyph(tkr_font_decode("damaged.ttf", file.bytes, file.size));
            file.bytes[place] ^= (char)0xFF;
            discard_messages();
        }
        tkr__file_free(&file);
    }
}

START_TEST(any_allocation_of_a_font_may_fail) {
    tkr_overlay_draw_rect((tkr_area){0}, GLMS_VEC4_ONE); // other tests fail the making of programs
    for (size_t failing = 1, failures = 1; failures > 0; failing++) {
        tkr_frame();
        tkr__forget_messages();
        failures = tkr__memory_probe.failures;
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const tkr_text_style style = {.font = tkr_font_load(paths[_i]), .size = 50};
        if (tkr_ok(style.font))
            tkr_text_draw(0, 0, &style, "A");
        tkr__memory_probe.fail_at = 0;
        failures = tkr__memory_probe.failures - failures;
        if (failures > 0)
            expect_error(TKR_CODE_OUT_OF_MEMORY, "fonts.c");
        if (tkr_ok(style.font)) {
            picture_of(&style, "A");
            assert_block(5, 10, 25, 40);
        }
        tkr_destroy(style.font);
    }
}

void add_font_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "fonts");
    tcase_add_test(tests, each_kind_of_font_has_its_shapes_and_its_kerning);
    tcase_add_test(tests, bold_and_a_border_grow_the_shape);
    tcase_add_test(tests, any_size_is_sharp_and_memory_stays_bounded);
    tcase_add_test(tests, lines_wrap_between_words);
    tcase_add_test(tests, a_missing_glyph_is_visible_and_noted_once);
    tcase_add_test(tests, the_built_in_font_writes_hungarian_and_estonian);
    tcase_add_test(tests, a_bad_font_gives_one_message_and_the_built_in_font);
    tcase_add_test(tests, a_cut_font_is_refused_and_a_damaged_one_does_no_harm);
    tcase_add_loop_test(tests, any_allocation_of_a_font_may_fail, 0, 2);
}
