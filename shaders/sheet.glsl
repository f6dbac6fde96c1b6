// Reads one cell of a sprite sheet, so that nothing of the cells around it shows at any size.
#pragma once

// `sheetSize` is the columns and rows, `cell` a column and a row, and `inCell` runs from 0 to 1.
vec4 readCell(sampler2D sheet, vec2 sheetSize, vec2 cell, vec2 inCell) {
    vec2 texels = vec2(textureSize(sheet, 0)) / sheetSize;
    float level = log2(max(max(length(dFdx(inCell * texels)), length(dFdy(inCell * texels))), 1.0));

    // In the smallest mipmaps, one texel holds several cells. A cell whose sides are not powers of
    // two needs a few texels, because those on its edges are shared with its neighbours.
    vec2 whole = exp2(floor(log2(texels) + 0.001));
    bvec2 isAligned = lessThan(min(abs(texels - whole), sheetSize - 1.0), vec2(0.001));
    vec2 coarsest = mix(whole / 4.0, whole, isAligned);
    level = min(level, log2(max(min(coarsest.x, coarsest.y), 1.0)));

    // The filter reaches half a texel of the coarser mipmap, and a shared texel is left out too.
    float texel = exp2(ceil(level - 0.001));
    bvec2 isShared = greaterThan(min(abs(texels - texel * round(texels / texel)), sheetSize - 1.0), vec2(0.001));
    vec2 margin = min((0.5 + (texel > 1.0 ? vec2(isShared) : vec2(0.0))) * texel / texels, 0.5);
    return textureLod(sheet, (cell + clamp(inCell, margin, 1.0 - margin)) / sheetSize, level);
}
