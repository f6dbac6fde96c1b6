// A host gives Tukor a GL context and a screen: a window, a headless context, the application's
// own context, or a browser's canvas.
#ifndef TUKOR_APP_HOST_H
#define TUKOR_APP_HOST_H

#include "app/settings.h"

// Only `open` is required.
struct host {
    // Makes a context current, opens the device and fills in the screen. Reports its failure.
    bool (*open)(const struct settings *settings);
    // Follows every `open`, even one that failed.
    void (*close)(void);

    // Sees the GL state as the program left it at the end of a frame.
    void (*check_frame)(void);

    // Shows the finished frame, feeds in the input since the last one and brings the screen's size
    // up to date. False if the user wants to quit.
    bool (*next_frame)(void);

    // In pixels if the settings have an exact size, and otherwise in the units of tkr_config.
    void (*set_size)(int width, int height);
    void (*set_fullscreen)(bool fullscreen);
    void (*set_title)(const char *title);
    void (*capture_cursor)(bool captured);
    float (*pixel_ratio)(void);
};

// Gives the host for a run that has no context of its own. host/ and web/ each define this.
const struct host *tkr__choose_host(const struct settings *settings);

// ---- On a desktop

extern const struct host tkr__window_host;

// The contexts from which the headless host is made. Opening makes one current and returns its
// loader, or NULL in silence. Closing is harmless when nothing is open.
tkr_gl_loader tkr__egl_open(const struct settings *settings);
void tkr__egl_close(void);
tkr_gl_loader tkr__hidden_window_open(const struct settings *settings);
void tkr__window_close(void);

// Sends the state of GLFW's gamepads as events.
void tkr__joysticks_poll(void);
void tkr__joysticks_forget(void);

// ---- In a browser

// Starts the definition of a function that the page's scripts call.
#define FOR_THE_PAGE(declaration) \
    declaration;                  \
    EMSCRIPTEN_KEEPALIVE declaration

void tkr__page_set_fullscreen(bool fullscreen);

// Feeds the page's statistics and uniform controls until tkr_close. Starting again does nothing.
void tkr__panel_start(void);

#endif
