#version 330 core

in vec2 texCoord;

uniform struct {
    float kernel[9];
    float spacing;
    float offset;
    sampler2D image;
} material;

out vec4 fragmentColor;

void main() {
    vec2 stride = material.spacing / vec2(textureSize(material.image, 0));
    vec3 sum = vec3(material.offset);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            vec2 place = texCoord + vec2(column - 1, row - 1) * stride;
            sum += material.kernel[3 * row + column] * texture(material.image, place).rgb;
        }
    }
    fragmentColor = vec4(abs(sum), 1.0);
}
