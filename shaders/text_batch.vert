#version 330 core
// For tkr_text_draw. Each instance is one character, with a style of its own.
#pragma tukor column_vectors

in vec2 corner; // 0 to 1, from the top left
// Column 0: its top left corner in pixels, and its column and row in the atlas. 1: the colour of
// the ink. 2: that of the rim. 3: the pixels in a row of the font, and the radii of the pen and of
// the rim, in pixels.
in mat4 glyph;

uniform struct {
    vec2 viewportSize;
    vec2 atlasCells;
    vec3 cellRows; // a cell's width and height, and the distance at which the atlas has faded to 0
} mesh;

out vec2 texCoord;
flat out vec4 inkColor;
flat out vec4 rimColor;
flat out vec3 pen; // the two radii and that distance, in pixels

void main() {
    vec3 cell = mesh.cellRows * glyph[3].x;
    vec2 place = (glyph[0].xy + corner * cell.xy) / mesh.viewportSize;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
    texCoord = (glyph[0].zw + corner) / mesh.atlasCells;
    inkColor = glyph[1];
    rimColor = glyph[2];
    pen = vec3(glyph[3].yz, cell.z);
}
