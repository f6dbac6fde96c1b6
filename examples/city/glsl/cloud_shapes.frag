#version 330 core
// Baked once: heaps of cloud with flat bases. Red is the sunlight, and green the opacity.
#include <tukor/bake.glsl>
#include <tukor/noise.glsl>

in vec2 texCoord;
out vec4 fragmentColor;

float thickness(vec2 place, int octaves) {
    vec2 offset = place - vec2(0.5, 0.3);
    float dome = 1.0 - length(offset * vec2(2.6, offset.y < 0.0 ? 6.0 : 1.95));
    float billows = fractalNoise(vec3(place * vec2(6.0, 3.0), 2.5 + 7.0 * float(bake.layer)), octaves);
    return dome + 0.95 * billows - 0.08;
}

void main() {
    float here = thickness(texCoord, 6);
    float sunward = thickness(texCoord + vec2(-0.025, 0.05), 4);
    float light = 0.42 + 1.0 * (here - sunward) + 0.9 * (texCoord.y - 0.3) - 0.3 * (texCoord.x - 0.5);
    vec2 margin = smoothstep(0.0, 0.06, min(texCoord, 1.0 - texCoord));
    fragmentColor = vec4(light, smoothstep(0.0, 0.3, here) * margin.x * margin.y, 0.0, 1.0);
}
