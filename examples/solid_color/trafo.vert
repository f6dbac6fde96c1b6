#version 330 core

// Attributes come from the geometry, by name.
in vec4 vertexPosition;
in vec3 vertexNormal;

// Each struct is filled by the provider of that name.
uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 normal;

void main() {
    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;
    normal = vertexNormal;
}
