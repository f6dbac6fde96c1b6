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

// Where to read a map: at `uv` like the colour map, or with MAP_COORDS at its own coordinates.
#ifdef MAP_COORDS
in vec4 normalRoughnessCoords;
in vec4 emissiveOcclusionCoords;
#define MAP_UV(own, uv) (own * material.textureScale)
#else
#define MAP_UV(own, uv) uv
#endif

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec2 uv;
    vec3 color;
    float opacity;
    vec3 emission;
    float occlusion;
#ifdef CHANGES_SURFACE
    float metallic;  // in pbr.frag
    float roughness; // in pbr.frag
    vec3 specular;   // in phong.frag
    float shininess; // in phong.frag
#endif
};

#ifdef CHANGES_SURFACE
void changeSurface(inout Surface surface); // see change_pbr.glsl and change_phong.glsl
#endif

Surface readSurface() {
    Surface surface;
    surface.position = worldPosition / positionW;
    surface.uv = texCoord / positionW * material.textureScale;
    surface.toEye = unit(toEye);

    // A geometry without normals is shaded flat.
    vec3 faceNormal = unit(cross(dFdx(surface.position), dFdy(surface.position)));
    vec2 normalUv = MAP_UV(normalRoughnessCoords.xy, surface.uv);
    vec3 normal = mappedNormal(texture(material.normalTexture, normalUv).rgb,
                               material.normalStrength, worldTangent, worldBitangent,
                               unit(worldNormal));
    surface.normal = worldNormal == vec3(0.0) ? faceNormal : gl_FrontFacing ? normal : -normal;

    vec4 base = material.baseColor * color * texture(material.colorTexture, surface.uv);
    surface.color = base.rgb;
    surface.opacity = base.a * material.opacity * texture(material.opacityTexture, surface.uv).r;
    vec4 uvs = vec4(MAP_UV(emissiveOcclusionCoords.xy, surface.uv),
                    MAP_UV(emissiveOcclusionCoords.zw, surface.uv));
    surface.emission = material.emissiveColor * texture(material.emissiveTexture, uvs.xy).rgb;
    surface.occlusion = texture(material.occlusionTexture, uvs.zw).r;
    return surface;
}

// How bright a surface is in a scene without lights, where the camera carries a lamp.
float headlight(Surface surface) {
    return 0.3 + 0.7 * abs(dot(surface.normal, surface.toEye));
}
