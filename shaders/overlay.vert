#version 330 core
// For text, rectangles and images on the screen. Each instance is one quad, with its own style.
#pragma tukor column_vectors

in vec2 corner; // 0 to 1, from the top left
// Column 0: the quad's top left corner in pixels, and that of its source. 1: its colour. The last
// number of column 3 is its kind; see overlay.glsl.
// For strokes, the source is a column and row of the atlas. Column 2 is the colour of the rim, and
// 3 has the pixels in a row of the font, and the radii of the pen and of the rim.
// For other kinds, the source is in texels. Column 2 has the size of the quad and of its source.
in mat4 quad;

uniform struct {
    vec2 viewportSize;
    vec2 atlasCells;
    vec3 cellRows; // a cell's width and height, and the distance at which the atlas has faded to 0
} mesh;

out vec2 texCoord;
flat out vec4 inkColor;
flat out vec4 detail; // the colour of the rim, or the lowest and highest texel of the source
flat out vec4 pen;    // the two radii and that distance, in pixels, and the kind

void main() {
    bool isStrokes = quad[3].w == 0.0;
    vec3 cell = mesh.cellRows * quad[3].x;
    vec2 place = (quad[0].xy + corner * (isStrokes ? cell.xy : quad[2].xy)) / mesh.viewportSize;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
    vec2 start = quad[0].zw, end = start + quad[2].zw;
    texCoord = isStrokes ? (start + corner) / mesh.atlasCells : mix(start, end, corner);
    inkColor = quad[1];
    detail = isStrokes ? quad[2] : vec4(min(start, end), max(start, end));
    pen = vec4(quad[3].yz, cell.z, quad[3].w);
}
