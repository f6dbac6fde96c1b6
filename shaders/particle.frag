#version 330 core
// Colours a particle. A shader of your own may read `vec3 worldPosition` too.
#include <tukor/sheet.glsl>

uniform struct {
    sampler2D colorTexture;
    bool isDisc;
    bool isMesh;
    int blend; // a tkr_blend
} material;

const int NONE = 0, PREMULTIPLIED = 2, MULTIPLY = 4;

in vec3 worldNormal;
in vec2 texCoord; // in the flipbook's present frame
in vec4 color;
out vec4 fragmentColor;

#ifdef FLIPBOOK_CELLS // an emitter defines it; a vertex shader of your own need not give this input
flat in vec4 flipbookCell;

vec4 readPicture() {
    vec2 cell = flipbookCell.xy, sheetSize = flipbookCell.zw;
    vec4 frame = readCell(material.colorTexture, sheetSize, cell, texCoord * sheetSize - cell);
    // A picture that is not a flipbook may repeat over a mesh.
    vec4 whole = texture(material.colorTexture, texCoord);
    return sheetSize == vec2(1.0) ? whole : frame;
}
#else
vec4 readPicture() {
    return texture(material.colorTexture, texCoord);
}
#endif

void main() {
    fragmentColor = color * readPicture();
    if (material.isMesh)
        fragmentColor.rgb *= 0.7 + 0.3 * normalize(worldNormal).y;
    if (material.isDisc) {
        float cover = 1.0 - smoothstep(0.0, 0.5, distance(texCoord, vec2(0.5)));
        // A disc that is cut out keeps its whole width.
        fragmentColor.a *= material.blend == NONE ? sign(cover) : cover;
        fragmentColor.rgb *= material.blend == PREMULTIPLIED ? cover : 1.0;
    }
    if (material.blend == MULTIPLY)
        fragmentColor = vec4(mix(vec3(1.0), fragmentColor.rgb, fragmentColor.a), 1.0);
    if (material.blend == NONE && fragmentColor.a < 0.5)
        discard;
}
