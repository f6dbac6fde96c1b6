#version 330 core
// Places any mesh plainly, and turns particles and impostors to the viewer.
#pragma tukor column_vectors
#include <tukor/particle.glsl>

in vec4 vertexPosition;
in vec2 impostorCorner;
#pragma tukor default impostorCorner 0 0

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; mat4 viewMatrix; } camera;

void main() {
    vec4 corner = vec4(impostorCorner, 0.0, 0.0);
    vec4 world = gameObject.modelMatrix * (vertexPosition - corner);
    float scale = length(gameObject.modelMatrix[1]);
    world.xyz += transpose(mat3(camera.viewMatrix)) * corner.xyz * scale;
    if (particlePose.x != 0.0)
        world = vertexPosition + vec4(particleOffset(camera.viewMatrix), 0.0);
    gl_Position = camera.viewProjMatrix * world;
}
