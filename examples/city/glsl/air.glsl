// Sunlight, sky and haze, for all that is in the city. Colours are linear light.
#pragma once
#define LIGHT_COUNT 1
#include <tukor/lights.glsl>

uniform struct {
    vec3 eye;
    bool isDirect; // no post-processing follows
} air;

const vec3 zenithColor = vec3(0.035, 0.13, 0.36);
const vec3 horizonColor = vec3(0.42, 0.53, 0.64);
const vec3 glowColor = vec3(1.2, 0.8, 0.42);

vec3 toSun() {
    return lights[0].position.xyz;
}

// The air glows towards the sun.
vec3 hazeColor(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, toSun());
    return mix(horizonColor, glowColor, sunward * sunward * sunward);
}

vec3 skyColor(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    return mix(zenithColor, hazeColor(direction), low * low * (0.45 + 0.55 * low * low));
}

vec3 skyLight(vec3 normal) {
    return mix(vec3(0.17, 0.13, 0.1), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

vec3 sunLight(vec3 normal) {
    return lights[0].powerDensity * max(dot(normal, toSun()), 0.0);
}

// What the air adds on the way from a point to the eye, and in alpha, what it lets through. It
// thins out with height.
vec4 haze(vec3 position) {
    vec3 offset = position - air.eye;
    float range = length(offset);
    float middle = (position.y + air.eye.y) / 1700.0;
    float clear = exp(-range / (19000.0 * (1.0 + middle * middle)));
    return vec4(hazeColor(offset / range) * vec3(0.8, 0.88, 1.0) * (1.0 - clear), clear);
}

// Without post-processing, a cheap curve stands in for its tone mapping.
vec4 finish(vec3 light) {
    vec3 squared = light * (light + 0.25);
    return vec4(air.isDirect ? sqrt(squared / (squared + 0.22)) : light, 1.0);
}

vec4 throughAir(vec3 light, vec3 position) {
    vec4 veil = haze(position);
    return finish(light * veil.a + veil.rgb);
}
