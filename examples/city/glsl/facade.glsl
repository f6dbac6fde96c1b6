// What near and far buildings must agree on.
#pragma once

const vec2 windowGrid = vec2(3.0, 3.4); // a bay and a storey, as in buildings.c

// The share of a bay's width and of a storey's height that is glass. modeller.h lists the finishes.
vec2 windowSize(float finish) {
    return finish > 0.75 ? vec2(0.94, 0.8) : finish > 0.25 ? vec2(0.5, 0.52) : vec2(0.0);
}

// Only walls take the object's tint.
vec3 wallColor(vec4 paint, vec3 tint) {
    return paint.rgb * paint.rgb * (paint.a > 0.25 && paint.a < 0.75 ? tint : 0.6 + 0.4 * tint);
}

// Less of the sky is seen from down in a street.
float openness(float height) {
    return min(0.55 + 0.018 * height, 1.0);
}

// Glass is dark, but for the sky that it mirrors. `lean` sets a pane apart from its neighbours.
vec3 glassColor(vec4 paint, vec3 direction, vec3 normal, float lean) {
    vec3 view = hazeColor(reflect(direction, normal)) * (0.6 + 0.8 * lean);
    return view * (paint.a > 0.75 ? 0.8 * paint.rgb * paint.rgb : vec3(0.04, 0.05, 0.07));
}

// The share of sunlight that it scatters.
vec3 glassSheen(vec4 paint) {
    return paint.a > 0.75 ? 0.35 * paint.rgb * paint.rgb : vec3(0.025);
}
