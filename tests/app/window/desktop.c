// Works a real window from outside, as a user would.
#include "app/window/desktop.h"

#include <tukor/extension.h>

#include <X11/Xatom.h>
#include <X11/Xutil.h>

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

// From <GLFW/glfw3native.h>, which would need the headers of X extensions too.
Window glfwGetX11Window(struct GLFWwindow *window);

enum {
    MAX_WORDS = 40
};

static Window other_programs_window;

static Window window_id(void) {
    return other_programs_window ? other_programs_window : glfwGetX11Window(tkr_get_glfw_window());
}

void xdotool(const char *words) {
    char id[32];
    char line[512];
    snprintf(id, sizeof id, "%lu", window_id());
    snprintf(line, sizeof line, "xdotool %s", words);
    char *arguments[MAX_WORDS + 1] = {NULL};
    size_t count = 0;
    for (char *word = strtok(line, " "); word && count < MAX_WORDS; word = strtok(NULL, " "))
        arguments[count++] = strcmp(word, "WINDOW") == 0 ? id : word;

    pid_t child = 0;
    int status = -1;
    ck_assert_int_eq(posix_spawnp(&child, "xdotool", NULL, NULL, arguments, environ), 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

void pause_milliseconds(long count) {
    nanosleep(&(struct timespec){.tv_nsec = count * 1000000}, NULL);
}

// Each action has a connection of its own, as another program would. Closing it flushes it.
static Display *connect_to_server(void) {
    Display *display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(display);
    return display;
}

bool watch_other_program(void) {
    Display *display = connect_to_server();
    Window unused = None;
    Window *windows = NULL;
    unsigned count = 0;
    // Holds the other program still, since it may destroy a window between our two questions.
    XGrabServer(display);
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &windows, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        XGetWindowAttributes(display, windows[i], &attributes);
        if (attributes.map_state == IsViewable)
            other_programs_window = windows[i];
    }
    XFree(windows);
    XCloseDisplay(display);
    return other_programs_window != None;
}

void set_desktop_dpi(int dpi) {
    char resources[64];
    const int length = snprintf(resources, sizeof resources, "Xft.dpi: %d\n", dpi);
    Display *display = connect_to_server();
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (unsigned char *)resources, length);
    XCloseDisplay(display);
}

void set_minimised(bool minimised) {
    Display *display = connect_to_server();
    const Atom name = XInternAtom(display, "WM_STATE", False);
    const long state[] = {minimised ? IconicState : NormalState, None};
    XChangeProperty(display, window_id(), name, name, 32, PropModeReplace,
                    (const unsigned char *)state, 2);
    XCloseDisplay(display);
}

void click_close_button(void) {
    Display *display = connect_to_server();
    XEvent event = {.xclient = {
                        .type = ClientMessage,
                        .window = window_id(),
                        .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                        .format = 32,
                        .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)},
                    }};
    XSendEvent(display, window_id(), False, NoEventMask, &event);
    XCloseDisplay(display);
}

bool window_title_is(const char *title) {
    Display *display = connect_to_server();
    XTextProperty name = {0};
    XGetTextProperty(display, window_id(), &name, XInternAtom(display, "_NET_WM_NAME", False));
    const bool matches = name.value && strcmp((const char *)name.value, title) == 0;
    XFree(name.value);
    XCloseDisplay(display);
    return matches;
}

unsigned long shown_color(int x, int y) {
    Display *display = connect_to_server();
    XImage *image = XGetImage(display, window_id(), x, y, 1, 1, AllPlanes, ZPixmap);
    const unsigned long color = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    XCloseDisplay(display);
    return color;
}
