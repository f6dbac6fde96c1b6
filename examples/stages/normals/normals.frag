#version 330 core
in float height;

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(mix(vec3(1, 0.3, 0.1), vec3(1, 1, 0.5), height), 1);
}
