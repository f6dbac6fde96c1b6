// Debug lines and text.
#include "suite.h"
#include "support/stage.h"

#include "effects/text/font.h"

#include <string.h>

static const vec3s red = {{1, 0, 0}};

struct picture {
    uint8_t pixels[SCREEN_SIZE][SCREEN_SIZE][4];
};

static struct picture take_picture(void) {
    struct picture picture;
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, picture.pixels[0][0]);
    return picture;
}

// The box around all that has any red.
static tkr_rect inked_area(void) {
    const struct picture picture = take_picture();
    vec2s low = {{SCREEN_SIZE, SCREEN_SIZE}};
    vec2s high = {{-1, -1}};
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            if (picture.pixels[y][x][0] > 40) {
                low = glms_vec2_minv(low, (vec2s){{x, y}});
                high = glms_vec2_maxv(high, (vec2s){{x, y}});
            }
        }
    }
    return (tkr_rect){low.x, low.y, fmaxf(high.x - low.x + 1, 0), fmaxf(high.y - low.y + 1, 0)};
}

// ---- Lines

START_TEST(a_line_has_its_width_hides_behind_things_and_lasts_one_frame) {
    const struct stage stage = stage_of("unlit", "solid");
    tkr_object_set_scale(stage.object, GLMS_VEC3_ONE);
    show(&stage);
    tkr_lines_add(V3(-3, 0, -1), V3(3, 0, -1), red);
    tkr_lines_add(V3(0.5, -3, 0), V3(0.5, 3, 0), V3(0, 1, 0)); // on the surface
    tkr_lines_draw(stage.camera, &(tkr_line_style){.width = 3});
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
    assert_shade(2, 0.125, 1, 0, 0);
    assert_shade(2, -0.125, 1, 0, 0);
    assert_grey(2, 0.25, 0);
    assert_grey(3.25, 0, 0);
    assert_grey(0, 0, 1);
    assert_shade(0.5, 0.5, 0, 1, 0);
    tkr_lines_draw(stage.camera, &(tkr_line_style){.on_top = true});
    assert_shade(0, 0, 1, 0, 0);

    tkr_frame();
    tkr_lines_draw(stage.camera, NULL);
    tkr_lines_add(V3(-3, 0, 0), V3(3, 0, 0), red);
    tkr_lines_clear();
    tkr_lines_draw(stage.camera, NULL);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 0);
}

START_TEST(a_line_from_behind_the_camera_is_cut_and_keeps_its_width) {
    const tkr_camera camera = tkr_camera_perspective(GLM_PI_2f, 0.1f, 100);
    tkr_lines_add(V3(0, -1, 5), V3(0, -1, -4), red);
    tkr_lines_add(V3(-1, 1, 5), V3(1, 1, 2), red);
    tkr_lines_draw(camera, &(tkr_line_style){.width = 4});
    const tkr_rect area = inked_area();
    ck_assert_mem_eq(&area, (&(tkr_rect){30, 40, 4, 24}), sizeof area);
}

START_TEST(shapes_are_where_they_are_asked_for) {
    const struct stage stage = stage_of("unlit", "solid");
    tkr_object_set_position(stage.object, V3(1, 1, 0));
    tkr_lines_add_box(stage.object, V3(-0.25, -0.5, -0.25), V3(0.25, 0.5, 0.25), red);
    tkr_lines_add_circle(V3(-2, -2, 0), GLMS_ZUP, 1, V3(0, 0, 1));
    tkr_lines_draw(stage.camera, &(tkr_line_style){.width = 3});
    assert_shade(2, 2, 1, 0, 0);
    assert_shade(1, -1, 1, 0, 0);
    assert_grey(1, 1, 0);
    assert_shade(-2.625, -1.25, 0, 0, 1);
    assert_grey(-2, -2, 0);

    tkr_frame();
    tkr_lines_add_axes((tkr_object){0}, 2);
    tkr_lines_draw(stage.camera, NULL);
    assert_shade(1, 0, 1, 0.25, 0.25);
    assert_shade(0, 1, 0.25, 1, 0.25);

    tkr_frame();
    tkr_camera_look_at(stage.camera, V3(0, 5, 0), GLMS_VEC3_ZERO);
    tkr_lines_add_grid(2, 1.5f, red);
    tkr_lines_draw(stage.camera, NULL);
    const tkr_rect area = inked_area();
    ck_assert_mem_eq(&area, (&(tkr_rect){7, 7, 50, 50}), sizeof area);
    assert_pixel(44, 38, 255, 0, 0, 255);
    assert_pixel(38, 38, 0, 0, 0, 255);
}

