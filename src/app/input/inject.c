// The calls with which a program makes events of its own.
#include "app/input/gamepad.h"
#include "app/input/input.h"
#include "app/replay/replay.h"
#include "base/io/encoding.h"
#include "base/message.h"

#include <math.h>
#include <string.h>

enum {
    UNKNOWN_KEY = -1 // GLFW's
};

// A recording holds the injected events too, and they must not count twice.
static void inject(struct event event) {
    if (!tkr__replay_is_recording())
        tkr__input_apply(&event);
}

static bool are_finite(float x, float y) {
    return REQUIRE(isfinite(x) && isfinite(y), "x or y is infinite or not a number");
}

void tkr_inject_key_(tkr_site site, tkr_key key, bool down) {
    if (ENTER(site) && (int)key != UNKNOWN_KEY && tkr__require_key((int)key))
        inject((struct event){EVENT_KEY, .code = (int)key, .is_on = down});
}

void tkr_inject_button_(tkr_site site, tkr_button button, bool down) {
    if (ENTER(site) && tkr__require_button((int)button))
        inject((struct event){EVENT_BUTTON, .code = (int)button, .is_on = down});
}

void tkr_inject_cursor_(tkr_site site, float x, float y) {
    if (ENTER(site) && are_finite(x, y))
        inject((struct event){EVENT_CURSOR, .x = x, .y = y});
}

void tkr_inject_wheel_(tkr_site site, float x, float y) {
    if (ENTER(site) && are_finite(x, y))
        inject((struct event){EVENT_WHEEL, .x = x, .y = y});
}

static bool is_utf8(const char *text, size_t size) {
    uint32_t character = 0;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = tkr__utf8_decode(text + at, size - at, &character);
        if (!REQUIRE(length > 0, "the text is not UTF-8 at byte %zu", at))
            return false;
    }
    return true;
}

void tkr_inject_text_(tkr_site site, const char *text) {
    if (!ENTER(site) || !REQUIRE(text, "the text is NULL") || !is_utf8(text, strlen(text)))
        return;
    for (const char *end = text + strlen(text); text < end;) {
        struct event event = {EVENT_TEXT};
        text += tkr__utf8_decode(text, (size_t)(end - text), &event.character);
        inject(event);
    }
}

void tkr_inject_pinch_(tkr_site site, float factor) {
    if (ENTER(site) && REQUIRE(factor > 0 && isfinite(factor),
                               "the factor is %g; give a positive number, such as 1.1", factor))
        inject((struct event){EVENT_PINCH, .x = factor});
}

void tkr_inject_gamepad_(tkr_site site, int gamepad, bool connected) {
    if (ENTER(site) && tkr__require_gamepad(gamepad))
        inject((struct event){EVENT_GAMEPAD, gamepad, .is_on = connected});
}

void tkr_inject_gamepad_button_(tkr_site site, int gamepad, tkr_gamepad_button button, bool down) {
    if (ENTER(site) && tkr__require_gamepad_button(gamepad, (int)button))
        inject((struct event){EVENT_GAMEPAD_BUTTON, gamepad, (int)button, down});
}

void tkr_inject_gamepad_axis_(tkr_site site, int gamepad, tkr_gamepad_axis axis, float position) {
    const float minimum = tkr__axis_minimum((int)axis);
    if (ENTER(site) && tkr__require_gamepad_axis(gamepad, (int)axis) &&
        REQUIRE(position >= minimum && position <= 1,
                "the position is %g; give a number from %g to 1", position, minimum))
        inject((struct event){EVENT_GAMEPAD_AXIS, gamepad, (int)axis, .x = position});
}
