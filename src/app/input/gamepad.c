// Gamepads. As with the keyboard, events gather in one state, and each frame sees a copy of it.
#include "app/input/gamepad.h"

#include "app/input/input.h"
#include "base/assert.h"
#include "base/message.h"

#include <math.h>
#include <string.h>

#define DEFAULT_DEAD_ZONE 0.15F

struct gamepad {
    bool is_connected;
    struct key_state buttons[GAMEPAD_BUTTON_COUNT];
    float axes[GAMEPAD_AXIS_COUNT]; // before the dead zone
};

static struct gamepad current[TKR_MAX_GAMEPADS]; // what this frame sees
static struct gamepad next[TKR_MAX_GAMEPADS];    // what the next frame will see
static float dead_zone = DEFAULT_DEAD_ZONE;

// ---- Events and frames

static bool unplug(struct gamepad *gamepad) {
    const bool was_connected = gamepad->is_connected;
    gamepad->is_connected = false;
    for (int i = 0; i < GAMEPAD_BUTTON_COUNT; i++)
        tkr__key_state_set(&gamepad->buttons[i], false);
    memset(gamepad->axes, 0, sizeof gamepad->axes);
    return was_connected;
}

bool tkr__gamepad_apply(const struct event *event) {
    ASSERT(event->gamepad >= 0 && event->gamepad < TKR_MAX_GAMEPADS);
    struct gamepad *gamepad = &next[event->gamepad];
    if (event->kind == EVENT_GAMEPAD && !event->is_on)
        return unplug(gamepad);
    bool has_changed = !gamepad->is_connected;
    gamepad->is_connected = true;
    if (event->kind == EVENT_GAMEPAD_BUTTON)
        has_changed |= tkr__key_state_set(&gamepad->buttons[event->code], event->is_on);
    if (event->kind == EVENT_GAMEPAD_AXIS) {
        has_changed |= gamepad->axes[event->code] != event->x;
        gamepad->axes[event->code] = event->x;
    }
    return has_changed;
}

void tkr__gamepads_start_frame(void) {
    memcpy(current, next, sizeof current);
    for (int i = 0; i < TKR_MAX_GAMEPADS; i++)
        tkr__key_states_advance(next[i].buttons, GAMEPAD_BUTTON_COUNT);
}

void tkr__gamepads_reset(void) {
    memset(current, 0, sizeof current);
    memset(next, 0, sizeof next);
    dead_zone = DEFAULT_DEAD_ZONE;
}

// ---- Queries

bool tkr__require_gamepad(int gamepad) {
    return REQUIRE(gamepad >= 0 && gamepad < TKR_MAX_GAMEPADS,
                   "%d is no gamepad; give a number from 0 to %d", gamepad, TKR_MAX_GAMEPADS - 1);
}

bool tkr__require_gamepad_button(int gamepad, int button) {
    return tkr__require_gamepad(gamepad) &&
           REQUIRE(button >= 0 && button < GAMEPAD_BUTTON_COUNT,
                   "%d is no gamepad button; give a value such as TKR_GAMEPAD_A", button);
}

bool tkr__require_gamepad_axis(int gamepad, int axis) {
    return tkr__require_gamepad(gamepad) &&
           REQUIRE(axis >= 0 && axis < GAMEPAD_AXIS_COUNT,
                   "%d is no gamepad axis; give a value such as TKR_GAMEPAD_LEFT_X", axis);
}

bool tkr_gamepad_is_connected_(tkr_site site, int gamepad) {
    return ENTER_QUERY(site) && tkr__require_gamepad(gamepad) && current[gamepad].is_connected;
}

bool tkr_gamepad_held_(tkr_site site, int gamepad, tkr_gamepad_button button) {
    return ENTER_QUERY(site) && tkr__require_gamepad_button(gamepad, (int)button) &&
           current[gamepad].buttons[button].held;
}

bool tkr_gamepad_pressed_(tkr_site site, int gamepad, tkr_gamepad_button button) {
    return ENTER_QUERY(site) && tkr__require_gamepad_button(gamepad, (int)button) &&
           current[gamepad].buttons[button].pressed;
}

bool tkr_gamepad_released_(tkr_site site, int gamepad, tkr_gamepad_button button) {
    return ENTER_QUERY(site) && tkr__require_gamepad_button(gamepad, (int)button) &&
           current[gamepad].buttons[button].released;
}

// A stick's dead zone is round. One for each axis would pull slow diagonals to the nearest axis.
float tkr_gamepad_get_axis_(tkr_site site, int gamepad, tkr_gamepad_axis axis) {
    if (!ENTER_QUERY(site) || !tkr__require_gamepad_axis(gamepad, (int)axis))
        return 0;
    const float *axes = current[gamepad].axes;
    const float partner = axis < TKR_GAMEPAD_LEFT_TRIGGER ? axes[(unsigned)axis ^ 1U] : 0;
    const float length = hypotf(axes[axis], partner);
    if (length <= dead_zone)
        return 0;
    return axes[axis] / length * (fminf(length, 1) - dead_zone) / (1 - dead_zone);
}

void tkr_set_gamepad_dead_zone_(tkr_site site, float radius) {
    if (ENTER(site) && REQUIRE(radius >= 0 && radius < 1,
                               "the dead zone is %g; give at least 0 and less than 1", radius))
        dead_zone = radius;
}
