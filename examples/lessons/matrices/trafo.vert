#version 330 core

in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; vec3 color; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 color;

void main() {
    // From right to left: from the square's own space into the world, and then onto the screen.
    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;
    color = gameObject.color;
}
