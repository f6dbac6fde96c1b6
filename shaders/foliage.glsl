// How plants differ and sway. Both come from where a plant's root is in the world.
#pragma once
#include <tukor/noise.glsl>

// Two numbers from -1 to 1. They are 0 at the origin, where impostors are photographed.
highp vec2 foliageTraits(highp vec3 root) {
    highp uvec3 cell = uvec3(ivec3(round(root * 16.0)));
    highp uint bits = noiseHash(cell.x + noiseHash(cell.y + noiseHash(cell.z)));
    return vec2(ivec2(bits, bits << 16)) / 2147483648.0;
}

// Multiplies a plant's colour: darker or lighter, and towards blue or yellow.
highp vec3 foliageTint(highp vec3 root, highp float variation) {
    highp vec2 traits = foliageTraits(root);
    return 1.0 + variation * (0.5 * traits.x + traits.y * vec3(0.5, 0.1, -0.3));
}

// How far the wind bends a plant, from -0.1 to 1. Gusts roll downwind, and each plant has a quiver.
highp float foliageGust(highp vec3 root, highp vec3 wind, highp float time) {
    highp float gust = sin(1.1 * time - 0.15 * dot(root, wind));
    return 0.45 + 0.35 * gust + 0.2 * sin(2.7 * time + 3.14 * foliageTraits(root).y);
}
