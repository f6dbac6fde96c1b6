#version 330 core
// An evening sky over hills and a lake, in amounts of light. It is baked into a cube map once.
#include <tukor/bake.glsl>
#include <tukor/noise.glsl>

uniform struct { vec3 toSun; } material;

in vec2 texCoord;
out vec4 fragmentColor;

vec3 skyAndHills(vec3 ray) {
    float height = ray.y;
    float sunward = dot(ray, normalize(material.toSun)) * 0.5 + 0.5;

    vec3 horizon = mix(vec3(0.75, 0.5, 0.45), vec3(1.9, 0.95, 0.35), pow(sunward, 3.0));
    vec3 light = mix(horizon, vec3(0.07, 0.17, 0.45), 1.0 - exp(-6.0 * height));
    float cloud = fractalNoise(vec3(ray.xz / (height + 0.15) * vec2(0.7, 1.3), 0.5), 4);
    light = mix(light, horizon * 1.2, smoothstep(0.05, 0.6, cloud) * smoothstep(0.0, 0.15, height));
    light += vec3(5.0, 3.0, 1.2) * pow(sunward, 300.0);

    for (int range = 0; range < 2; range++) {
        float nearness = float(range);
        float ridge = 0.06 - 0.04 * nearness + 0.08 * fractalNoise(vec3(ray.xz * 3.0, nearness + 0.5), 4);
        vec3 hill = vec3(0.03, 0.035, 0.08) + horizon * (0.2 - 0.16 * nearness);
        light = mix(hill, light, smoothstep(-0.002, 0.002, height - ridge));
    }
    return light;
}

void main() {
    vec3 ray = bakeDirection(texCoord);
    vec3 light = skyAndHills(vec3(ray.x, abs(ray.y), ray.z));
    // Water mirrors most light near the horizon.
    float mirrored = ray.y > 0.0 ? 1.0 : 0.15 + 0.55 * pow(1.0 + ray.y, 5.0);
    fragmentColor = vec4(light * mirrored, 1.0);
}
