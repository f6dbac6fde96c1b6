#version 330 core
// Lights an impostor as a matt surface.
#include <tukor/diffuse.glsl>
#include <tukor/impostor.glsl>

out vec4 fragmentColor;

void main() {
    ImpostorSurface surface = impostorSurface();
    float unshadowed = shadowLight(surface.shadowPosition, surface.normal);
    vec3 light = diffuseLight(surface.position, surface.normal, unshadowed);
    fragmentColor = vec4(surface.color * light, 1.0);
}
