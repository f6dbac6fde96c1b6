#version 330 core

in vec3 worldPosition;
in vec3 worldNormal;

uniform struct { vec3 solidColor; } material;
uniform struct { vec4 position; vec3 powerDensity; } lights[1];

out vec4 fragmentColor;

void main() {
    // A light's w is 0 if it is infinitely far away, and 1 if it is at a point.
    vec3 toLight = normalize(lights[0].position.xyz - worldPosition * lights[0].position.w);
    float facing = max(dot(normalize(worldNormal), toLight), 0.0);
    fragmentColor = vec4(material.solidColor * (0.2 + 0.8 * facing * lights[0].powerDensity), 1.0);
}
