#version 330 core
in vec3 vertexPosition;
uniform struct { mat4 modelMatrix; } gameObject;

void main() {
    gl_Position = gameObject.modelMatrix * vec4(vertexPosition, 1.0);
}
