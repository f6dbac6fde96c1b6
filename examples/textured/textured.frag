#version 300 es
precision highp float;

in vec3 worldNormal;
in vec2 texCoord;

uniform struct {
    vec3 solidColor;
    sampler2D colorTexture;
} material;

out vec4 fragmentColor;

void main() {
    float light = 0.6 + 0.4 * dot(normalize(worldNormal), normalize(vec3(-0.2, 1.0, 0.6)));
    vec3 surface = texture(material.colorTexture, texCoord).rgb * material.solidColor;
    fragmentColor = vec4(surface * light, 1.0);
}
