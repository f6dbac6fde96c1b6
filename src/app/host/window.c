// A GLFW window.
#include "app/host.h"
#include "app/input/input.h"
#include "app/input/keys.h"
#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/message.h"
#include "gpu/device/gl_state.h"
#include "gpu/device/screen.h"

#include <tukor/extension.h>
#include <tukor/input.h>

#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(TKR_KEY_END == GLFW_KEY_END && TKR_KEY_KP_EQUAL == GLFW_KEY_KP_EQUAL &&
                   TKR_KEY_MENU == GLFW_KEY_LAST && TKR_BUTTON_MIDDLE == GLFW_MOUSE_BUTTON_MIDDLE,
               "keys and buttons are passed on by number");

enum {
    MAX_WINDOW_SIDE = 16384,
    REASON_CAPACITY = 256,
};

static struct {
    GLFWwindow *window;
    double pixels_per_unit[2]; // GLFW counts in pixels, except on macOS and Wayland
    bool is_ours;              // else the application started it, and may have windows of its own
    bool is_offscreen;   // the screen is a framebuffer of its own, which is copied to the window
    tkr_size exact_size; // the screen takes it when the next frame starts; zero if it is free
    struct {
        int x, y, width, height;
    } windowed;                   // where the window returns from full screen
    char reason[REASON_CAPACITY]; // why the first attempt to make a window failed
} glfw;

// ---- Input

// GLFW does not tell when the layout changes, so this runs whenever the user may have changed it.
static void read_labels(void) {
    for (int key = TKR_KEY_APOSTROPHE; key <= TKR_KEY_GRAVE_ACCENT; key++) {
        const char *name = tkr__key_name(key) ? glfwGetKeyName(key, 0) : NULL;
        uint32_t character = 0;
        if (name && tkr__utf8_decode(name, strlen(name), &character))
            DEVICE_EVENT(EVENT_LABEL, .code = key, .character = character);
    }
}

static void on_focus(GLFWwindow *source, int is_focused) {
    (void)source;
    if (is_focused)
        read_labels();
}

static void on_character(GLFWwindow *source, unsigned character) {
    (void)source;
    DEVICE_EVENT(EVENT_TEXT, .character = character);
}

static void on_key(GLFWwindow *source, int key, int scancode, int action, int modifiers) {
    (void)source;
    (void)scancode;
    (void)modifiers;
    tkr__input_key(key, action != GLFW_RELEASE);
    if (action == GLFW_RELEASE)
        read_labels();
}

static void on_button(GLFWwindow *source, int button, int action, int modifiers) {
    (void)source;
    (void)modifiers;
    tkr__input_button(button, action != GLFW_RELEASE);
}

static void on_cursor(GLFWwindow *source, double x, double y) {
    (void)source;
    tkr__input_cursor((float)(x * glfw.pixels_per_unit[0]), (float)(y * glfw.pixels_per_unit[1]));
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
    glfwSetCharCallback(glfw.window, on_character);
    glfwSetWindowFocusCallback(glfw.window, on_focus);
    glfwSetMouseButtonCallback(glfw.window, on_button);
    glfwSetCursorPosCallback(glfw.window, on_cursor);
    glfwSetCursorEnterCallback(glfw.window, on_cursor_crossing);
    glfwSetScrollCallback(glfw.window, on_wheel);
    read_labels();
}

// ---- The screen

static bool resize_screen(tkr_size size) {
    if (!glfw.is_offscreen)
        tkr__screen = (struct screen){.width = size.width, .height = size.height};
    return (size.width == tkr__screen.width && size.height == tkr__screen.height) ||
           tkr__screen_use_offscreen(size.width, size.height, tkr__settings.samples);
}

// A minimised window may have no pixels at all; the screen then keeps its last size.
static bool follow_window_size(void) {
    tkr_size pixels = {0};
    tkr_size units = {0};
    glfwGetFramebufferSize(glfw.window, &pixels.width, &pixels.height);
    glfwGetWindowSize(glfw.window, &units.width, &units.height);
    const bool has_pixels =
        pixels.width > 0 && pixels.height > 0 && units.width > 0 && units.height > 0;
    if (glfw.exact_size.width)
        resize_screen(glfw.exact_size);
    else if (has_pixels)
        resize_screen(pixels);
    if (has_pixels) {
        glfw.pixels_per_unit[0] = (double)tkr__screen.width / units.width;
        glfw.pixels_per_unit[1] = (double)tkr__screen.height / units.height;
    }
    return has_pixels;
}

static void copy_screen_to_window(void) {
    tkr_size size = {0};
    glfwGetFramebufferSize(glfw.window, &size.width, &size.height);
    const struct framebuffers bound = tkr__framebuffers_save();
    const struct write_masks masks = tkr__writes_begin(NULL);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, tkr__screen_resolve());
    tkr__gl_bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, tkr__screen.width, tkr__screen.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    tkr__writes_end(&masks);
    tkr__framebuffers_restore(bound);
}

