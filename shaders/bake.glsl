// What tkr_texture_bake gives a shader.
#pragma once

uniform struct {
    highp int layer; // of an array, or the face of a cube map
    highp vec3 forward, up;
} bake;

// The direction in which a cube map will give what is written at this point of the face.
highp vec3 bakeDirection(highp vec2 point) {
    highp vec2 side = point * 2.0 - 1.0;
    return normalize(bake.forward + side.x * cross(bake.forward, bake.up) + side.y * bake.up);
}
