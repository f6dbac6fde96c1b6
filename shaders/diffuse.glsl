// The light on a matt surface, as phong.frag has it: ambient, and every light but for the shadow.
#pragma once
#include <tukor/lights.glsl>
#include <tukor/shadow.glsl>

uniform struct { vec3 ambientColor; } scene;
#pragma tukor default scene.ambientColor 0.15 0.15 0.15

// `unshadowed` is the result of shadowLight.
vec3 diffuseLight(vec3 position, vec3 normal, float unshadowed) {
    int count = lightsInUse();
    vec3 sum = count > 0 ? scene.ambientColor : vec3(0.75 + 0.25 * normal.y);
    for (int i = 0; i < count; i++) {
        vec3 toLight;
        vec3 power = incomingLight(i, position, toLight);
        power *= isShadowOf(lights[i].position) ? unshadowed : 1.0;
        sum += power * max(dot(normal, toLight), 0.0);
    }
    return sum;
}

vec3 diffuseLight(vec3 position, vec3 normal) {
    return diffuseLight(position, normal, shadowLight(position, normal));
}
