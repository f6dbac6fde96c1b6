// A GLFW window.
#include "app/host.h"
#include "app/input.h"
#include "base/assert.h"
#include "base/message.h"
#include "gpu/device/screen.h"

#include <tukor/extension.h>
#include <tukor/input.h>

#include <GLFW/glfw3.h>

#include <math.h>

_Static_assert(TKR_KEY_END == GLFW_KEY_END && TKR_KEY_KP_EQUAL == GLFW_KEY_KP_EQUAL &&
                   TKR_KEY_MENU == GLFW_KEY_LAST && TKR_BUTTON_MIDDLE == GLFW_MOUSE_BUTTON_MIDDLE,
               "keys and buttons are passed on by number");

enum {
    MAX_WINDOW_SIDE = 16384
};

static struct {
    GLFWwindow *window;
    double pixels_per_unit; // GLFW counts in pixels, except on macOS and Wayland
    bool is_ours;           // else the application started it, and may have windows of its own
} glfw;

// ---- Input

static void on_key(GLFWwindow *source, int key, int scancode, int action, int modifiers) {
    (void)source;
    (void)scancode;
    (void)modifiers;
    tkr__input_key(key, action != GLFW_RELEASE);
}

static void on_button(GLFWwindow *source, int button, int action, int modifiers) {
    (void)source;
    (void)modifiers;
    tkr__input_button(button, action != GLFW_RELEASE);
}

static void on_cursor(GLFWwindow *source, double x, double y) {
    (void)source;
    tkr__input_cursor((float)(x * glfw.pixels_per_unit), (float)(y * glfw.pixels_per_unit));
}

static void on_cursor_crossing(GLFWwindow *source, int entered) {
    const bool is_dragging = glfwGetMouseButton(source, GLFW_MOUSE_BUTTON_LEFT) ||
                             glfwGetMouseButton(source, GLFW_MOUSE_BUTTON_RIGHT) ||
                             glfwGetMouseButton(source, GLFW_MOUSE_BUTTON_MIDDLE);
    if (entered && !is_dragging)
        tkr__input_forget_cursor();
}

static void on_wheel(GLFWwindow *source, double x, double y) {
    (void)source;
    tkr__input_wheel((float)x, (float)y);
}

static void listen_for_input(void) {
    glfwSetKeyCallback(glfw.window, on_key);
    glfwSetMouseButtonCallback(glfw.window, on_button);
    glfwSetCursorPosCallback(glfw.window, on_cursor);
    glfwSetCursorEnterCallback(glfw.window, on_cursor_crossing);
    glfwSetScrollCallback(glfw.window, on_wheel);
}

// ---- Opening and closing

static const char *glfw_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

static bool start_glfw(void) {
    // GLFW has no call that tells whether it is running, but its timer answers only then.
    const GLFWerrorfun application_handler = glfwSetErrorCallback(NULL);
    glfw.is_ours = glfwGetTimerFrequency() == 0;
    glfwSetErrorCallback(application_handler);
    glfwGetError(NULL);
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    return glfwInit();
}

static bool create_window(const struct settings *settings, bool es) {
    ASSERT(!glfw.window);
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    if (!es) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS has no other kind
    }
    glfwWindowHint(GLFW_SAMPLES, settings->samples > 1 ? settings->samples : 0);
    glfwWindowHint(GLFW_RESIZABLE, !settings->fixed_size);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfw.window = glfwCreateWindow(settings->width, settings->height, settings->title, NULL, NULL);
    glfwDefaultWindowHints();
    return glfw.window != NULL;
}

static bool create_context(const struct settings *settings) {
    const bool created = (settings->try_desktop_gl && create_window(settings, false)) ||
                         (settings->try_es && create_window(settings, true));
    if (created)
        glfwMakeContextCurrent(glfw.window);
    return created;
}

// A minimised window may have no pixels at all; the screen then keeps its last size.
static bool follow_window_size(void) {
    int width = 0;
    int height = 0;
    int width_in_units = 0;
    glfwGetFramebufferSize(glfw.window, &width, &height);
    glfwGetWindowSize(glfw.window, &width_in_units, NULL);
    if (width <= 0 || height <= 0 || width_in_units <= 0)
        return false;
    glfw.pixels_per_unit = (double)width / width_in_units;
    tkr__screen = (struct screen){.width = width, .height = height};
    return true;
}

