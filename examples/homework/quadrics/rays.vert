#version 300 es

in vec4 vertexPosition;

uniform struct { mat4 rayDirMatrix; vec3 position; } camera;

out vec3 eye;
out vec3 rayDir;

void main() {
    gl_Position = vertexPosition;
    eye = camera.position;
    rayDir = (vertexPosition * camera.rayDirMatrix).xyz;
}
