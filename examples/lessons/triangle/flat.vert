#version 330 core
// Runs once for each vertex, and says where in the window it goes.

in vec4 vertexPosition; // found in the geometry by its name

void main() {
    gl_Position = vertexPosition;
}
