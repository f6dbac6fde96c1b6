#version 330 core
// A cube map, infinitely far away. Define SRGB_OUTPUT for one that holds linear colours.
#pragma tukor column_vectors
#include "output.glsl"

in vec3 rayDir;

uniform struct { samplerCube environmentTexture; } material;

out vec4 fragmentColor;

void main() {
    vec3 sky = texture(material.environmentTexture, rayDir).rgb;
#ifdef SRGB_OUTPUT
    sky = encodeOutput(sky);
#endif
    fragmentColor = vec4(sky, 1.0);
}
