// Opening, frames, the clock and closing.
#include "app/cases.h"

#include "base/memory.h"
#include "gpu/device/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

START_TEST(opens_on_a_cleared_screen) {
    ck_assert(tkr_is_open());
    ck_assert_uint_eq(tkr_get_frame_count(), 0);
    ck_assert_float_eq(tkr_get_pixel_ratio(), 1);
    assert_pixel(0, 0, 0, 0, 0, 255);
    tkr_set_clear_color(1, 0.5f, 0, 1);
    assert_pixel(63, 63, 255, 128, 0, 255);
}

START_TEST(describes_the_device) {
    const bool is_es = strstr((const char *)glGetString(GL_VERSION), "OpenGL ES") != NULL;
    ck_assert_int_eq(tkr_gl_is_es(), is_es);
    ck_assert_int_ge(tkr__device.max_texture_size, 2048);
    ck_assert_int_ge(tkr__device.max_texture_units, 32);
    ck_assert_int_ge(tkr__device.max_vertex_attributes, 16);
    ck_assert_int_ge(tkr__device.max_color_attachments, 4);
    ck_assert(glDrawArraysInstanced && glVertexAttribDivisor);
    ck_assert_str_eq(tkr_get_version(), TUKOR_VERSION);
}

START_TEST(a_new_clear_colour_waits_for_the_next_frame) {
    ck_assert(tkr_frame());
    tkr_set_clear_color(0, 0, 1, 1);
    assert_pixel(5, 5, 0, 0, 0, 255);
    tkr_set_clear_color(NAN, 0, 0, 1);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_set_clear_color");
    ck_assert(tkr_frame());
    assert_pixel(5, 5, 0, 0, 255, 255);
    ck_assert_float_eq(tkr_get_clear_color().z, 1);
    tkr_close();
    ck_assert(tkr_get_clear_color().z == 0 && tkr_get_clear_color().w == 1);
}

// A triangle over the lower left half of the screen, half way to the far plane.
static void draw_white_triangle(void) {
    const char *header = tkr_gl_is_es() ? "#version 300 es\n" : "#version 330 core\n";
    const char *const bodies[] = {
        "void main() { gl_Position = vec4(gl_VertexID == 1 ? 1.0 : -1.0,"
        "                                 gl_VertexID == 2 ? 0.9 : -1.0, 0.0, 1.0); }",
        "out mediump vec4 color; void main() { color = vec4(1.0); }",
    };
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *const[]){header, bodies[stage]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteProgram(program);
}

