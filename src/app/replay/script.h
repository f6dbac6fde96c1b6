// Input scripts: text with an event on each line, such as "10 key D down". doc/grading.md describes
// the format.
#ifndef TUKOR_APP_REPLAY_SCRIPT_H
#define TUKOR_APP_REPLAY_SCRIPT_H

#include "app/input/event.h"
#include "base/array.h"
#include "base/io/file.h"
#include "base/text.h"

enum {
    SCRIPT_VERSION = 1,
    MICROSECONDS_A_SECOND = 1000000,
    LONGEST_SCRIPT_STEP = 1000000, // in seconds
};

struct script_event {
    uint64_t frame; // the one that sees it, from 1; 0 is the time before the first frame
    size_t order;   // its place in the file
    struct event event;
};

struct script {
    struct file file;                  // its bytes hold the names of screenshots
    ARRAY(struct script_event) events; // by frame, and within a frame as they were written
};

// Reads `script->file`, which must be decoded text. Reports every bad line, up to a limit.
bool tkr__script_parse(struct script *script);
void tkr__script_free(struct script *script);

// Appends a line that reads back as exactly this event.
void tkr__script_write(struct text *text, uint64_t frame, const struct event *event);

// ---- The words of the format. Each list ends with NULL.

extern const char *const tkr__event_words[];          // by enum event_kind
extern const char *const tkr__button_words[];         // by tkr_button
extern const char *const tkr__gamepad_button_words[]; // by tkr_gamepad_button
extern const char *const tkr__gamepad_axis_words[];   // by tkr_gamepad_axis

// By `is_on`.
extern const char *const tkr__press_words[];
extern const char *const tkr__switch_words[];
extern const char *const tkr__plug_words[];

#endif
