#version 330 core
// Places a quad, and picks one cell of a sprite sheet for sprite.frag.
#pragma tukor column_vectors

in vec4 vertexPosition;
in vec2 vertexTexCoord;

uniform struct { mat4 modelMatrix; vec4 tint; float frame; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;
#pragma tukor default gameObject.tint 1 1 1

out vec2 texCoord;
out vec4 color;
flat out float frame;

void main() {
    gl_Position = camera.viewProjMatrix * (gameObject.modelMatrix * vertexPosition);
    texCoord = vertexTexCoord;
    color = gameObject.tint;
    frame = floor(gameObject.frame);
}
