#version 330 core
// Draws the source of a tkr_environment, a cube map or a panorama, into a cube map of linear light.
#include <tukor/bake.glsl>
#include <tukor/srgb.glsl>

uniform struct {
    samplerCube cube;
    sampler2D panorama;
    bool isCube;
    bool isEncoded;      // as sRGB, which the sampler does not decode
    bool startsAtBottom; // as a render target does
    float resolution;    // of the result
} material;

in vec2 texCoord;
out vec4 fragmentColor;

const float PI = 3.14159265;

// Each of the four samples of a texel covers half of its width. The mipmap is chosen by hand, since
// the coordinates jump where the two ends of a panorama meet.
float levelFor(int faceSide) {
    return max(log2(float(faceSide) / (2.0 * material.resolution)), 0.0);
}

vec3 readPanorama(vec3 direction) {
    ivec2 size = textureSize(material.panorama, 0);
    float level = levelFor(size.x / 4);
    float v = acos(clamp(material.startsAtBottom ? -direction.y : direction.y, -1.0, 1.0)) / PI;
    float margin = min(0.5 * exp2(ceil(level)) / float(size.y), 0.5); // keeps the poles apart
    vec2 place = vec2(0.5 + atan(direction.x, -direction.z) / (2.0 * PI), clamp(v, margin, 1.0 - margin));
    return textureLod(material.panorama, place, level).rgb;
}

vec3 readSource(vec3 direction) {
    vec3 color = material.isCube
        ? textureLod(material.cube, direction, levelFor(textureSize(material.cube, 0).x)).rgb
        : readPanorama(direction);
    // An infinite or undefined texel would spread over every blurred layer.
    color = clamp(mix(color, vec3(0.0), isnan(color)), 0.0, 65000.0);
    return material.isEncoded ? srgbToLinear(color) : color;
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = (vec2(i % 2, i / 2) - 0.5) * 0.5 / material.resolution;
        sum += readSource(bakeDirection(texCoord + offset));
    }
    fragmentColor = vec4(sum / 4.0, 1.0);
}
