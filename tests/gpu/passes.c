// Beginning and ending, viewports, clearing, and reading the screen.
#include "gpu/harness.h"

#include "gpu/device/screen.h"
#include "gpu/target/target.h"

static tkr_target new_small_target(int samples) {
    return tkr_target_new(&(tkr_target_desc){.width = 8, .height = 4, .samples = samples});
}

static void assert_viewport(int x, int y, int width, int height) {
    const tkr_rect expected = {x, y, width, height};
    const tkr_rect actual = tkr_get_viewport();
    ck_assert_mem_eq(&actual, &expected, sizeof actual);
    tkr_size size;
    tkr__target_begin_draw(&size.width, &size.height);
    ck_assert(size.width == width && size.height == height);
}

START_TEST(targets_nest_and_restore_what_raw_gl_had) {
    const tkr_target outer = new_small_target(4);
    const tkr_target inner = new_small_target(0);
    const tkr_target raw = new_small_target(0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, tkr_target_get_gl_name(raw, 0));
    glViewport(4, 0, 4, 4);
    glScissor(0, 0, 6, 4);
    glEnable(GL_SCISSOR_TEST);

    tkr_target_begin(outer);
    tkr__screen_bind(); // raw GL cannot lead a draw away from a target
    paint(tkr_geometry_quad(), RED, 0);
    tkr_target_begin(inner);
    ck_assert(draw_textured(tkr_geometry_fullscreen(), tkr_target_get_color(outer, 0)));
    tkr_target_end();
    assert_viewport(0, 0, 8, 4);
    ck_assert(!draw_textured(tkr_geometry_quad(), tkr_target_get_depth(outer)));
    expect_error(TKR_CODE_FEEDBACK_LOOP, "sampler2D", "tkr_target_end");
    ck_assert(!tkr_texture_read_floats(tkr_target_get_color(outer, 0), NULL, (float[128]){0}));
    expect_error(TKR_CODE_WRONG_STATE, "tkr_target_end");
    tkr_target_end();

    ck_assert_int_eq(tkr__gl_integer(GL_READ_FRAMEBUFFER_BINDING), tkr__screen.framebuffer);
    paint(tkr_geometry_quad(), GREEN, 0);
    assert_color(sample_2d(tkr_target_get_color(inner, 0), 0.95f, 0.5f), RED);
    for (int x = 0; x < 8; x++)
        assert_color(sample_2d(tkr_target_get_color(raw, 0), (x + 0.5f) / 8, 0.5f),
                     x == 4 || x == 5 ? GREEN : VEC4(0));
    assert_color(color_at(4, 63), BLACK);
}
END_TEST

START_TEST(viewports_nest_from_the_top_left) {
    tkr_viewport_begin((tkr_rect){32, 8, 24, 16});
    tkr_clear(RED);
    tkr_viewport_begin((tkr_rect){4, 2, 8, 6});
    assert_viewport(36, 10, 8, 6);
    glViewport(0, 0, 1, 1);
    paint(tkr_geometry_quad(), GREEN, 0);
    tkr_viewport_end();
    assert_viewport(32, 8, 24, 16);
    tkr_viewport_end();
    assert_viewport(0, 0, SCREEN_SIZE, SCREEN_SIZE);

    uint8_t pixels[SCREEN_SIZE][SCREEN_SIZE][4];
    ck_assert(tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, (uint8_t *)pixels));
    int wrong = 0;
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            const bool in_outer = x >= 32 && x < 56 && y >= 8 && y < 24;
            const bool in_inner = x >= 36 && x < 44 && y >= 10 && y < 16;
            wrong += pixels[y][x][0] != 255 * (in_outer && !in_inner) ||
                     pixels[y][x][1] != 255 * in_inner;
        }
    }
    ck_assert_int_eq(wrong, 0);
    assert_pixel(36, 10, 0, 255, 0, 255);

    tkr_target_begin(new_small_target(0));
    tkr_viewport_begin((tkr_rect){-2, 1, 4, 1});
    assert_viewport(-2, 1, 4, 1);
    tkr_clear(BLUE);
    assert_color(color_at(1, 1), BLUE);
    assert_color(color_at(2, 1), VEC4(0));
    assert_color(color_at(1, 2), VEC4(0));
    tkr_viewport_end();
    tkr_target_end();
}
END_TEST

START_TEST(clears_ignore_and_keep_the_masks) {
    const tkr_target target = new_small_target(0);
    glEnable(GL_DEPTH_TEST);
    tkr_target_begin(target);
    paint(tkr_geometry_quad(), RED, 0.1f);
    block_writes();
    tkr_clear_depth();
    ck_assert(glIsEnabled(GL_SCISSOR_TEST) && !tkr__gl_integer(GL_DEPTH_WRITEMASK));
    unblock_writes();
    assert_color(color_at(7, 0), RED);
    paint(tkr_geometry_quad(), GREEN, 0.9f);
    assert_color(color_at(7, 0), GREEN);
    tkr_target_end();

    block_writes();
    tkr_target_begin(target);
    assert_color(color_at(7, 0), VEC4(0));
    tkr_target_end();
    tkr_clear(BLUE);
    assert_color(color_at(63, 0), BLUE);
}
END_TEST

