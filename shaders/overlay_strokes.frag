#version 330 core
// For overlay.vert, when all of the quads are characters of the built-in font.
#pragma tukor column_vectors
#include "overlay.glsl"

uniform struct { sampler2D atlas; } material;

out vec4 fragmentColor;

void main() {
    fragmentColor = strokesColor(material.atlas);
}
