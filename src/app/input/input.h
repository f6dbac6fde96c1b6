// Where events are sent. They gather here, unseen, until the next frame starts.
#ifndef TUKOR_APP_INPUT_INPUT_H
#define TUKOR_APP_INPUT_INPUT_H

#include "app/input/event.h"

// Takes an event and records it. Keys and buttons out of range are ignored.
void tkr__input_apply(const struct event *event);

// The same, except that a replay shuts the devices out.
void tkr__input_from_device(const struct event *event);

void tkr__input_start_frame(void);
void tkr__input_share_cursor(void); // with shaders, once extensions have made their claims
void tkr__input_reset(void);

// These report a number that is no key or no button.
bool tkr__require_key(int key);
bool tkr__require_button(int button);

// ---- Short forms for hosts

#define DEVICE_EVENT(...) tkr__input_from_device(&(struct event){__VA_ARGS__})

static inline void tkr__input_key(int key, bool down) {
    DEVICE_EVENT(EVENT_KEY, .code = key, .is_on = down);
}

static inline void tkr__input_button(int button, bool down) {
    DEVICE_EVENT(EVENT_BUTTON, .code = button, .is_on = down);
}

static inline void tkr__input_cursor(float x, float y) {
    DEVICE_EVENT(EVENT_CURSOR, .x = x, .y = y);
}

static inline void tkr__input_wheel(float x, float y) {
    DEVICE_EVENT(EVENT_WHEEL, .x = x, .y = y);
}

// The next place of the cursor is a jump, not a motion.
static inline void tkr__input_forget_cursor(void) {
    DEVICE_EVENT(EVENT_JUMP);
}

void tkr__input_release_all(void);

// ---- A key, or a button of the mouse or of a gamepad

struct key_state {
    bool is_down;  // on the device
    bool held;     // as the program sees it, which is false if the press was claimed
    bool was_held; // in the frame before
    bool pressed;  // since the frame before
    bool repeated; // likewise; a press counts too
    bool released; // likewise
};

// Returns whether that changed it.
bool tkr__key_state_set(struct key_state *state, bool down);

// Forgets the changes that a frame has now seen.
void tkr__key_states_advance(struct key_state *states, int count);

#endif
