#version 330 core
// Baked once: three kinds of noise that tile, for ripples and for the ground.
#include <tukor/noise.glsl>

in vec2 texCoord;
out vec4 fragmentColor;

void main() {
    vec4 grain = vec4(1.0);
    for (int i = 0; i < 3; i++) {
        vec3 point = vec3(texCoord * 8.0, 0.5 + 3.0 * float(i));
        grain[i] = 0.5 + fractalNoise(point, 4, vec3(8.0, 8.0, 0.0));
    }
    fragmentColor = grain;
}
