// The application's own context. It swaps, polls and owns the window, which leaves little to do.
#include "app/host.h"
#include "gpu/device/screen.h"

static bool attach(const struct settings *settings) {
    if (!tkr__device_open(settings->gl_loader))
        return false;
    tkr__screen_use_bound();
    return true;
}

const struct host tkr__attached_host = {.open = attach};
