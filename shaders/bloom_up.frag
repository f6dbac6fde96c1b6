#version 330 core
// Blurs a level as it is blended into the one above. Blending by alpha keeps the total light.

uniform struct { sampler2D level; } blur;

in vec2 texCoord;
out vec4 fragmentColor;

const float WIDENING = 0.7; // the share of the glow that comes from the coarser levels

vec3 tap(float x, float y) {
    return texture(blur.level, texCoord + 0.6 * vec2(x, y) / vec2(textureSize(blur.level, 0))).rgb;
}

void main() {
    vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    fragmentColor = vec4(sum / 4.0, WIDENING);
}
