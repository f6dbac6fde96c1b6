#version 300 es
precision highp float;

in vec2 texCoord;
in float opacity;

uniform struct { sampler2D colorTexture; } material;

out vec4 fragmentColor;

void main() {
    fragmentColor = texture(material.colorTexture, texCoord) * vec4(1, 1, 1, opacity);
}
