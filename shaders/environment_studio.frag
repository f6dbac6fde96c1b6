#version 330 core
// The default tkr_environment: a grey room with a dark floor and three soft lamps.
#include <tukor/bake.glsl>

in vec2 texCoord;
out vec4 fragmentColor;

// 1 inside an upright rectangle that hangs towards `center`, at a distance of 1.
float lamp(vec3 direction, vec3 center, vec2 halfSize) {
    vec3 ahead = normalize(center);
    vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec2 place = vec2(dot(direction, right), dot(direction, cross(right, ahead)));
    vec2 outside = abs(place) / max(dot(direction, ahead), 1e-3) - halfSize;
    return 1.0 - smoothstep(-0.04, 0.04, length(max(outside + 0.08, 0.0)) - 0.08);
}

void main() {
    vec3 direction = bakeDirection(texCoord);
    vec3 ground = mix(vec3(0.2, 0.19, 0.18), vec3(0.1, 0.095, 0.09), sqrt(max(-direction.y, 0.0)));
    vec3 walls = mix(vec3(0.42, 0.43, 0.45), vec3(0.26, 0.28, 0.32), sqrt(max(direction.y, 0.0)));
    vec3 light = mix(ground, walls, smoothstep(-0.03, 0.03, direction.y));
    light += vec3(3.2, 3.1, 2.9) * lamp(direction, vec3(-0.3, 0.8, 0.7), vec2(0.4, 0.28));
    light += vec3(1.6, 1.7, 2.0) * lamp(direction, vec3(1.0, 0.35, -0.1), vec2(0.16, 0.36));
    light += vec3(2.0) * lamp(direction, vec3(-0.6, 0.5, -0.8), vec2(0.36, 0.16));
    fragmentColor = vec4(light, 1.0);
}
