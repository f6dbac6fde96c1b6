#version 330 core
// Each instance is a particle.
#pragma tukor column_vectors
#include <tukor/particle.glsl>

in vec3 vertexPosition; // the particle's centre, in the world
in vec4 particleColor;
in vec3 vertexNormal;
in vec2 vertexTexCoord;

uniform struct { mat4 viewProjMatrix; mat4 viewMatrix; } camera;
uniform struct { ivec2 flipbook; } emitter; // columns and rows

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 texCoord;
out vec4 color;
flat out vec4 flipbookCell; // its column and row, and how many of each there are

void main() {
    worldPosition = vertexPosition + particleOffset(camera.viewMatrix);
    worldNormal = particleTurn(vertexNormal, camera.viewMatrix);
    gl_Position = camera.viewProjMatrix * vec4(worldPosition, 1.0);

    int frame = int(particlePose.z);
    vec2 cell = vec2(frame % emitter.flipbook.x, frame / emitter.flipbook.x);
    texCoord = (cell + vertexTexCoord) / vec2(emitter.flipbook);
    flipbookCell = vec4(cell, emitter.flipbook);
    color = particleColor;
}
