#version 330 core

in vec4 vertexPosition;
in vec3 vertexNormal;

uniform struct { mat4 modelMatrix; mat4 modelMatrixInverse; } gameObject;
uniform struct { mat4 viewProjMatrix; vec3 position; } camera;

out vec3 worldPosition;
out vec3 worldNormal;
out vec3 toEye;

void main() {
    vec4 world = gameObject.modelMatrix * vertexPosition;
    gl_Position = camera.viewProjMatrix * world;
    worldPosition = world.xyz;
    toEye = camera.position - world.xyz;

    // A normal stays perpendicular to a stretched surface only under the inverse transpose.
    // Multiplying from the other side does the transposing.
    worldNormal = (vec4(vertexNormal, 0.0) * gameObject.modelMatrixInverse).xyz;
}
