#version 330 core
// Lights a tree's impostor as the rest of the city is lit.
#include <tukor/impostor.glsl>
#include "air.glsl"

out vec4 fragmentColor;

void main() {
    ImpostorSurface tree = impostorSurface();
    float unshadowed = shadowLight(tree.shadowPosition, tree.normal);
    vec3 light = skyLight(tree.normal) + sunLight(tree.normal) * unshadowed;
    fragmentColor = throughAir(tree.color * light, tree.position);
}
