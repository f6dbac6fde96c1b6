#version 330 core
// Photographs a mesh's normals. The mesh stands at the origin.
#pragma tukor column_vectors

in vec4 vertexPosition;
in vec3 vertexNormal;

uniform struct { mat4 viewProjMatrix; } camera;

out vec3 normal;

void main() {
    gl_Position = camera.viewProjMatrix * vertexPosition;
    normal = vertexNormal;
}
