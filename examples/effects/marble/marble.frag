#version 330 core
// Stripes, pushed out of line by noise.
#include <tukor/noise.glsl>

uniform struct { vec3 veinColor; } material;

in vec2 texCoord;
out vec4 fragmentColor;

void main() {
    float cells = 4.0; // across the texture, and so the period with which it tiles
    float push = fractalNoise(vec3(texCoord * cells, 0.5), 6, vec3(cells, cells, 0.0));
    float stripe = abs(sin(6.2831853 * (texCoord.x + texCoord.y) + 9.0 * push));
    fragmentColor = vec4(mix(material.veinColor, vec3(0.96, 0.95, 0.9), pow(stripe, 0.5)), 1.0);
}