START_TEST(a_failed_begin_drops_its_draws_and_still_pairs_with_its_end) {
    const tkr_target target = new_small_target(0);
    ck_assert(!tkr_target_begin((tkr_target){0}));
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_target_begin");
    tkr_viewport_begin((tkr_rect){0, 0, 64, 64});
    paint(tkr_geometry_quad(), RED, 0);
    tkr_clear(RED);
    tkr_viewport_end();
    tkr_target_end();
    ck_assert(!tkr_target_begin_with(target, &(tkr_begin_options){.layer = 1}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no layer 1");
    tkr_target_end();
    ck_assert(!tkr_viewport_begin((tkr_rect){0, 0, -1, 4}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "-1 by 4");
    tkr_viewport_end();
    assert_color(color_at(0, 63), BLACK);

    for (int i = 0; i < 40; i++)
        ck_assert(tkr_target_begin(target) == (i < 32));
    expect_error(TKR_CODE_LIMIT, "32 deep");
    for (int i = 0; i < 40; i++)
        tkr_target_end();
    expect_silence();
    assert_viewport(0, 0, SCREEN_SIZE, SCREEN_SIZE);

    tkr_target_end();
    expect_error(TKR_CODE_WRONG_STATE, "no target is begun");
    tkr_target_begin(target);
    tkr_viewport_end();
    expect_error(TKR_CODE_WRONG_STATE, "passes.c", "call tkr_target_end");
}
END_TEST

START_TEST(a_frame_and_a_close_end_what_was_left_begun) {
    const tkr_target target = new_small_target(4);
    const int line = __LINE__ + 1;
    tkr_target_begin(target);
    tkr_clear(GREEN);
    tkr_viewport_begin((tkr_rect){0, 0, 1, 1});
    tkr_frame();
    ck_assert_int_eq(expect_warning(TKR_CODE_WRONG_STATE, "tkr_target_end")->line, line);
    draw_textured(tkr_geometry_quad(), tkr_target_get_color(target, 0));
    assert_pixel(60, 60, 0, 255, 0, 255);

    delete_shaders();
    tkr_target_begin(target);
    reopen((tkr_config){0});
    expect_warning(TKR_CODE_WRONG_STATE, "tkr_target_end");
    assert_viewport(0, 0, SCREEN_SIZE, SCREEN_SIZE);
}
END_TEST

static void check_reading_the_screen(void) {
    draw_textured(tkr_geometry_quad(),
                  tkr_texture_new(&(tkr_texture_desc){.width = 2,
                                                      .height = 2,
                                                      .pixels = corner_pixels,
                                                      .options.filter = TKR_FILTER_NEAREST}));
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, tkr_target_get_gl_name(new_small_target(0), 0));
    const GLint bound = tkr__gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    spoil_transfers();
    block_writes();

    uint8_t pixels[16];
    ck_assert(tkr_read_pixels(31, 31, 2, 2, pixels));
    ck_assert_mem_eq(pixels, corner_pixels, sizeof pixels);
    ck_assert_int_eq(tkr__gl_integer(GL_READ_FRAMEBUFFER_BINDING), bound);
    ck_assert_int_eq(tkr__gl_integer(GL_PACK_ROW_LENGTH), 7);
}

START_TEST(the_screen_is_read_whatever_is_bound) {
    check_reading_the_screen();
    static const tkr_rect outside[] = {
        {-1, 0, 1, 1}, {0, 64, 1, 1}, {1, 0, INT32_MAX, 1}, {0, 0, 1, -1}, {INT32_MAX, 0, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        const tkr_rect r = outside[i];
        ck_assert(!tkr_read_pixels(r.x, r.y, r.width, r.height, (uint8_t[4]){0}));
        expect_error(TKR_CODE_BAD_ARGUMENT, "screen, which is 64 by 64");
    }
    ck_assert(!tkr_read_pixels(0, 0, 1, 1, NULL));
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

START_TEST(a_multisampled_screen_is_read) {
    reopen((tkr_config){.samples = 4});
    check_reading_the_screen();
}
END_TEST

START_TEST(an_applications_multisampled_float_framebuffer_is_read) {
    const tkr_target own =
        tkr_target_new(&(tkr_target_desc){.colors = {TKR_FORMAT_RGBA16F}, .samples = 4});
    const struct screen headless = tkr__screen;
    tkr_frame();
    glBindFramebuffer(GL_FRAMEBUFFER, tkr_target_get_gl_name(own, 0));
    tkr__screen_use_bound(); // as tkr_frame does when attached
    tkr_clear(VEC4(3, 2, 1, 1));
    assert_color(color_at(5, 5), VEC4(3, 2, 1, 1));
    check_reading_the_screen();
    tkr__screen = headless;
}
END_TEST

void add_pass_tests(TCase *tests) {
    tcase_add_test(tests, targets_nest_and_restore_what_raw_gl_had);
    tcase_add_test(tests, viewports_nest_from_the_top_left);
    tcase_add_test(tests, clears_ignore_and_keep_the_masks);
    tcase_add_test(tests, a_failed_begin_drops_its_draws_and_still_pairs_with_its_end);
    tcase_add_test(tests, a_frame_and_a_close_end_what_was_left_begun);
    tcase_add_test(tests, the_screen_is_read_whatever_is_bound);
    tcase_add_test(tests, a_multisampled_screen_is_read);
    tcase_add_test(tests, an_applications_multisampled_float_framebuffer_is_read);
}
