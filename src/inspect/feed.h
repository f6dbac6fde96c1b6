// Hands the panels Tukor's input, and claims what they take.
#ifndef TUKOR_INSPECT_FEED_H
#define TUKOR_INSPECT_FEED_H

#include "inspect/ui.h"

// Starts and stops listening for typed text, which only a window of Tukor's own can give.
void tkr_feed_open(void);
void tkr_feed_close(void);

// Pixels to one unit of the panels. It is whole, since the font is drawn for one size.
float tkr_feed_scale(void);
vec2s tkr_feed_area(void);

// Returns the real seconds since it was last called, where there is a clock to ask.
float tkr_feed_tick(void);

// For a frame in which the panels are hidden, so that what is typed in it never reaches them.
void tkr_feed_skip(void);

// Starts a frame of the panels. Those that are not `live` get no input.
void tkr_feed_frame(float seconds, bool is_live);

#endif
