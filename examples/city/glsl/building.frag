#version 330 core
// Walls with windows, which blend into their average as they get too small to see.
#include "shade.glsl"
#include "facade.glsl"

in vec3 worldPosition;
in vec2 wallCoord;
flat in vec3 normal;
flat in vec4 paint;
flat in vec3 tint;
out vec4 fragmentColor;

// How much glass there is from the wall's origin up to a point, along each axis.
vec2 glassUpTo(vec2 cell, vec2 size) {
    return floor(cell) * size + clamp(fract(cell) - 0.55 + 0.5 * size, vec2(0.0), size);
}

void main() {
    vec2 cell = wallCoord / windowGrid + vec2(0.05, 0.0);
    vec2 pixel = 0.6 * fwidth(cell) + 1e-4;
    vec2 size = min(windowSize(paint.a), 0.9);
    vec2 covers = (glassUpTo(cell + pixel, size) - glassUpTo(cell - pixel, size)) / (2.0 * pixel);
    float own = fract(dot(floor(cell) * floor(cell.yx + 7.0), vec2(0.7549, 0.5698)) + 5.0 * tint.b);
    float lean = mix(own, 0.5, min(2.0 * max(pixel.x, pixel.y), 1.0));

    float unshadowed = shadowLight(worldPosition, normal);
    vec3 sun = sunLight(normal) * unshadowed;
    vec3 wall = wallColor(paint, tint) * (skyLight(normal) * openness(wallCoord.y) + sun);
    vec3 direction = normalize(worldPosition - air.eye);
    vec3 glass = glassColor(paint, direction, normal, lean) * openness(wallCoord.y) + glassSheen(paint) * sun;
    fragmentColor = throughAir(mix(wall, glass, covers.x * covers.y), worldPosition);
}
