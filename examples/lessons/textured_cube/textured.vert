#version 330 core

in vec4 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexTexCoord; // (0, 0) is the image's top left corner, and (1, 1) its bottom right

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec2 texCoord;
out float brightness;

void main() {
    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;
    texCoord = vertexTexCoord;

    // Faces that look up or to the right are brighter, so that the edges show.
    vec3 normal = mat3(gameObject.modelMatrix) * vertexNormal;
    brightness = 0.8 + 0.3 * normal.y + 0.25 * normal.x;
}
