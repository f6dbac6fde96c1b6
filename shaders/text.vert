#version 330 core
// Text in one style. Each instance is one character. tkr_text_draw uses overlay.vert.
#pragma tukor column_vectors

in vec2 corner; // 0 to 1, from the top left
in vec4 glyph;  // its top left corner in pixels, and its column and row in the atlas

uniform struct { vec2 viewportSize; vec2 cellSize; vec2 atlasCells; } mesh;

out vec2 texCoord;

void main() {
    vec2 place = (glyph.xy + corner * mesh.cellSize) / mesh.viewportSize;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
    texCoord = (glyph.zw + corner) / mesh.atlasCells;
}
