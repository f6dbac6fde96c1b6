// An application with a GLFW window of its own.
#include "app/window/desktop.h"

#include <tukor/extension.h>
#include <tukor/shapes.h>
#include <tukor/texture.h>

#include <GLFW/glfw3.h>

static GLFWwindow *own;

static void open_own_window(void) {
    ck_assert(glfwInit());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    own = glfwCreateWindow(120, 80, "Mine", NULL, NULL);
    ck_assert_ptr_nonnull(own);
    glfwMakeContextCurrent(own);
}

static bool attach(void) {
    return tkr_open(&(tkr_config){.gl_loader = glfwGetProcAddress});
}

static bool was_polled;

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)window;
    was_polled = width > 0 && height > 0;
}

START_TEST(a_frame_neither_swaps_nor_polls_nor_clears) {
    ck_assert(attach());
    ck_assert_ptr_null(tkr_get_glfw_window());
    ck_assert_int_eq(tkr_get_screen_size().width, 120);
    paint(0, 0, 80, 1, 0, 0);
    tkr_set_clear_color(0, 0, 1, 1);
    ck_assert(tkr_frame() && tkr_frame());
    assert_pixel(5, 5, 255, 0, 0, 255);

    glfwSetWindowSizeCallback(own, on_resize);
    glfwSetWindowSize(own, 150, 90);
    glViewport(0, 0, 150, 90);
    ck_assert(tkr_frame());
    ck_assert_int_eq(tkr_get_screen_size().height, 90);
    ck_assert(!was_polled);
    while (!was_polled)
        glfwWaitEvents();
    ck_assert_int_eq(tkr_close(), 0);
}

START_TEST(closing_leaves_the_context_clean_and_alive) {
    ck_assert(attach());
    GLuint own_buffer = 0;
    glGenBuffers(1, &own_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, own_buffer);
    ck_assert(tkr_ok(tkr_geometry_cube()));
    ck_assert(tkr_ok(tkr_texture_from_pixels(1, 1, (const uint8_t[4]){0})));
    paint(0, 0, 80, 0, 1, 0);
    ck_assert_int_eq(tkr_close(), 0);

    ck_assert_ptr_eq(glfwGetCurrentContext(), own);
    ck_assert_uint_eq(count_gl_objects(), 1);
    ck_assert(glIsBuffer(own_buffer));
    assert_no_gl_error();
    ck_assert(attach());
    assert_pixel(5, 5, 0, 255, 0, 255);
    ck_assert_int_eq(tkr_close(), 0);
}

START_TEST(a_context_that_is_not_current_is_reported) {
    glfwMakeContextCurrent(NULL);
    ck_assert(!attach());
    expect_error(TKR_CODE_NO_CONTEXT, "current");
}

START_TEST(tukors_own_window_leaves_the_applications_alone) {
    ck_assert(tkr_open(&(tkr_config){.width = 50, .height = 50}));
    ck_assert_int_eq(tkr_close(), 0);
    glfwMakeContextCurrent(own);
    ck_assert_int_eq(glfwGetError(NULL), GLFW_NO_ERROR);
    ck_assert_ptr_eq(glfwGetCurrentContext(), own);
}

void add_attached_tests(Suite *suite) {
    TCase *tests = add_case(suite, "attached");
    tcase_add_checked_fixture(tests, open_own_window, glfwTerminate);
    tcase_add_test(tests, a_frame_neither_swaps_nor_polls_nor_clears);
    tcase_add_test(tests, closing_leaves_the_context_clean_and_alive);
    tcase_add_test(tests, a_context_that_is_not_current_is_reported);
    tcase_add_test(tests, tukors_own_window_leaves_the_applications_alone);
}
