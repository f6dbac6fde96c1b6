#version 330 core
// For tkr_text_draw. The atlas holds each texel's distance from the path of the pen, so the edge of
// a stroke is found anew for every pixel, at any size.
#pragma tukor column_vectors

in vec2 texCoord;
flat in vec4 inkColor;
flat in vec4 rimColor;
flat in vec3 pen; // in pixels: the radii of the pen and of the rim, and where the atlas fades to 0

uniform struct { sampler2D atlas; } material;

out vec4 fragmentColor;

void main() {
    float away = (1.0 - texture(material.atlas, texCoord).r) * pen.z;
    vec2 covered = clamp(min(pen.xy + 0.5, pen.z) - away, 0.0, 1.0);
    vec4 ink = vec4(inkColor.rgb, 1.0) * inkColor.a * covered.x;
    vec4 rim = vec4(rimColor.rgb, 1.0) * rimColor.a * covered.y;
    fragmentColor = ink + (1.0 - ink.a) * rim; // premultiplied
}
