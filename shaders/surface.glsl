// What phong.frag and pbr.frag share: they declare `material`, and this reads the surface from it.
#pragma once
#include "normals.glsl"

#pragma tukor default material.baseColor 1 1 1
#pragma tukor default material.opacity 1
#pragma tukor default material.textureScale 1 1
#pragma tukor default material.normalStrength 1

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 worldTangent;
in vec3 worldBitangent;
in vec3 toEye;
in vec2 texCoord;
in vec4 color;
in float positionW;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec2 uv;
    vec3 color;
    float opacity;
    vec3 emission;
    float occlusion;
};

Surface readSurface() {
    Surface surface;
    surface.position = worldPosition / positionW;
    surface.uv = texCoord / positionW * material.textureScale;
    surface.toEye = unit(toEye);

    // A geometry without normals is shaded flat.
    vec3 faceNormal = unit(cross(dFdx(surface.position), dFdy(surface.position)));
    vec3 normal = mappedNormal(texture(material.normalTexture, surface.uv).rgb,
                               material.normalStrength, worldTangent, worldBitangent,
                               unit(worldNormal));
    surface.normal = worldNormal == vec3(0.0) ? faceNormal : gl_FrontFacing ? normal : -normal;

    vec4 base = material.baseColor * color * texture(material.colorTexture, surface.uv);
    surface.color = base.rgb;
    surface.opacity = base.a * material.opacity * texture(material.opacityTexture, surface.uv).r;
    surface.emission = material.emissiveColor * texture(material.emissiveTexture, surface.uv).rgb;
    surface.occlusion = texture(material.occlusionTexture, surface.uv).r;
    return surface;
}

// How bright a surface is in a scene without lights, where the camera carries a lamp.
float headlight(Surface surface) {
    return 0.3 + 0.7 * abs(dot(surface.normal, surface.toEye));
}
