#version 330 core
// Stands in for a program that did not load, so that its objects can still be found.
#pragma tukor column_vectors

in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

void main() {
    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;
}
