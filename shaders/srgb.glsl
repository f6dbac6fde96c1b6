// Between amounts of light, which add up, and the sRGB numbers of monitors and image files.
#pragma once

vec3 linearToSrgb(vec3 linear) {
    vec3 curve = 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curve, greaterThan(linear, vec3(0.0031308)));
}

vec3 srgbToLinear(vec3 srgb) {
    vec3 curve = pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(srgb / 12.92, curve, greaterThan(srgb, vec3(0.04045)));
}
