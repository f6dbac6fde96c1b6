#version 300 es

in vec4 vertexPosition;
in vec2 vertexTexCoord;

uniform struct { mat4 modelMatrix; int frame; float fade; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec2 texCoord;
out float opacity;

void main() {
    gl_Position = vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix;
    // The sheet has four rows of four sprites.
    texCoord = (vertexTexCoord + vec2(gameObject.frame % 4, gameObject.frame / 4)) / 4.0;
    opacity = 1.0 - gameObject.fade;
}
