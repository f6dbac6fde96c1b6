// The gamepads' part of the input.
#ifndef TUKOR_APP_INPUT_GAMEPAD_H
#define TUKOR_APP_INPUT_GAMEPAD_H

#include "app/input/event.h"

// Takes one of the three kinds of gamepad event. Returns whether it changed anything.
bool tkr__gamepad_apply(const struct event *event);

void tkr__gamepads_start_frame(void);
void tkr__gamepads_reset(void);

// These report a number that is out of range.
bool tkr__require_gamepad(int gamepad);
bool tkr__require_gamepad_button(int gamepad, int button);
bool tkr__require_gamepad_axis(int gamepad, int axis);

#endif
