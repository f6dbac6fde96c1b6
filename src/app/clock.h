// The time that a program sees, in base/state.h.
#ifndef TUKOR_APP_CLOCK_H
#define TUKOR_APP_CLOCK_H

#include <stdbool.h>

// Counts a new frame and moves the time on: by 1/60 s if `fixed_step`, else by the real time.
void tkr__clock_tick(bool fixed_step);

#endif
