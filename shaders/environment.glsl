// The light of a tkr_environment, for fragment shaders. Directions are in world space, and have
// length 1. In a draw that has no environment, all of this light is black.
#pragma once
#include <tukor/octahedron.glsl>

// It is an array so that a draw need not supply it.
uniform struct {
    highp samplerCube sharp;
    highp sampler2DArray blurred; // a layer for each step of roughness, and then diffuse light
    highp int steps;
    highp float intensity;
    highp float rotation; // about y, in radians
} environments[1];

bool hasEnvironment() {
    return environments[0].steps > 0;
}

highp vec3 environmentAxes(highp vec3 v) {
    highp float c = cos(environments[0].rotation), s = sin(environments[0].rotation);
    return vec3(c * v.x - s * v.z, v.y, s * v.x + c * v.z);
}

highp vec3 environmentLayer(highp vec3 direction, highp float layer) {
    highp float side = float(textureSize(environments[0].blurred, 0).x);
    highp vec3 place = vec3(octahedronTexCoord(direction, side), layer);
    return textureLod(environments[0].blurred, place, 0.0).rgb;
}

// The colour of a white matt surface that faces this way.
highp vec3 environmentDiffuse(highp vec3 normal) {
    return environments[0].intensity *
           environmentLayer(environmentAxes(normal), float(environments[0].steps));
}

// What a surface of this roughness, from 0 to 1, mirrors from this direction.
highp vec3 environmentSpecular(highp vec3 direction, highp float roughness) {
    direction = environmentAxes(direction);
    // Below the first step, the mipmaps of the cube map are blur enough. These are in radians.
    highp float blur = max(4.0 * roughness * roughness,
                           max(length(dFdx(direction)), length(dFdy(direction))));
    highp float texel = 2.0 / float(textureSize(environments[0].sharp, 0).x);
    highp vec3 sharp = textureLod(environments[0].sharp, direction, log2(max(blur / texel, 1.0))).rgb;

    highp float layer = clamp(roughness, 0.0, 1.0) * float(environments[0].steps) - 1.0;
    highp vec3 smoother = layer < 0.0 ? sharp : environmentLayer(direction, floor(layer));
    highp float share = layer < 0.0 ? fract(layer) * fract(layer) : fract(layer);
    return environments[0].intensity *
           mix(smoother, environmentLayer(direction, floor(layer) + 1.0), share);
}

// All that a surface sends to the eye. `f0` is the share of light that it mirrors head-on. No light
// is lost or gained: a white surface in white surroundings is white at any roughness.
highp vec3 environmentLight(highp vec3 normal, highp vec3 toEye, highp vec3 diffuse, highp vec3 f0,
                            highp float roughness) {
    // Brian Karis's fit to the share that microfacets mirror in one bounce.
    highp vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    highp float grazing = min(fit.x * fit.x, exp2(-9.28 * max(dot(normal, toEye), 0.0)));
    highp vec2 terms = vec2(-1.04, 1.04) * (grazing * fit.x + fit.y) + fit.zw;
    highp vec3 once = max(f0 * terms.x + terms.y, 0.0);

    // The rest bounces between them, and loses some colour each time (Carmelo Fdez-Aguera).
    highp float rest = 1.0 - terms.x - terms.y;
    highp vec3 kept = rest * mix(f0, vec3(1.0), 1.0 / 21.0);
    highp vec3 mirrored = once / (1.0 - kept);

    return mirrored * environmentSpecular(reflect(-toEye, normal), roughness) +
           (1.0 - mirrored) * diffuse * environmentDiffuse(normal);
}
