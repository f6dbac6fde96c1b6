#version 300 es
in vec3 position;
in vec3 velocity;

uniform struct { mat4 viewProjMatrix; } camera;

out vec3 color;

void main() {
    gl_Position = camera.viewProjMatrix * vec4(position, 1);
    gl_PointSize = 3.0;
    color = mix(vec3(0.05, 0.2, 0.6), vec3(0.3, 0.4, 0.5), smoothstep(-3.0, 3.0, velocity.y));
}
