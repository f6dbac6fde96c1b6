#version 330 core
// Covers the view with tkr_geometry_fullscreen, for image filters. It needs no object or camera.
#pragma tukor column_vectors

in vec4 vertexPosition;
in vec2 vertexTexCoord;

out vec2 texCoord;
out vec4 color;      // for textured.frag
out float positionW; // likewise

void main() {
    gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
    texCoord = vertexTexCoord;
    color = vec4(1.0);
    positionW = 1.0;
}
