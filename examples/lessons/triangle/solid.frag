#version 330 core
// Runs once for each pixel that the triangle covers, and says what colour it gets.

uniform struct { vec3 solidColor; } material;

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(material.solidColor, 1.0);
}
