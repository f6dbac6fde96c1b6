#version 330 core
// Puts tkr_geometry_fullscreen behind everything, and gives each pixel the direction of its ray.
#pragma tukor column_vectors

in vec4 vertexPosition;

uniform struct { mat4 rayDirMatrix; } camera;

out vec3 rayDir;

void main() {
    gl_Position = vec4(vertexPosition.xy, 1.0, 1.0); // on the far plane
    rayDir = (camera.rayDirMatrix * vec4(vertexPosition.xy, 0.0, 1.0)).xyz;
}
