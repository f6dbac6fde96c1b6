#version 330 core
// Halves a level. Four lookups between texels weigh 4 x 4 of them by 1, 3, 3, 1.

uniform struct { sampler2D level; } blur;

in vec2 texCoord;
out vec4 fragmentColor;

vec3 tap(float x, float y) {
    return texture(blur.level, texCoord + 0.75 * vec2(x, y) / vec2(textureSize(blur.level, 0))).rgb;
}

void main() {
    vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    fragmentColor = vec4(sum / 4.0, 1.0);
}
