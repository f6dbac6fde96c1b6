// For the fragment shader of an impostor: reads the surface from its photographs.
#pragma once
#include <tukor/shadow.glsl>

// Both are zero outside the mesh, and the normals' alpha is 1 inside it.
uniform struct { highp sampler2DArray colors; highp sampler2DArray normals; } photos;

in highp vec3 worldPosition;
in highp vec3 photoCoord;
flat in highp vec3 impostorTint;
flat in highp vec4 impostorBall;
flat in highp mat3 impostorNormalMatrix;

struct ImpostorSurface {
    highp vec3 color;
    highp vec3 position;       // in the world
    highp vec3 normal;         // likewise
    highp vec3 shadowPosition; // to give to shadowLight
};

// Discards the fragment if it is outside the mesh.
ImpostorSurface impostorSurface() {
    // Below eight texels a side, a thin mesh would cover half of none, and vanish.
    highp float stride = max(length(dFdx(photoCoord.xy)), length(dFdy(photoCoord.xy)));
    highp float level = log2(clamp(stride, 1e-6, 0.125) * float(textureSize(photos.normals, 0).x));
    highp vec4 normal = textureLod(photos.normals, photoCoord, level);
    if (normal.a < 0.5)
        discard;

    ImpostorSurface surface;
    surface.color = impostorTint * textureLod(photos.colors, photoCoord, level).rgb / normal.a;
    surface.position = worldPosition;
    surface.normal = normalize(impostorNormalMatrix * (normal.xyz / normal.a - 0.5));
    // For the light, the rectangle turned another way. Stay in front of that one.
    highp float behind = dot(impostorBall.xyz - worldPosition, shadows[0].direction);
    surface.shadowPosition = worldPosition + shadows[0].direction * (behind + impostorBall.w);
    return surface;
}
