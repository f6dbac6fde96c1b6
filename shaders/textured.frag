#version 330 core
// An image, with no lighting.
#pragma tukor column_vectors

in vec2 texCoord;
in vec4 color;
in float positionW;

uniform struct {
    vec4 baseColor;
    float alphaCutoff;
    vec2 textureScale;
    sampler2D colorTexture;
} material;
#pragma tukor default material.baseColor 1 1 1
#pragma tukor default material.textureScale 1 1

out vec4 fragmentColor;

void main() {
    vec2 uv = texCoord / positionW * material.textureScale;
    fragmentColor = material.baseColor * color * texture(material.colorTexture, uv);
    if (fragmentColor.a < material.alphaCutoff)
        discard;
}
