// The sea and the river.
#pragma once
#include "air.glsl"

// `ripple` is a sample of the grain, and `depth` is in metres.
vec3 waterColor(vec3 direction, vec2 ripple, float depth, float unshadowed) {
    vec3 normal = normalize(vec3(ripple.x - 0.5, 7.0, ripple.y - 0.5));
    vec3 mirrored = reflect(direction, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - abs(dot(direction, normal));
    float fresnel = 0.03 + 0.8 * grazing * grazing * grazing * grazing * grazing;
    vec3 body = mix(vec3(0.004, 0.035, 0.075), vec3(0.025, 0.14, 0.13), 1.0 / (1.0 + 0.07 * depth * depth));
    float glint = clamp(dot(mirrored, toSun()) * 90.0 - 89.0, 0.0, 1.0);
    return mix(body * (0.6 + 0.6 * unshadowed), skyColor(mirrored), fresnel) +
           lights[0].powerDensity * glint * glint * unshadowed;
}
