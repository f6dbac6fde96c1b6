#version 330 core

in vec2 texCoord;
in float brightness;

uniform struct { sampler2D colorTexture; } material;

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(texture(material.colorTexture, texCoord).rgb * brightness, 1.0);
}
