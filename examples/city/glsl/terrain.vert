#version 330 core
in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 worldPosition;

void main() {
    vec4 position = gameObject.modelMatrix * vertexPosition;
    worldPosition = position.xyz;
    gl_Position = camera.viewProjMatrix * position;
}
