// Keeping a frame's statistics, and the switches whose worth they show.
#ifndef TUKOR_RENDER_STATS_H
#define TUKOR_RENDER_STATS_H

#include "gpu/draw/pass.h"

// At the start of a draw: zeroes the statistics if the frame is new, and starts the stopwatch.
// Reading the clock costs as much as a small draw, so of many such draws only a sample is timed.
void tkr__stats_start_draw(bool is_small);

// Adds the time since the start or the last lap to a phase.
void tkr__stats_lap(double *milliseconds);

void tkr__stats_not_instanced(size_t count, const char *reason);

bool tkr__optimizes(tkr_optimization which);

#endif
