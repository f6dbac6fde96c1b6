// TUKOR_SCREENSHOT. Nobody knows which frame is the last until it has gone from the screen, so
// each is kept until the next. These do nothing unless a screenshot was asked for.
#ifndef TUKOR_APP_SCREENSHOT_H
#define TUKOR_APP_SCREENSHOT_H

#include <stdbool.h>

// Reads the screen, and keeps nothing.
bool tkr__screenshot_rehearse(void);

// Keeps the picture that is on the screen.
void tkr__screenshot_keep(void);

// The same for a frame that was left unfinished. If it holds nothing but `background`, the program
// left its loop before drawing, and the frame before stays.
void tkr__screenshot_keep_if_drawn(const float background[4]);

// Writes the picture that was kept, and lets it go.
void tkr__screenshot_save(void);

#endif
