// What the controllers share.
#ifndef TUKOR_APP_CONTROLLERS_CONTROLLER_H
#define TUKOR_APP_CONTROLLERS_CONTROLLER_H

#include "base/message.h"
#include "world/camera.h"

#include <tukor/controllers.h>
#include <tukor/target.h>
#include <tukor/transform.h>

static inline float or_default(float value, float fallback) {
    return value != 0 ? value : fallback;
}

static inline bool is_valid_button(tkr_button button) {
    return REQUIRE((unsigned)button <= TKR_BUTTON_FORWARD, "%d is no tkr_button", (int)button);
}

// Measured so, a drag does the same in a window of any size, on any monitor.
static inline vec2s in_viewport_heights(tkr_site site, vec2s pixels) {
    const int height = tkr_get_viewport_(site).height;
    return glms_vec2_divs(pixels, height > 0 ? (float)height : 1);
}

static inline float clamp_pitch(float pitch) {
    return glm_clamp(pitch, -GLM_PI_2f, GLM_PI_2f);
}

#endif