static bool open_window(const struct settings *settings) {
    // The window system ends a program that asks for an absurd size, before any driver is asked.
    if (settings->width > MAX_WINDOW_SIDE || settings->height > MAX_WINDOW_SIDE) {
        tkr__error(TKR_CODE_LIMIT, "a window of %d by %d is too large; the most is %d a side",
                   settings->width, settings->height, MAX_WINDOW_SIDE);
        return false;
    }
    if (!start_glfw()) {
        tkr__error(TKR_CODE_NO_DISPLAY,
                   "there is no display to open a window on (%s); to draw without one, run with "
                   "TUKOR_HEADLESS=1 TUKOR_FRAMES=1 TUKOR_SCREENSHOT=picture.png",
                   glfw_error());
        return false;
    }
    if (!create_context(settings)) {
        tkr__error(TKR_CODE_NO_CONTEXT,
                   "no window with %s could be made (%s); update the graphics driver, or try "
                   "TUKOR_HEADLESS=1",
                   tkr__settings_gl_kinds(settings), glfw_error());
        return false;
    }
    if (!tkr__device_open(glfwGetProcAddress))
        return false;
    glfwSwapInterval(settings->vsync);
    listen_for_input();
    glfwShowWindow(glfw.window);
    tkr__screen = (struct screen){.width = settings->width, .height = settings->height};
    glfw.pixels_per_unit = 1;
    follow_window_size();
    return true;
}

void tkr__window_close(void) {
    if (glfw.window)
        glfwDestroyWindow(glfw.window);
    if (glfw.is_ours)
        glfwTerminate();
    glfw.window = NULL;
    glfw.is_ours = false;
}

tkr_gl_loader tkr__hidden_window_open(const struct settings *settings) {
    struct settings smallest = *settings;
    smallest.width = 1;
    smallest.height = 1;
    smallest.samples = 0;
    return start_glfw() && create_context(&smallest) ? glfwGetProcAddress : NULL;
}

// ---- Running

static bool can_be_seen(void) {
    return follow_window_size() && !glfwGetWindowAttrib(glfw.window, GLFW_ICONIFIED);
}

static bool next_frame(void) {
    glfwSwapBuffers(glfw.window);
    glfwPollEvents();
    // A swap does not wait for the monitor while the window is minimised, so the loop would spin.
    // A run of so many frames goes on, since it must end with nobody watching.
    while (!can_be_seen() && !glfwWindowShouldClose(glfw.window) && !tkr__settings.fixed_step)
        glfwWaitEvents();
    return !glfwWindowShouldClose(glfw.window);
}

static float pixel_ratio(void) {
    float ratio = 0;
    glfwGetWindowContentScale(glfw.window, &ratio, NULL);
    return ratio > 0 ? ratio : 1;
}

static void set_size(int width, int height) {
    // Where GLFW counts in pixels, it scales a new window to the monitor, but not a new size.
    const float scale = pixel_ratio() / (float)glfw.pixels_per_unit;
    glfwSetWindowSize(glfw.window, (int)lroundf((float)width * scale),
                      (int)lroundf((float)height * scale));
}

static void set_title(const char *title) {
    glfwSetWindowTitle(glfw.window, title);
}

static void capture_cursor(bool captured) {
    const int mode = captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
    if (glfwGetInputMode(glfw.window, GLFW_CURSOR) == mode)
        return;
    glfwSetInputMode(glfw.window, GLFW_CURSOR, mode);

    // GLFW moves the cursor at this, which is not the user's motion.
    double x = 0;
    double y = 0;
    glfwGetCursorPos(glfw.window, &x, &y);
    tkr__input_forget_cursor();
    on_cursor(glfw.window, x, y);
}

struct GLFWwindow *tkr_get_glfw_window(void) {
    return tkr__settings.headless ? NULL : glfw.window;
}

const struct host tkr__window_host = {
    .open = open_window,
    .close = tkr__window_close,
    .next_frame = next_frame,
    .set_size = set_size,
    .set_title = set_title,
    .capture_cursor = capture_cursor,
    .pixel_ratio = pixel_ratio,
};
