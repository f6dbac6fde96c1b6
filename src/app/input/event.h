// One piece of input, whether it comes from a device, a tkr_inject_ call or a line of a script.
#ifndef TUKOR_APP_INPUT_EVENT_H
#define TUKOR_APP_INPUT_EVENT_H

#include <tukor/input.h>

enum {
    KEY_COUNT = TKR_KEY_MENU + 1,
    BUTTON_COUNT = 8, // as many as GLFW has
    GAMEPAD_BUTTON_COUNT = TKR_GAMEPAD_DPAD_LEFT + 1,
    GAMEPAD_AXIS_COUNT = TKR_GAMEPAD_RIGHT_TRIGGER + 1,
};

// Each comment names the fields that the kind uses.
enum event_kind {
    EVENT_KEY,            // code, is_on; a key that is down already repeats
    EVENT_BUTTON,         // code, is_on
    EVENT_CURSOR,         // x, y
    EVENT_JUMP,           // none; the cursor's next position is no motion
    EVENT_WHEEL,          // x, y
    EVENT_PINCH,          // x
    EVENT_TEXT,           // character
    EVENT_LABEL,          // code, character
    EVENT_FULLSCREEN,     // is_on
    EVENT_GAMEPAD,        // gamepad, is_on
    EVENT_GAMEPAD_BUTTON, // gamepad, code, is_on
    EVENT_GAMEPAD_AXIS,   // gamepad, code, x

    // The rest steer a replay, and only a script holds them.
    EVENT_VERSION,    // code
    EVENT_RECORDED,   // none; the script holds the injected events too
    EVENT_SIZE,       // x, y
    EVENT_RATIO,      // x
    EVENT_STEP,       // microseconds
    EVENT_SCREENSHOT, // name
    EVENT_END,        // none
    EVENT_KIND_COUNT,
};

struct event {
    enum event_kind kind;
    int gamepad;           // from 0
    int code;              // which key, button or axis
    bool is_on;            // down, connected or full screen
    float x, y;            // finite
    uint32_t character;    // a Unicode code point
    uint64_t microseconds; // whole numbers, so that a script holds them exactly
    const char *name;      // of a file; the script owns it
};

static inline bool tkr__is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

// Sticks go both ways, and triggers only one.
static inline float tkr__axis_minimum(int axis) {
    return axis < TKR_GAMEPAD_LEFT_TRIGGER ? -1 : 0;
}

#endif
