#version 330 core
// One colour, with no lighting.
#pragma tukor column_vectors

uniform struct { vec4 solidColor; } material;
#pragma tukor default material.solidColor 1 1 1

out vec4 fragmentColor;

void main() {
    fragmentColor = material.solidColor;
}
