#version 330 core
// The sky, and below the horizon the open sea.
#include "water.glsl"

uniform struct { sampler2D grain; } material;
uniform struct { float time; } scene;

in vec3 rayDir;
out vec4 fragmentColor;

void main() {
    vec3 direction = normalize(rayDir);
    float disc = clamp((dot(direction, toSun()) - 0.9996) * 8000.0, 0.0, 1.0);
    vec3 sky = skyColor(direction) + 12.0 * disc * lights[0].powerDensity;

    vec3 surface = air.eye - direction * air.eye.y / min(direction.y, -1e-4);
    vec2 ripple = texture(material.grain, surface.xz / 90.0 + 0.004 * scene.time).xy;
    vec4 veil = haze(surface);
    vec3 sea = waterColor(direction, ripple, 28.0, 1.0) * veil.a + veil.rgb;
    fragmentColor = finish(mix(sea, sky, clamp(1.0 + direction.y * 150.0, 0.0, 1.0)));
}