// Raw GL that returns to the screen by binding 0 draws into the window, so the copy would hide it.
static void check_frame(void) {
    if (!glfw.is_offscreen || tkr__gl_recall_integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0)
        return;
    tkr__note(TKR_CODE_UNSUPPORTED,
              "the program binds framebuffer 0, so it now draws straight into the window; a "
              "headless replay has no framebuffer 0, so bind the one that was bound before");
    const tkr_size size = tkr_get_screen_size();
    tkr__screen_close();
    glfw.is_offscreen = false;
    resize_screen(size);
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
    glfwWindowHint(GLFW_SAMPLES,
                   settings->samples > 1 && !glfw.is_offscreen ? settings->samples : 0);
    glfwWindowHint(GLFW_RESIZABLE, !settings->fixed_size && !settings->has_exact_size);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfw.window = glfwCreateWindow(settings->width, settings->height, settings->title, NULL, NULL);
    // The attempt with ES is only a fallback, and its failure would hide the cause.
    if (!glfw.window && !*glfw.reason)
        snprintf(glfw.reason, sizeof glfw.reason, "%s", glfw_error());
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
    // A window's rows run the other way from a framebuffer's, which moves pixels on edges. So a run
    // that must give the same pixels as a headless one draws as that one does.
    glfw.is_offscreen = settings->has_exact_size || settings->input_path || settings->record_path;
    if (!create_context(settings)) {
        tkr__error(TKR_CODE_NO_CONTEXT,
                   "no window with %s could be made (%s); update the graphics driver, or try "
                   "TUKOR_HEADLESS=1",
                   tkr__settings_gl_kinds(settings), glfw.reason);
        return false;
    }
    if (!tkr__device_open(glfwGetProcAddress))
        return false;
    glfwSwapInterval(settings->vsync);
    listen_for_input();
    glfwShowWindow(glfw.window);
    const tkr_size size = {settings->width, settings->height};
    glfw.exact_size = settings->has_exact_size ? size : (tkr_size){0};
    glfw.pixels_per_unit[0] = glfw.pixels_per_unit[1] = 1;
    if (!resize_screen(size))
        return false;
    follow_window_size();
    return true;
}

void tkr__window_close(void) {
    if (glfw.window)
        glfwDestroyWindow(glfw.window);
    if (glfw.is_ours)
        glfwTerminate();
    memset(&glfw, 0, sizeof glfw);
    tkr__joysticks_forget();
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
    if (glfw.is_offscreen)
        copy_screen_to_window();
    glfwSwapBuffers(glfw.window);
    glfwPollEvents();
    // A swap does not wait for the monitor while the window is minimised, so the loop would spin.
    // A run of so many frames goes on, since it must end with nobody watching.
    while (!can_be_seen() && !glfwWindowShouldClose(glfw.window) && !tkr__settings.fixed_step)
        glfwWaitEvents();
    tkr__joysticks_poll();
    DEVICE_EVENT(EVENT_FULLSCREEN, .is_on = glfwGetWindowMonitor(glfw.window) != NULL);
    return !glfwWindowShouldClose(glfw.window);
}

static float pixel_ratio(void) {
    float ratio = 0;
    glfwGetWindowContentScale(glfw.window, &ratio, NULL);
    return ratio > 0 ? ratio : 1;
}

static void set_size(int width, int height) {
    // Where GLFW counts in pixels, it scales a new window to the monitor, but not a new size.
    float scale = pixel_ratio() / (float)glfw.pixels_per_unit[0];
    if (glfw.exact_size.width) {
        glfw.exact_size = (tkr_size){width, height};
        scale = 1 / (float)glfw.pixels_per_unit[0];
    }
    glfw.windowed.width = (int)fmaxf(roundf((float)width * scale), 1);
    glfw.windowed.height = (int)fmaxf(roundf((float)height * scale), 1);
    if (!glfwGetWindowMonitor(glfw.window)) // or it would change the monitor's resolution
        glfwSetWindowSize(glfw.window, glfw.windowed.width, glfw.windowed.height);
}

// The monitor that shows the point, or else the primary one. NULL if there is none.
static GLFWmonitor *monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void enter_fullscreen(void) {
    glfwGetWindowPos(glfw.window, &glfw.windowed.x, &glfw.windowed.y);
    glfwGetWindowSize(glfw.window, &glfw.windowed.width, &glfw.windowed.height);
    GLFWmonitor *monitor = monitor_at(glfw.windowed.x + glfw.windowed.width / 2,
                                      glfw.windowed.y + glfw.windowed.height / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(glfw.window, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
}

static void set_fullscreen(bool fullscreen) {
    if (fullscreen == (glfwGetWindowMonitor(glfw.window) != NULL))
        return;
    if (fullscreen)
        enter_fullscreen();
    else
        glfwSetWindowMonitor(glfw.window, NULL, glfw.windowed.x, glfw.windowed.y,
                             glfw.windowed.width, glfw.windowed.height, GLFW_DONT_CARE);
    glfwSwapInterval(tkr__settings.vsync); // some drivers forget it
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
    .check_frame = check_frame,
    .next_frame = next_frame,
    .set_size = set_size,
    .set_fullscreen = set_fullscreen,
    .set_title = set_title,
    .capture_cursor = capture_cursor,
    .pixel_ratio = pixel_ratio,
};
