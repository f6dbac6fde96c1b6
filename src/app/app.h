// The parts of a frame, which app.c runs from tkr_open, tkr_frame and tkr_close.
#ifndef TUKOR_APP_APP_H
#define TUKOR_APP_APP_H

#include <stdbool.h>

// ---- clock.c

// The time step of the first frame, and of every frame of a run that must repeat exactly.
#define DEFAULT_TIME_STEP (1 / 60.0)

void tkr__clock_reset(void);

// Starts a frame that comes `seconds` of real time after the one before.
void tkr__clock_advance(double seconds);

// ---- extension.c

// These run the callbacks of every extension that has been started.
void tkr__extensions_start_frame(void);
void tkr__extensions_end_frame(void);
void tkr__extensions_close(void);

// Frees their states. Every handle must have been destroyed.
void tkr__extensions_free(void);

// Whether one of the callbacks has control.
bool tkr__extension_is_running(void);

// ---- reload.c

// For the start of each frame. `now` is in seconds, on a clock that never goes back.
void tkr__reload_poll(double now);

// ---- screenshot.c

// Saves the screen now, in the folder of TUKOR_SCREENSHOT or else in the working folder.
void tkr__screenshot_take(const char *name);

// The rest do nothing unless TUKOR_SCREENSHOT is set.

// Keeps the picture that is on the screen.
void tkr__screenshot_keep(void);

// The same for a frame that was left unfinished. If it holds nothing but `background`, the program
// left its loop before drawing, and the frame before stays.
void tkr__screenshot_keep_if_drawn(const float background[4]);

// Writes the picture that was kept, and frees it.
void tkr__screenshot_save(void);

#endif
