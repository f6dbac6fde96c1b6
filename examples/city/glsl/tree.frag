#version 330 core
// Lights the stock foliage as the rest of the city is lit.
#include "shade.glsl"

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 plantColor;
out vec4 fragmentColor;

void main() {
    // Each small cell of the crown leans its own way, as a bunch of leaves does.
    vec3 cell = floor(worldPosition * 3.0 + worldNormal.yzx * 4.0);
    vec3 jitter = fract(mod(cell, 61.0) * mod(cell.yzx + cell.zxy, 53.0) * 0.618) - 0.5;
    float nearness = 1.0 / (1.0 + 6.0 * length(fwidth(worldPosition)));
    vec3 normal = normalize(worldNormal + jitter * nearness);
    vec3 light = skyLight(normal) + sunLight(normal) * shadowLight(worldPosition, normal);
    fragmentColor = throughAir(plantColor * light * (1.0 + 0.6 * jitter.x * nearness), worldPosition);
}
