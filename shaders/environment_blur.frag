#version 330 core
// Blurs the cube map of a tkr_environment into one layer: as a rough mirror shows it (GGX, seen
// head-on), or in the last layer, as a matt surface does. Samples go where the surface gathers most
// light, and each reads a mipmap that covers the gap to its neighbours.
#include <tukor/bake.glsl>
#include <tukor/octahedron.glsl>

uniform struct {
    samplerCube cube;
    float side; // of a layer, in texels
    int steps;  // of roughness
} material;

in vec2 texCoord;
out vec4 fragmentColor;

const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;

// For a share from 0 to 1: the cosine between a sample and the normal, and the samples' density.
vec2 diffuseSample(float share) {
    float cosine = sqrt(1.0 - share);
    return vec2(cosine, cosine / PI);
}

vec2 specularSample(float share, float roughness) {
    float a2 = pow(roughness, 4.0);
    float halfwaySquared = (1.0 - share) / (1.0 + (a2 - 1.0) * share);
    float spread = halfwaySquared * (a2 - 1.0) + 1.0;
    return vec2(2.0 * halfwaySquared - 1.0, a2 / (4.0 * PI * spread * spread));
}

void main() {
    vec3 normal = octahedronDirection(texCoord, material.side);
    vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.9999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float cubeSide = float(textureSize(material.cube, 0).x);
    float texelAngle = 4.0 * PI / (6.0 * cubeSide * cubeSide);

    bool isDiffuse = bake.layer == material.steps;
    float roughness = float(bake.layer + 1) / float(material.steps);
    int count = 96 + 48 * bake.layer;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++) {
        float share = (float(i) + 0.5) / float(count);
        vec2 ray = isDiffuse ? diffuseSample(share) : specularSample(share, roughness);
        if (ray.x <= 0.0)
            break; // this sample and all later ones are below the horizon
        float turn = GOLDEN_ANGLE * float(i);
        vec3 local = vec3(sqrt(max(1.0 - ray.x * ray.x, 0.0)) * vec2(cos(turn), sin(turn)), ray.x);
        float level = 0.5 * log2(1.0 / (float(count) * ray.y * texelAngle)) + 1.0;
        vec3 light = textureLod(material.cube, frame * local, max(level, 0.0)).rgb;
        sum += (isDiffuse ? 1.0 : ray.x) * vec4(light, 1.0);
    }
    fragmentColor = sum / sum.a;
}
