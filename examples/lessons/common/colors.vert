#version 330 core

in vec4 vertexPosition;
in vec3 vertexColor;

out vec3 color; // reaches the `in` of the same name in the fragment shader

void main() {
    gl_Position = vertexPosition;
    color = vertexColor;
}
