#version 330 core
// Shows the draw's tkr_environment as a sky. Use it with sky.vert.
#include <tukor/environment.glsl>
#include <tukor/output.glsl>

uniform struct { float roughness; } material; // blurs the sky

in vec3 rayDir;
out vec4 fragmentColor;

void main() {
    vec3 light = environmentSpecular(normalize(rayDir), material.roughness);
    fragmentColor = vec4(encodeOutput(light), 1.0);
}