START_TEST(bad_lines_give_one_message_each) {
    tkr_lines_add_circle(GLMS_VEC3_ZERO, GLMS_YUP, NAN, red);
    expect_error(TKR_CODE_BAD_ARGUMENT, "overlays.c", "tkr_lines_add_circle");
    tkr_lines_add_grid(INT32_MAX, 1, red);
    expect_error(TKR_CODE_BAD_ARGUMENT, "cells");
    const tkr_object gone = tkr_object_new(tkr_scene_new(), (tkr_mesh){0});
    tkr_destroy(gone);
    tkr_lines_add_axes(gone, 1);
    expect_error(TKR_CODE_STALE_HANDLE, "overlays.c");
    const tkr_camera camera = tkr_camera_orthographic(2, -1, 1);
    tkr_lines_draw(camera, NULL);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 0);

    tkr_lines_add(GLMS_VEC3_ZERO, GLMS_XUP, red);
    tkr_lines_draw(camera, &(tkr_line_style){.width = -1});
    expect_error(TKR_CODE_BAD_ARGUMENT, "width");
    tkr_lines_draw((tkr_camera){0}, NULL);
    expect_error(TKR_CODE_EMPTY_HANDLE, "overlays.c");
}

// ---- Text

static struct picture picture_of(const char *text) {
    tkr_frame();
    tkr_text_draw(1, 1, NULL, text);
    return take_picture();
}

static bool look_alike(const char *one, const char *other) {
    const struct picture pictures[] = {picture_of(one), picture_of(other)};
    return memcmp(pictures, pictures + 1, sizeof *pictures) == 0;
}

// At a size of 57 a row of the font is 3 pixels: the stem is at x = 5, from y = 17 to 53.
START_TEST(a_letter_is_upright_sharp_and_in_its_colours) {
    const tkr_text_style style = {.size = 57, .color = {{1, 0, 0, 1}}, .outline = {{0, 0, 1, 1}}};
    tkr_text_draw(0, 0, &style, "L");
    assert_pixel(5, 25, 255, 0, 0, 255);
    assert_pixel(22, 53, 255, 0, 0, 255);
    assert_pixel(22, 20, 0, 0, 0, 255);
    assert_pixel(7, 30, 255, 0, 0, 255);
    assert_pixel(9, 30, 0, 0, 255, 255);
    assert_pixel(13, 30, 0, 0, 0, 255);

    tkr_frame();
    tkr_text_draw(0, 0, &(tkr_text_style){.size = 57, .color = {{1, 1, 1, 0.4f}}}, "L");
    assert_pixel(5, 53, 102, 102, 102, 255); // where two strokes meet
}

START_TEST(anchors_move_text_inwards) {
    tkr_text_draw(4, 2, NULL, "H");
    const tkr_rect first = inked_area();
    // The text is 9.9 by 22.5, so that of the far corner is 64 - 9.9 - 8 right, 64 - 22.5 - 4 down.
    tkr_frame();
    tkr_text_draw(4, 2, &(tkr_text_style){.anchor = TKR_ANCHOR_BOTTOM_RIGHT}, "H");
    ck_assert_int_eq(inked_area().x - first.x, 46);
    ck_assert_int_eq(inked_area().y - first.y, 38);

    tkr_frame();
    const tkr_camera camera = tkr_camera_perspective(GLM_PI_2f, 0.1f, 10);
    const tkr_text_style centered = {.anchor = TKR_ANCHOR_CENTER};
    tkr_text_draw_label(camera, V3(1, 1, 2), &centered, "behind");
    tkr_text_draw_label(camera, V3(1, 1, -2), &centered, "H");
    const tkr_rect label = inked_area();
    ck_assert_int_eq(label.x + label.width / 2, 48);
    ck_assert_int_eq(label.y + label.height / 2, 16);
}

