#version 330 core
// For overlay.vert, with quads of any kind.
#pragma tukor column_vectors
#include "overlay.glsl"
#include "srgb.glsl"

uniform struct {
    sampler2D atlas; // of the built-in font
    sampler2D tiles; // how much of each pixel the glyphs of other fonts cover
    sampler2D image;
} material;

out vec4 fragmentColor;

// It keeps half a texel from the edges of the part, or the next sprite of a sheet would show.
vec4 imageColor(vec2 stepX, vec2 stepY) {
    vec2 size = vec2(textureSize(material.image, 0));
    vec2 texel = clamp(texCoord, detail.xy + 0.5, detail.zw - 0.5);
    vec4 color = textureGrad(material.image, texel / size, stepX / size, stepY / size);
    return pen.w == SRGB_IMAGE ? vec4(linearToSrgb(color.rgb), color.a) : color;
}

void main() {
    vec2 stepX = dFdx(texCoord), stepY = dFdy(texCoord);
    vec4 color = inkColor;
    if (pen.w == TILE)
        color.a *= texelFetch(material.tiles, ivec2(texCoord), 0).r;
    else if (pen.w >= IMAGE)
        color *= imageColor(stepX, stepY);
    fragmentColor = pen.w == STROKES ? strokesColor(material.atlas) : vec4(color.rgb, 1.0) * color.a;
}
