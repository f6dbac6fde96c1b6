// Shadows, unless the city is made without them.
#pragma once
#include "air.glsl"

#ifdef NO_SHADOWS
float shadowLight(vec3 position, vec3 normal) {
    return 1.0;
}
#else
#include <tukor/shadow.glsl>
#endif