START_TEST(a_frame_clears_whatever_state_raw_gl_left) {
    paint(0, 0, SCREEN_SIZE, 1, 0, 0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 7);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glStencilMask(0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glEnable(GL_RASTERIZER_DISCARD);
    glViewport(0, 0, 2, 2);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    ck_assert(tkr_frame());
    assert_pixel(10, 50, 0, 0, 0, 255);
    ck_assert(glIsEnabled(GL_SCISSOR_TEST) && !tkr__gl_integer(GL_DEPTH_WRITEMASK));

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    draw_white_triangle();
    assert_pixel(10, 50, 255, 255, 255, 255);
}

static int count_grey_pixels(void) {
    int count = 0;
    for (int x = 0; x < SCREEN_SIZE; x++)
        count += screen_pixel(x, x + 1 < SCREEN_SIZE ? x + 1 : x).red % 255 != 0;
    return count;
}

START_TEST(multisampling_is_off_unless_asked_for) {
    draw_white_triangle();
    ck_assert_int_eq(count_grey_pixels(), 0);
    reopen((tkr_config){.samples = _i ? 1000 : 4});
    draw_white_triangle();
    ck_assert_int_gt(count_grey_pixels(), 10);
    assert_pixel(10, 50, 255, 255, 255, 255);
}

START_TEST(headless_frames_last_a_sixtieth_and_go_on_until_quit) {
    for (int frame = 0; frame < 1000; frame++) {
        ck_assert(tkr_frame());
        ck_assert_double_eq(tkr_get_time(), frame / 60.0);
    }
    ck_assert_float_eq(tkr_get_time_step(), 1.0f / 60);
    paint(0, 0, 1, 1, 0, 0);
    tkr_quit();
    ck_assert(!tkr_frame());
    ck_assert(!tkr_frame());
    ck_assert_uint_eq(tkr_get_frame_count(), 1000);
    assert_pixel(0, 0, 255, 0, 0, 255);
}

START_TEST(frames_allocate_nothing) {
    const size_t attempts = tkr__memory_probe.attempts;
    ck_assert(tkr_frame() && tkr_frame());
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
}

START_TEST(a_headless_screen_can_be_resized) {
    const size_t objects = count_gl_objects();
    tkr_set_window_size(100, 20);
    ck_assert_int_eq(tkr_get_screen_size().width, SCREEN_SIZE);
    ck_assert(tkr_frame());
    ck_assert_int_eq(tkr_get_screen_size().height, 20);
    assert_pixel(99, 19, 0, 0, 0, 255);
    ck_assert_uint_eq(count_gl_objects(), objects);

    tkr_set_window_size(0, 20);
    expect_error(TKR_CODE_BAD_ARGUMENT, "0 by 20");
    tkr_set_window_size(1000000, 20);
    expect_error(TKR_CODE_LIMIT, "1000000 by 20");
    tkr_set_window_title(NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "title");
    ck_assert(tkr_frame());
    ck_assert_int_eq(tkr_get_screen_size().width, 100);
}

START_TEST(opening_again_starts_afresh) {
    for (int round = 0; round < 5; round++) {
        ck_assert(tkr_frame() && tkr_frame());
        tkr_set_clear_color(1, 1, 1, 1);
        tkr_quit();
        reopen((tkr_config){0});
        ck_assert_double_eq(tkr_get_time(), 0);
        assert_pixel(0, 0, 0, 0, 0, 255);
    }
}

START_TEST(opening_twice_keeps_the_first) {
    ck_assert(!tkr_open(&(tkr_config){.width = 5, .headless = true}));
    expect_error(TKR_CODE_WRONG_STATE, "open already");
    ck_assert(tkr_frame());
    ck_assert_int_eq(tkr_get_screen_size().width, SCREEN_SIZE);
    ck_assert_int_eq(tkr_close(), 1);
}

START_TEST(calls_after_closing_are_refused) {
    ck_assert_int_eq(tkr_close(), 0);
    ck_assert_int_eq(tkr_close(), 0);
    ck_assert_int_eq(tkr_get_screen_size().width, 0);
    ck_assert(!tkr_frame());
    expect_error(TKR_CODE_NOT_OPEN, "tkr_frame");
}

static tkr_gl_function find_nothing(const char *name) {
    (void)name;
    return NULL;
}

static const struct {
    tkr_config config;
    tkr_code code;
    const char *text;
} failures[] = {
    {{.headless = true, .width = -1}, TKR_CODE_BAD_ARGUMENT, "-1 by 0"},
    {{.headless = true, .samples = -4}, TKR_CODE_BAD_ARGUMENT, "samples"},
    {{.headless = true, .vsync = 7}, TKR_CODE_BAD_ARGUMENT, "TKR_TOGGLE_ON"},
    {{.headless = true, .height = 1000000}, TKR_CODE_LIMIT, "960 by 1000000"},
    {{.height = 1000000}, TKR_CODE_LIMIT, "960 by 1000000"},
    {{.gl_loader = find_nothing}, TKR_CODE_NO_CONTEXT, "current"},
#ifndef _WIN32 // which always has a display
    {{0}, TKR_CODE_NO_DISPLAY, "TUKOR_HEADLESS=1"},
#endif
};

START_TEST(a_failed_open_gives_one_message_and_can_be_retried) {
    tkr_close();
    unsetenv("TUKOR_HEADLESS");
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "/nonexistent", 1);
    ck_assert(!tkr_open(&failures[_i].config));
    expect_error(failures[_i].code, failures[_i].text);
    tkr_set_clear_color(1, 0, 0, 1);
    ck_assert(!tkr_frame());
    ck_assert_uint_eq(message_count(), 0);
    ck_assert_int_eq(tkr_close(), 1);

    reopen((tkr_config){0});
    ck_assert(tkr_frame());
    ck_assert_int_eq(tkr_close(), 0);
}

START_TEST(the_fixture_counts_gl_objects) {
    const size_t before = count_gl_objects();
    GLuint buffers[1000];
    glGenBuffers(1000, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[999]);
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    ck_assert_uint_eq(count_gl_objects(), before + 2);
    glDeleteBuffers(1000, buffers);
    glDeleteShader(shader);
    ck_assert_uint_eq(count_gl_objects(), before);

    paint(1, 0, 1, 0, 1, 0);
    save_screen("seen.png");
    assert_png_pixel("seen.png", 1, 0, (struct pixel){0, 255, 0, 255});
}

void add_lifecycle_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lifecycle");
    tcase_add_test(tests, opens_on_a_cleared_screen);
    tcase_add_test(tests, describes_the_device);
    tcase_add_test(tests, a_new_clear_colour_waits_for_the_next_frame);
    tcase_add_test(tests, a_frame_clears_whatever_state_raw_gl_left);
    tcase_add_loop_test(tests, multisampling_is_off_unless_asked_for, 0, 2);
    tcase_add_test(tests, headless_frames_last_a_sixtieth_and_go_on_until_quit);
    tcase_add_test(tests, frames_allocate_nothing);
    tcase_add_test(tests, a_headless_screen_can_be_resized);
    tcase_add_test(tests, opening_again_starts_afresh);
    tcase_add_test(tests, opening_twice_keeps_the_first);
    tcase_add_test(tests, calls_after_closing_are_refused);
    tcase_add_loop_test(tests, a_failed_open_gives_one_message_and_can_be_retried, 0,
                        sizeof failures / sizeof *failures);
    tcase_add_test(tests, the_fixture_counts_gl_objects);
}
