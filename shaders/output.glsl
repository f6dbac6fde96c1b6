// Encodes linear light as sRGB exactly once: here, unless a tone mapping pass will do it later.
#pragma once
#include <tukor/srgb.glsl>

// A tkr_post supplies it. It is an array so that other draws need not.
uniform struct { bool isLinear; } outputs[1];

vec3 encodeOutput(vec3 light) {
#ifdef LINEAR_OUTPUT
    return light;
#else
    return outputs[0].isLinear ? light : linearToSrgb(light);
#endif
}
