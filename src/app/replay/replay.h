// TUKOR_INPUT and TUKOR_RECORD. Every function does nothing unless its variable is set.
#ifndef TUKOR_APP_REPLAY_REPLAY_H
#define TUKOR_APP_REPLAY_REPLAY_H

#include "app/input/event.h"
#include "app/settings.h"

// ---- replay.c

// Reads the script, and lets it set the size and the length of the run. Reports its failure.
bool tkr__replay_load(struct settings *settings);
void tkr__replay_unload(void);

// The size that the screen must get for the next frame, or zero.
tkr_size tkr__replay_next_size(void);

// Sends the events of the next frame. The first call, from tkr_open, sends those of frame 0.
void tkr__replay_send_events(void);

// For the end of a frame.
void tkr__replay_take_screenshots(void);

// For the end of the run: tells of the pictures that it was too short for.
void tkr__replay_end(void);

// What the script last set. These are DEFAULT_TIME_STEP and 1 if it set nothing.
double tkr__replay_step(void);
float tkr__replay_pixel_ratio(void);

// Whether the script was written by TUKOR_RECORD.
bool tkr__replay_is_recording(void);

// ---- record.c

bool tkr__record_open(const struct settings *settings);
void tkr__record_close(void);

// Adds an event for the next frame.
void tkr__record(const struct event *event);

// Adds the time step of the next frame, and returns it as a replay will see it.
double tkr__record_step(double seconds);

// Adds the screen's size, and writes all that the frame will see to the file. The first call, from
// tkr_open, is for frame 0.
void tkr__record_start_frame(void);

// Marks the frame that has just ended as the last one.
void tkr__record_end(void);

#endif
