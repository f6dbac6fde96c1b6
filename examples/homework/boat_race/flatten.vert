#version 330 core
// A planar shadow: slides each vertex along the sun's rays, until it lies on the ground.

in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; vec3 position; } camera;
uniform float groundHeight; // outside any struct, it is the material's
#include <tukor/lights.glsl>

out vec3 worldPosition;
out vec3 toEye;
out float positionW;

void main() {
    vec3 world = (gameObject.modelMatrix * vertexPosition).xyz;
    world.y = max(world.y, groundHeight); // what is below the ground casts nothing
    vec3 toSun = lights[0].position.xyz;
    worldPosition = world - toSun * (world.y - groundHeight) / toSun.y;

    gl_Position = camera.viewProjMatrix * vec4(worldPosition, 1.0);
    toEye = camera.position - worldPosition;
    positionW = 1.0;
}
