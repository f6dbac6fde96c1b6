#version 330 core
// The colours of the vertices, blended across each triangle, times the object's tint.
#pragma tukor column_vectors

in vec4 color;

out vec4 fragmentColor;

void main() {
    fragmentColor = color;
}
