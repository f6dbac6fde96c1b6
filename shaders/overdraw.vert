#version 330 core
// Places any mesh plainly, and particles as their emitter does.
#pragma tukor column_vectors
#include <tukor/particle.glsl>

in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; mat4 viewMatrix; } camera;

void main() {
    vec4 world = gameObject.modelMatrix * vertexPosition;
    if (particlePose.x != 0.0)
        world = vertexPosition + vec4(particleOffset(camera.viewMatrix), 0.0);
    gl_Position = camera.viewProjMatrix * world;
}
