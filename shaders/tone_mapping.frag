#version 330 core
// Brings light of any strength into the screen's range.
#include <tukor/post.glsl>
#include <tukor/srgb.glsl>

uniform struct { float exposure; float inputGamma; } material;

in vec2 texCoord;
out vec4 fragmentColor;

// Krzysztof Narkowicz's fit to the ACES film curve.
vec3 film(vec3 x) {
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}

void main() {
    vec4 color = texture(post.source, texCoord);
    vec3 light = pow(clamp(color.rgb, 0.0, 65504.0), vec3(material.inputGamma));
    fragmentColor = vec4(linearToSrgb(film(min(light * material.exposure, 100.0))), color.a);
}
