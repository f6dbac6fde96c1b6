#version 330 core
// With no matrix, the quad from -1 to 1 fills the viewport.

in vec4 vertexPosition;
in vec2 vertexTexCoord;

out vec2 texCoord;

void main() {
    gl_Position = vertexPosition;
    texCoord = vertexTexCoord;
}
