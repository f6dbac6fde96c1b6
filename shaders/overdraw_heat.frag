#version 330 core
// Shows the count of surfaces: a new colour for each doubling.

uniform struct { sampler2D counts; } material;

in vec2 texCoord;
out vec4 fragmentColor;

const vec3 RAMP[5] = vec3[](vec3(0, 0, 1), vec3(0, 1, 0), vec3(1, 1, 0), vec3(1, 0, 0), vec3(1));

void main() {
    float count = round(texture(material.counts, texCoord).r * 255.0);
    float heat = log2(clamp(count, 1.0, 16.0));
    int below = min(int(heat), 3);
    vec3 color = mix(RAMP[below], RAMP[below + 1], heat - float(below));
    fragmentColor = vec4(count > 0.0 ? color : vec3(0.0), 1.0);
}