START_TEST(any_bytes_stay_text) {
    const struct picture plain = picture_of("%s%n7");
    tkr_frame();
    tkr_text_printf(1, 1, NULL, "%s%d", "%s%n", 7);
    const struct picture formatted = take_picture();
    ck_assert_mem_eq(&plain, &formatted, sizeof plain);

    ck_assert(look_alike("a\tb\r\nc", "a   b\nc"));
    ck_assert(look_alike("\xFF\xC3(\xE2\x82", "色色(色色"));
    ck_assert(look_alike("\xC1\x81\x1B", "色色"));                 // an overlong "A", and Escape
    ck_assert(look_alike("\xED\xA0\x80\xF4\x90\x80\x80", "色色")); // a surrogate; past U+10FFFF
    ck_assert(look_alike("\xF8\x88\x80\x80", "色色色色"));
    ck_assert(!look_alike("色", ""));
    const vec2s size = tkr_text_measure(&(tkr_text_style){.size = 20}, "tükör\n😀\tx\n");
    assert_vec3(V3(size.x, size.y, 0), 5 * 11, 3 * 25, 0);
}

START_TEST(every_glyph_is_well_formed_and_unlike_the_others) {
    struct glyph seen[GLYPH_LIMIT] = {0};
    for (uint32_t character = 0; character < 0x2800; character++) {
        const struct glyph glyph = tkr__font_glyph(character);
        ck_assert(glyph.number < GLYPH_LIMIT && glyph.path);
        seen[glyph.number] = glyph;
    }
    size_t count = 0;
    for (; count < GLYPH_LIMIT && seen[count].path; count++) {
        for (const char *at = seen[count].path; *at; at += 2) {
            at += strspn(at, " ~|");
            ck_assert(at[0] >= '0' && at[0] <= '8' && at[1] >= 'a' && at[1] <= 's');
        }
        for (size_t other = 0; other < count; other++)
            ck_assert(strcmp(seen[count].path, seen[other].path) != 0 ||
                      strcmp(seen[count].accent, seen[other].accent) != 0);
    }
    ck_assert_uint_eq(count, 95 + 51 + 129);
}

START_TEST(bad_text_is_refused_and_text_survives_reopening) {
    tkr_text_draw(0, 0, NULL, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "overlays.c", "tkr_text_draw", "NULL");
    tkr_text_draw(NAN, 0, NULL, "x");
    expect_error(TKR_CODE_BAD_ARGUMENT, "position");
    tkr_text_printf(0, 0, &(tkr_text_style){.size = -1}, "x");
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_text_printf", "size");
    tkr_text_measure(&(tkr_text_style){.anchor = 9}, "x");
    expect_error(TKR_CODE_BAD_ARGUMENT, "anchor");
    tkr_text_printf(0, 0, &(tkr_text_style){.size = 1e30f}, "%100000d", 1);

    const struct picture before = picture_of("Ab");
    reopen((tkr_config){.row_vectors = true});
    const struct picture after = picture_of("Ab");
    ck_assert_mem_eq(&before, &after, sizeof before);
}

void add_overlay_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "overlays");
    tcase_add_test(tests, a_line_has_its_width_hides_behind_things_and_lasts_one_frame);
    tcase_add_test(tests, a_line_from_behind_the_camera_is_cut_and_keeps_its_width);
    tcase_add_test(tests, shapes_are_where_they_are_asked_for);
    tcase_add_test(tests, bad_lines_give_one_message_each);
    tcase_add_test(tests, a_letter_is_upright_sharp_and_in_its_colours);
    tcase_add_test(tests, anchors_move_text_inwards);
    tcase_add_test(tests, any_bytes_stay_text);
    tcase_add_test(tests, bad_text_is_refused_and_text_survives_reopening);
    tcase_add_test(add_case(suite, "font"), every_glyph_is_well_formed_and_unlike_the_others);
}
