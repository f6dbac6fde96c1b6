// Bricks, paving stones, planks or roof tiles. They are laid in the world, so they keep their size
// on a box of any scale.
#include <tukor/change_pbr.glsl>

uniform struct { vec2 brickSize; } material;

void changeSurface(inout Surface surface) {
    vec3 facing = abs(surface.normal);
    vec2 place = facing.y > 0.9 ? surface.position.xz
                                : facing.x > facing.z ? surface.position.zy : surface.position.xy;
    place = place / material.brickSize + 0.01;
    vec2 pixel = fwidth(place);
    place.x += 0.5 * floor(place.y);

    // Joints that are thinner than a pixel fade, so that they do not flicker.
    vec2 halfWidth = 0.015 / material.brickSize;
    vec2 toJoint = 0.5 - abs(fract(place) - 0.5);
    vec2 joint = (1.0 - smoothstep(halfWidth, halfWidth + pixel, toJoint)) *
                 min(2.0 * halfWidth / pixel, 1.0);
    float tone = fract(dot(floor(place), vec2(0.618, 0.2755)) + 0.371 * floor(place.x) * floor(place.y));
    surface.color *= (0.82 + 0.24 * tone) * (1.0 - 0.5 * max(joint.x, joint.y));
    surface.color *= 0.72 + 0.28 * facing.y; // so that stairs are easy to see
    surface.roughness = 0.9;
}
