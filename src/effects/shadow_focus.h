// Where the cascades of a shadow are centred.
#ifndef TUKOR_EFFECTS_SHADOW_FOCUS_H
#define TUKOR_EFFECTS_SHADOW_FOCUS_H

#include "effects/common.h"

// The camera's position in the world. But an orthographic camera shows the same picture from any
// distance, so if what it sees of the drawable is further away than `nearby`, the result is the
// point at that depth in the middle of its view.
vec3s tkr__shadow_focus(tkr_site site, tkr_camera camera, tkr_provider drawable, float nearby);

#endif
