#version 330 core
// Turns a cloud's quad to the eye.
#include "air.glsl"

in vec4 vertexPosition;

uniform struct { mat4 modelMatrix; float shape; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 shapeCoord;
out vec4 veil;
flat out float opacity;

void main() {
    vec3 middle = gameObject.modelMatrix[3].xyz;
    vec3 away = normalize(middle - air.eye);
    vec3 right = normalize(vec3(-away.z, 0.0, away.x + 1e-6));
    vec2 corner = vertexPosition.xy * vec2(gameObject.modelMatrix[0].x, gameObject.modelMatrix[1].y);
    vec3 position = middle + right * corner.x + cross(right, away) * corner.y;

    // The pictures are lit from their left, and are seen from the side.
    float side = dot(right, toSun()) < 0.0 ? 0.5 : -0.5;
    shapeCoord = vec3(vertexPosition.xy * vec2(side, 0.5) + 0.5, gameObject.shape);
    opacity = smoothstep(0.0, 0.12, abs(dot(right, toSun()))) * (1.0 - smoothstep(0.6, 0.9, abs(away.y))) *
              (1.0 - smoothstep(16000.0, 18000.0, abs(middle.x)));
    veil = haze(position);
    gl_Position = camera.viewProjMatrix * vec4(position, 1.0);
}
