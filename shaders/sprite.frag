#version 330 core
// One cell of a sprite sheet. Cells are counted like words on a page, and then start again.
#pragma tukor column_vectors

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

    // Filtering must not reach into the next cell.
    vec2 margin = 0.5 * material.sheetSize / vec2(textureSize(material.colorTexture, 0));
    vec2 inCell = min(max(texCoord, margin), 1.0 - margin);

    fragmentColor = color * texture(material.colorTexture, (cell + inCell) / material.sheetSize);
    if (fragmentColor.a < material.alphaCutoff)
        discard;
}
