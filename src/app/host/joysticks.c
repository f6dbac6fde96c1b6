// GLFW's gamepads. It has no events for their buttons and axes, so they are polled.
#include "app/host.h"
#include "app/input/input.h"

#include <GLFW/glfw3.h>

#include <string.h>

_Static_assert(TKR_GAMEPAD_DPAD_LEFT == GLFW_GAMEPAD_BUTTON_LAST &&
                   TKR_GAMEPAD_START == GLFW_GAMEPAD_BUTTON_START &&
                   TKR_GAMEPAD_RIGHT_TRIGGER == GLFW_GAMEPAD_AXIS_LAST,
               "buttons and axes are passed on by number");

// By Tukor's number. GLFW's numbers also count joysticks that are no gamepads, such as some mice.
static struct {
    bool is_used;
    int joystick;
} gamepads[TKR_MAX_GAMEPADS];

// The number that the joystick has, or else the lowest free one, or else -1.
static int number_for(int joystick) {
    int lowest_free = -1;
    for (int i = TKR_MAX_GAMEPADS - 1; i >= 0; i--) {
        if (!gamepads[i].is_used)
            lowest_free = i;
        else if (gamepads[i].joystick == joystick)
            return i;
    }
    return lowest_free;
}

static void send_state(int gamepad, const GLFWgamepadstate *state) {
    for (int i = 0; i < GAMEPAD_BUTTON_COUNT; i++)
        DEVICE_EVENT(EVENT_GAMEPAD_BUTTON, gamepad, i, state->buttons[i] == GLFW_PRESS);
    for (int i = 0; i < GAMEPAD_AXIS_COUNT; i++) {
        const float position = glm_clamp(state->axes[i], -1, 1); // a trigger rests at -1
        const bool is_stick = tkr__axis_minimum(i) < 0;
        DEVICE_EVENT(EVENT_GAMEPAD_AXIS, gamepad, i, .x = is_stick ? position : (position + 1) / 2);
    }
}

void tkr__joysticks_poll(void) {
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        const int gamepad = number_for(joystick);
        if (gamepad < 0)
            continue;
        GLFWgamepadstate state;
        const bool is_connected = glfwGetGamepadState(joystick, &state);
        if (is_connected)
            send_state(gamepad, &state);
        else if (gamepads[gamepad].is_used)
            DEVICE_EVENT(EVENT_GAMEPAD, gamepad, .is_on = false);
        gamepads[gamepad].is_used = is_connected;
        gamepads[gamepad].joystick = joystick;
    }
}

void tkr__joysticks_forget(void) {
    memset(gamepads, 0, sizeof gamepads);
}
