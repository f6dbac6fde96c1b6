#version 330 core
// Adds one to the byte that counts a pixel's surfaces.

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(1.0 / 255.0, 0.0, 0.0, 1.0);
}
