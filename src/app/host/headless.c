// An offscreen framebuffer, in a context that needs no display if the system has such a thing.
#include "app/host.h"
#include "base/message.h"
#include "gpu/device/screen.h"

static tkr_size wanted_size; // the screen takes it when the next frame starts

#ifdef TUKOR_HAS_EGL
static const char remedy[] = "install a driver (on Debian or Ubuntu: sudo apt install "
                             "libegl-mesa0 libgl1-mesa-dri)";
#else
static const char remedy[] = "this build has no EGL, so it needs a display even when headless; "
                             "use xvfb-run, or build Tukor with -Degl=enabled";
#endif

static tkr_gl_loader open_context(const struct settings *settings) {
#ifdef TUKOR_HAS_EGL
    const tkr_gl_loader loader = tkr__egl_open(settings);
    if (loader)
        return loader;
#endif
    return tkr__hidden_window_open(settings);
}

static bool open_headless(const struct settings *settings) {
    const tkr_gl_loader loader = open_context(settings);
    if (!loader) {
        tkr__error(TKR_CODE_NO_CONTEXT, "no headless context with %s could be made; %s",
                   tkr__settings_gl_kinds(settings), remedy);
        return false;
    }
    wanted_size = (tkr_size){settings->width, settings->height};
    return tkr__device_open(loader) &&
           tkr__screen_use_offscreen(settings->width, settings->height, settings->samples);
}

static void close_headless(void) {
#ifdef TUKOR_HAS_EGL
    tkr__egl_close();
#endif
    tkr__window_close();
}

static bool next_frame(void) {
    glFlush(); // as a swap would, so that work does not pile up
    if (wanted_size.width != tkr__screen.width || wanted_size.height != tkr__screen.height) {
        tkr__screen_use_offscreen(wanted_size.width, wanted_size.height, tkr__settings.samples);
        wanted_size = tkr_get_screen_size();
    }
    return true;
}

static void set_size(int width, int height) {
    wanted_size = (tkr_size){width, height};
}

const struct host *tkr__choose_host(const struct settings *settings) {
    static const struct host headless_host = {
        .open = open_headless,
        .close = close_headless,
        .next_frame = next_frame,
        .set_size = set_size,
    };
    return settings->headless ? &headless_host : &tkr__window_host;
}
