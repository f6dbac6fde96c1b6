#version 330 core
// Fast approximate anti-aliasing, after Timothy Lottes: finds the step of a jagged edge that a
// pixel lies on, and blends across the edge by as much as the true line would cover.
#include <tukor/post.glsl>

uniform struct { float threshold; } material;

in vec2 texCoord;
out vec4 fragmentColor;

vec4 colorAt(vec2 pixels) {
    return textureLod(post.source, texCoord + pixels * post.texelSize, 0.0);
}

float lumaAt(vec2 pixels) {
    return dot(colorAt(pixels).rgb, vec3(0.299, 0.587, 0.114));
}

// Follows the edge until its brightness changes. Returns how far that is, and the change.
vec2 findEnd(vec2 start, vec2 along, float luma, float tolerance) {
    float reach = 0.0;
    float change = 0.0;
    for (int i = 0; i < 7 && abs(change) < tolerance; i++) {
        reach += max(1.0, reach * 0.6);
        change = lumaAt(start + along * reach) - luma;
    }
    return vec2(reach, change);
}

void main() {
    float here = lumaAt(vec2(0));
    vec2 before = vec2(lumaAt(vec2(-1, 0)), lumaAt(vec2(0, -1))) - here;
    vec2 after = vec2(lumaAt(vec2(1, 0)), lumaAt(vec2(0, 1))) - here;
    vec2 contrast = max(abs(before), abs(after));
    if (max(contrast.x, contrast.y) < material.threshold * max(here, 0.3)) {
        fragmentColor = colorAt(vec2(0));
        return;
    }

    // At a corner both axes have the same contrast, and the diagonal neighbours decide.
    float falling = lumaAt(vec2(-1, 1)) - lumaAt(vec2(1, -1));
    float rising = lumaAt(vec2(1, 1)) - lumaAt(vec2(-1, -1));
    vec2 strength = 2.0 * contrast + abs(vec2(rising - falling, rising + falling));
    vec2 across = strength.x > strength.y ? vec2(1, 0) : vec2(0, 1);
    if (dot(abs(before) - abs(after), across) > 0.0) {
        across = -across;
        after = before;
    }
    float jump = dot(after, abs(across));

    vec2 one = findEnd(across * 0.5, across.yx, here + jump * 0.5, abs(jump) * 0.25);
    vec2 other = findEnd(across * 0.5, -across.yx, here + jump * 0.5, abs(jump) * 0.25);
    vec2 nearer = one.x < other.x ? one : other;
    bool isCovered = nearer.y * jump > 0.0;
    float blend = isCovered ? 0.5 - (nearer.x - 0.5) / (one.x + other.x - 1.0) : 0.0;
    fragmentColor = colorAt(across * blend);
}
