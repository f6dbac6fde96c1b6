// Directional, point and spot lights, as tkr_light supplies them. A provider of your own may set
// position and powerDensity alone.
#pragma once

#ifndef LIGHT_COUNT
#define LIGHT_COUNT 8
#endif

uniform struct {
    vec4 position; // w = 0: a direction, towards the light
    vec3 powerDensity;
    vec3 attenuation;   // constant, linear and quadratic; zero means the inverse square
    vec3 spotDirection; // zero unless it is a spot
    vec2 spotCone;      // the cosines of the outer and the inner angle
} lights[LIGHT_COUNT];

// This is a member of `lights` too. It stands apart because another shader of the program that
// declares the struct above must have exactly its members.
uniform struct {
    float inverseRange; // 0 for a light that reaches everywhere
} tkr_ranged_lights[LIGHT_COUNT];

// One past the last light that is supplied, even if it is dark; 0 if there is none.
int lightsInUse() {
    int count = 0;
    for (int i = 0; i < LIGHT_COUNT; i++)
        if (lights[i].powerDensity != vec3(0.0) || lights[i].attenuation != vec3(0.0))
            count = i + 1;
    return count;
}

// The power of light i that arrives at a point, and the direction from there to the light.
vec3 incomingLight(int i, vec3 point, out vec3 toLight) {
    vec3 offset = lights[i].position.xyz - point * lights[i].position.w;
    float range = max(length(offset), 1e-6);
    toLight = offset / range;
    if (lights[i].position.w == 0.0)
        return lights[i].powerDensity;

    float divisor = dot(lights[i].attenuation, vec3(1.0, range, range * range));
    vec3 power = lights[i].powerDensity / (divisor > 0.0 ? divisor : range * range);
    // The light fades out smoothly towards its range, by the formula of glTF.
    float share = min(range * tkr_ranged_lights[i].inverseRange, 1.0);
    power *= 1.0 - share * share * share * share;
    if (lights[i].spotDirection == vec3(0.0))
        return power;
    float cosine = dot(-toLight, normalize(lights[i].spotDirection));
    return power * smoothstep(lights[i].spotCone.x, lights[i].spotCone.y, cosine);
}
