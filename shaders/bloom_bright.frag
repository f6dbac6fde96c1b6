#version 330 core
// Halves the picture, keeping the light that is above the threshold.

uniform struct { float threshold; } material;
uniform struct { sampler2D level; } blur;

in vec2 texCoord;
out vec4 fragmentColor;

vec3 tap(float x, float y) {
    vec3 color = texture(blur.level, texCoord + vec2(x, y) / vec2(textureSize(blur.level, 0))).rgb;
    // One bad pixel would otherwise spread over the whole glow.
    color = any(isnan(color)) ? vec3(0.0) : clamp(color, 0.0, 1000.0);
    float brightness = max(color.r, max(color.g, color.b));
    return color * max(brightness - material.threshold, 0.0) / max(brightness, 1e-5);
}

void main() {
    vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    fragmentColor = vec4(sum / 4.0, 1.0);
}
