// Rectangles and images on the screen, and the cursor over them.
#include "harness.h"

static const vec4s red = {{1, 0, 0, 1}};

// Red and green above; blue and invisible below.
static tkr_texture four_colors(tkr_texture_options options) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 128, 255, 9, 9, 9, 0};
    return tkr_texture_new(
        &(tkr_texture_desc){.width = 2, .height = 2, .pixels = pixels, .options = options});
}

static bool has_cursor_at(tkr_area area, float x, float y) {
    tkr_inject_cursor(x, y);
    tkr_frame();
    return tkr_overlay_has_cursor(area);
}

START_TEST(the_cursor_is_over_just_the_pixels_of_an_area) {
    for (tkr_anchor anchor = 0; anchor <= TKR_ANCHOR_BOTTOM_RIGHT; anchor++) {
        const tkr_area area = {4, 2, 10, 6, anchor};
        const int left = (int[]){4, 31, 50}[anchor % 3];
        const int top = (int[]){2, 31, 56}[anchor / 3];
        for (int i = 0; i < 16; i++) {
            const int x = left + (int[]){-1, 0, 9, 10}[i % 4];
            const int y = top + (int[]){-1, 0, 5, 6}[i / 4];
            const bool is_inside = i == 5 || i == 6 || i == 9 || i == 10;
            ck_assert_int_eq(has_cursor_at(area, (float)x + 0.5F, (float)y), is_inside);
            tkr_overlay_draw_rect(area, red);
            assert_pixel(x, y, is_inside ? 255 : 0, 0, 0, 255);
        }
    }

    has_cursor_at((tkr_area){0}, 22, 13);
    tkr_viewport_begin((tkr_rect){20, 10, 30, 8});
    ck_assert(tkr_overlay_has_cursor((tkr_area){2, 3, 1, 1}));
    ck_assert(glms_vec2_eqv(tkr_overlay_get_cursor(), (vec2s){{2, 3}}));
    ck_assert(glms_vec2_eqv(tkr_overlay_get_size(), (vec2s){{30, 8}}));
    tkr_overlay_draw_rect((tkr_area){2, 3, 1, 1}, red);
    tkr_viewport_end();
    assert_pixel(22, 13, 255, 0, 0, 255);
}

START_TEST(an_image_is_upright_tinted_and_shows_only_its_part) {
    const tkr_texture texture = four_colors((tkr_texture_options){0});
    tkr_overlay_draw_image((tkr_area){0, 0, 32, 32}, texture, NULL);
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_pixel(31, 0, 0, 255, 0, 255);
    assert_pixel(0, 31, 0, 0, 128, 255);
    assert_grey(31, 31, 0);

    tkr_overlay_draw_image((tkr_area){32, 0, 32, 32}, texture,
                           &(tkr_image_style){.color = {{1, 0.5F, 1, 0.5F}}, .part = {1, 0, 1, 1}});
    assert_pixel(32, 0, 0, 64, 0, 255);
    assert_pixel(63, 31, 0, 64, 0, 255);
    tkr_overlay_draw_image((tkr_area){0, 32, 32, 32},
                           four_colors((tkr_texture_options){.srgb = true}),
                           &(tkr_image_style){.mirror = true});
    assert_pixel(0, 32, 0, 255, 0, 255);
    assert_pixel(31, 63, 0, 0, 128, 255);
}

START_TEST(a_target_is_shown_upright_and_can_be_drawn_into_again) {
    const tkr_target target = tkr_target_new(&(tkr_target_desc){.width = 8, .height = 8});
    for (int frame = 0; frame < 2; frame++) {
        tkr_frame();
        tkr_target_begin(target);
        tkr_overlay_draw_rect((tkr_area){0, 0, 8, 2}, red);
        tkr_target_end();
        tkr_overlay_draw_image((tkr_area){0, 0, 8, 4}, tkr_target_get_color(target, 0),
                               &(tkr_image_style){.part = {.height = 4}});
        assert_pixel(4, 1, 255, 0, 0, 255);
        assert_grey(4, 2, 0);
    }
}

static struct picture draw_menu(void) {
    const tkr_texture textures[] = {four_colors((tkr_texture_options){0}),
                                    four_colors((tkr_texture_options){.srgb = true})};
    const tkr_text_style style = {.font = tkr_font_load(TEST_CASES "fonts/blocks.ttf"),
                                  .size = 20,
                                  .anchor = TKR_ANCHOR_CENTER};
    tkr_frame();
    tkr_text_draw(0, 0, NULL, "below");
    tkr_overlay_draw_rect((tkr_area){0, 0, 32, 32}, red);
    tkr_overlay_draw_image((tkr_area){16, 0, 32, 32}, textures[0], NULL);
    tkr_overlay_draw_text((tkr_area){0, 0, 32, 32}, &style, "A");
    tkr_text_draw(0, 40, NULL, "above");
    tkr_overlay_draw_image((tkr_area){40, 40, 8, 8}, textures[1], NULL);
    tkr_destroy(textures[1]);
    return take_picture();
}

START_TEST(all_kinds_share_a_draw_call_and_keep_their_order) {
    const struct picture singly = draw_menu();
    assert_pixel(5, 12, 255, 0, 0, 255);
    assert_grey(12, 10, 255);
    assert_grey(19, 21, 255);
    assert_pixel(47, 0, 0, 255, 0, 255);
    reopen((tkr_config){.no_raw_gl = true});
    const struct picture batched = draw_menu();
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2); // one for each texture
    ck_assert_int_eq(count_differences(&singly, &batched, 0), 0);
}

START_TEST(bad_areas_and_images_give_one_message_each) {
    const tkr_area area = {0, 0, 8, 8};
    tkr_overlay_draw_rect((tkr_area){0, 0, -1, 1}, red);
    expect_error(TKR_CODE_BAD_ARGUMENT, "areas.c", "tkr_overlay_draw_rect", "width");
    ck_assert(!tkr_overlay_has_cursor((tkr_area){NAN, 0, 1, 1}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "position");
    tkr_overlay_draw_image(area, (tkr_texture){0}, NULL);
    expect_error(TKR_CODE_EMPTY_HANDLE, "areas.c");
    tkr_overlay_draw_image(area, four_colors((tkr_texture_options){0}),
                           &(tkr_image_style){.part = {1, 0, 2, 2}});
    expect_error(TKR_CODE_BAD_ARGUMENT, "2 by 2 pixels");
    const tkr_texture_desc cube = {.kind = TKR_TEXTURE_CUBE, .width = 1, .height = 1};
    tkr_overlay_draw_image(area, tkr_texture_new(&cube), NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "2D");
    assert_grey(4, 4, 0);

    tkr_overlay_draw_image(area, tkr_texture_load("missing.png"), NULL);
    expect_error(TKR_CODE_MISSING_FILE, "missing.png");
    assert_pixel(4, 4, 255, 0, 255, 255);
}

void add_area_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "areas");
    tcase_add_test(tests, the_cursor_is_over_just_the_pixels_of_an_area);
    tcase_add_test(tests, an_image_is_upright_tinted_and_shows_only_its_part);
    tcase_add_test(tests, a_target_is_shown_upright_and_can_be_drawn_into_again);
    tcase_add_test(tests, all_kinds_share_a_draw_call_and_keep_their_order);
    tcase_add_test(tests, bad_areas_and_images_give_one_message_each);
}
