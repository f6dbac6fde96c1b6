#include "app/clock.h"

#include "base/platform/platform.h"
#include "base/state.h"

#include <tukor/app.h>

#include <math.h>

static const double fixed_rate = 60;
static const double longest_step = 0.25;

void tkr__clock_tick(bool fixed_step) {
    static double last_tick;
    const double now = tkr__platform_seconds();
    if (fixed_step || tkr__state.frame == 0) {
        tkr__state.time_step = 1 / fixed_rate;
        tkr__state.time = (double)tkr__state.frame / fixed_rate; // a sum would drift
    } else {
        tkr__state.time_step = fmin(now - last_tick, longest_step);
        tkr__state.time += tkr__state.time_step;
    }
    tkr__state.last_frame_ms = tkr__state.frame > 0 ? 1000 * (now - last_tick) : 0;
    last_tick = now;
    tkr__state.frame++;
}

double tkr_get_time(void) {
    return tkr__state.time;
}

float tkr_get_time_step(void) {
    return (float)tkr__state.time_step;
}

uint64_t tkr_get_frame_count(void) {
    return tkr__state.frame;
}
