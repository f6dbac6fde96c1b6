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

    // Shows the finished frame, feeds in the input since the last one and brings the screen's size
    // up to date. False if the user wants to quit.
    bool (*next_frame)(void);

    void (*set_size)(int width, int height);
    void (*set_title)(const char *title);
    void (*capture_cursor)(bool captured);
    float (*pixel_ratio)(void);
};

extern const struct host tkr__attached_host;

// Each platform defines this.
const struct host *tkr__choose_host(const struct settings *settings);

#endif
