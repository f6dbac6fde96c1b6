#version 330 core
// A Gaussian blur along one line. Draw it twice, across and then down, to blur in both directions.
#pragma tukor column_vectors

in vec2 texCoord;

uniform struct {
    vec2 direction; // from one sample to the next, in texels
    sampler2D colorTexture;
} material;
#pragma tukor default material.direction 1 0

out vec4 fragmentColor;

// A row of Pascal's triangle, from the middle outwards. Both halves add up to 256.
const float weights[5] = float[5](70.0, 56.0, 28.0, 8.0, 1.0);

void main() {
    vec2 stride = material.direction / vec2(textureSize(material.colorTexture, 0));
    vec4 sum = vec4(0.0);
    for (int i = -4; i <= 4; i++)
        sum += weights[abs(i)] * texture(material.colorTexture, texCoord + float(i) * stride);
    fragmentColor = sum / 256.0;
}
