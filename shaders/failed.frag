#version 330 core
// Magenta: the colour of something that did not load.

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(1.0, 0.0, 1.0, 1.0);
}
