#version 330 core
// Leaves each corner in world space. The geometry shader applies the camera.
in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; } gameObject;

out vec3 corner;

void main() {
    corner = (gameObject.modelMatrix * vertexPosition).xyz;
}
