#version 330 core
// Text in one style. The atlas holds each texel's distance from the path of the pen, so the edge of
// a stroke is found anew for every pixel, at any size.
#pragma tukor column_vectors

in vec2 texCoord;

uniform struct {
    vec4 ink;
    vec4 rim;
    float range; // the distance, in pixels, at which the atlas has faded to 0
    vec2 radii;  // of the pen and of the rim, in pixels
    sampler2D atlas;
} material;

out vec4 fragmentColor;

void main() {
    float away = (1.0 - texture(material.atlas, texCoord).r) * material.range;
    vec2 covered = clamp(min(material.radii + 0.5, material.range) - away, 0.0, 1.0);
    vec4 ink = vec4(material.ink.rgb, 1.0) * material.ink.a * covered.x;
    vec4 rim = vec4(material.rim.rgb, 1.0) * material.rim.a * covered.y;
    fragmentColor = ink + (1.0 - ink.a) * rim; // premultiplied
}
