// Receives the shadows of a tkr_shadow. In a draw that has none, everything is lit.
#pragma once

// It is an array so that a draw need not supply it.
uniform struct {
    highp sampler2DArrayShadow map;
    highp vec3 right, up, direction; // the light's axes; the last points towards it
    highp vec4 boxes[6];             // each cascade's centre along those axes, and half its width
    highp float depths[6];           // the share of the map's depths that half a box spans
    highp int count;
} shadows[1];

// Smooths 4 x 4 texels with a cubic B-spline. Each lookup blends four of them.
highp float shadowFilter(highp vec3 place, int cascade, highp float size) {
    highp vec2 texel = place.xy * size - 0.5;
    highp vec2 t = fract(texel);
    highp vec2 s = 1.0 - t;
    highp vec2 last = t * t * t / 6.0;
    highp vec2 second = 2.0 / 3.0 - t * t + 3.0 * last;
    highp vec2 weight = s * s * s / 6.0 + second; // of the first two texels, along each axis
    highp vec2 low = (floor(texel) - 0.5 + second / weight) / size;
    highp vec2 high = (floor(texel) + 1.5 + last / (1.0 - weight)) / size;
    highp vec2 rest = vec2(cascade, place.z);
    return mix(mix(texture(shadows[0].map, vec4(high.x, high.y, rest)),
                   texture(shadows[0].map, vec4(low.x, high.y, rest)), weight.x),
               mix(texture(shadows[0].map, vec4(high.x, low.y, rest)),
                   texture(shadows[0].map, vec4(low.x, low.y, rest)), weight.x), weight.y);
}

highp vec3 shadowAxes(highp vec3 v) {
    return vec3(dot(v, shadows[0].right), dot(v, shadows[0].up), dot(v, shadows[0].direction));
}

// How much of the light reaches a point in the world, from 0 to 1. The normal has length 1.
highp float shadowLight(highp vec3 position, highp vec3 normal) {
    if (shadows[0].count == 0)
        return 1.0;
    highp float size = float(textureSize(shadows[0].map, 0).x);
    highp vec3 point = shadowAxes(position);
    // A surface would shadow itself, so the lookup leaves it, by more texels as the light grazes.
    highp vec3 side = shadowAxes(normal);
    highp vec3 lift = (side * 2.5 * length(side.xy) + vec3(0.0, 0.0, 1.0)) * 2.0 / size;

    highp float dark = 0.0;
    highp float left = 1.0; // each cascade fades into the next, and the last into light
    for (int i = 0; i < shadows[0].count && left > 0.0; i++) {
        highp vec3 inBox = (point - shadows[0].boxes[i].xyz) / shadows[0].boxes[i].w + lift;
        highp float edge = max(abs(inBox.x), max(abs(inBox.y), abs(inBox.z)));
        highp float share = left * clamp((1.0 - 4.0 / size - edge) * 10.0, 0.0, 1.0);
        if (share > 0.0) {
            highp float depth = 1.0 - (inBox.z + 1.0) * shadows[0].depths[i];
            dark += share * (1.0 - shadowFilter(vec3(inBox.xy * 0.5 + 0.5, depth), i, size));
            left -= share;
        }
    }
    return 1.0 - dark;
}

// Whether these are the shadows of a light, given as lights[i].position is.
bool isShadowOf(highp vec4 light) {
    return light.w == 0.0 && dot(light.xyz, shadows[0].direction) > 0.999 * length(light.xyz);
}
