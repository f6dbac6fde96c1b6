#version 300 es
// The background covers the window, and asks the camera which point of the world each corner is.

in vec4 vertexPosition;

uniform struct { mat4 viewProjMatrixInverse; } camera;

out vec2 worldPosition;

void main() {
    gl_Position = vertexPosition;
    worldPosition = (vertexPosition * camera.viewProjMatrixInverse).xy;
}
