#include "app/host/hosts.h"

const struct host *tkr__choose_host(const struct settings *settings) {
    if (settings->gl_loader)
        return &tkr__attached_host;
    return settings->headless ? &tkr__headless_host : &tkr__window_host;
}
