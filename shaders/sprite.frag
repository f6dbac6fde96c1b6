#version 330 core
// One cell of a sprite sheet. Cells are counted like words on a page, and then start again.
#pragma tukor column_vectors
#include "sheet.glsl"

in vec2 texCoord;
in vec4 color;
flat in float frame;

uniform struct {
    vec2 sheetSize; // columns and rows
    float alphaCutoff;
    sampler2D colorTexture;
} material;
#pragma tukor default material.sheetSize 1 1

out vec4 fragmentColor;

void main() {
    // The half keeps a rounding error from reaching the cell before.
    vec2 place = vec2(frame + 0.5, (frame + 0.5) / material.sheetSize.x);
    vec2 cell = floor(mod(place, material.sheetSize));
    fragmentColor = color * readCell(material.colorTexture, material.sheetSize, cell, texCoord);
    if (fragmentColor.a < material.alphaCutoff)
        discard;
}
