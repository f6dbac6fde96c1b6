// Typed text, key labels, pinches, gamepads and full screen in a browser. The other half is
// tools/web/page/devices.js.
#include "app/host.h"
#include "app/input/input.h"

#include <emscripten.h>

// clang-format off
EM_JS(void, tkr__page_request_fullscreen, (bool fullscreen), { Module["screen"].devices.setFullscreen(fullscreen); })
// clang-format on

void tkr__page_set_fullscreen(bool fullscreen) {
    tkr__page_request_fullscreen(fullscreen);
}

// ---- Calls from the page

FOR_THE_PAGE(void tkr__on_character(uint32_t character)) {
    DEVICE_EVENT(EVENT_TEXT, .character = character);
}

FOR_THE_PAGE(void tkr__on_label(int key, uint32_t character)) {
    DEVICE_EVENT(EVENT_LABEL, .code = key, .character = character);
}

FOR_THE_PAGE(void tkr__on_pinch(float factor)) {
    DEVICE_EVENT(EVENT_PINCH, .x = factor);
}

FOR_THE_PAGE(void tkr__on_fullscreen(bool fullscreen)) {
    DEVICE_EVENT(EVENT_FULLSCREEN, .is_on = fullscreen);
}

FOR_THE_PAGE(void tkr__on_gamepad_lost(int gamepad)) {
    DEVICE_EVENT(EVENT_GAMEPAD, gamepad, .is_on = false);
}

FOR_THE_PAGE(void tkr__on_gamepad_button(int gamepad, int button, bool down)) {
    DEVICE_EVENT(EVENT_GAMEPAD_BUTTON, gamepad, button, down);
}

FOR_THE_PAGE(void tkr__on_gamepad_axis(int gamepad, int axis, float position)) {
    DEVICE_EVENT(EVENT_GAMEPAD_AXIS, gamepad, axis,
                 .x = glm_clamp(position, tkr__axis_minimum(axis), 1));
}
