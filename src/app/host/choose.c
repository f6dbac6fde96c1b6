#include "app/host/hosts.h"
#include "gpu/device/screen.h"

static bool attach(const struct settings *settings) {
    if (!tkr__device_open(settings->gl_loader))
        return false;
    tkr__screen_use_bound();
    return true;
}

// The application swaps, polls and owns the window, which leaves nothing else to do.
static const struct host attached_host = {.open = attach};

const struct host *tkr__choose_host(const struct settings *settings) {
    if (settings->gl_loader)
        return &attached_host;
    return settings->headless ? &tkr__headless_host : &tkr__window_host;
}
