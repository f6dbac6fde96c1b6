#version 330 core

in vec3 normal;

uniform struct { vec3 solidColor; } material;

out vec4 fragmentColor;

void main() {
    // Each side gets a shade of its own, so that the edges show.
    float shade = dot(abs(normal), vec3(0.6, 1.0, 0.8));
    fragmentColor = vec4(material.solidColor * shade, 1.0);
}
