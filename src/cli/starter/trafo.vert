#version 330 core

// Attributes come from the geometry, by name.
in vec4 vertexPosition;
in vec3 vertexNormal;

// Each struct is filled by the provider of that name.
uniform struct { mat4 modelMatrix; mat4 modelMatrixInverse; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 worldPosition;
out vec3 worldNormal;

void main() {
    vec4 world = gameObject.modelMatrix * vertexPosition;
    gl_Position = camera.viewProjMatrix * world;
    worldPosition = world.xyz;
    worldNormal = (vec4(vertexNormal, 0.0) * gameObject.modelMatrixInverse).xyz;
}
