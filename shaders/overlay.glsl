// What the fragment shaders for overlay.vert share. Their results are premultiplied by alpha.
#pragma once

const float STROKES = 0.0, TILE = 1.0, PLAIN = 2.0, IMAGE = 3.0, SRGB_IMAGE = 4.0;

in vec2 texCoord;
flat in vec4 inkColor;
flat in vec4 detail;
flat in vec4 pen;

// A character of the built-in font. The atlas holds each texel's distance from the path of the pen,
// so the edge of a stroke is found anew for every pixel, at any size.
vec4 strokesColor(sampler2D atlas) {
    float away = (1.0 - textureLod(atlas, texCoord, 0.0).r) * pen.z;
    vec2 covered = clamp(min(pen.xy + 0.5, pen.z) - away, 0.0, 1.0);
    vec4 ink = vec4(inkColor.rgb, 1.0) * inkColor.a * covered.x;
    vec4 rim = vec4(detail.rgb, 1.0) * detail.a * covered.y;
    return ink + (1.0 - ink.a) * rim;
}
