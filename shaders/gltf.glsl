// The parts of glTF's materials that pbr.frag reads in addition to surface.glsl.
#pragma once
#include "surface.glsl"

// These are members of `material` too. They stand apart because a vertex shader that declares
// pbr.frag's struct must have exactly its members.
uniform struct {
    float occlusionStrength;
    float unlit;  // 1 shows the colour as it is
    float opaque; // 1 ignores the alpha of colorTexture, except for the cutoff
#ifdef SPECULAR_GLOSSINESS
    vec3 specularColor;
    sampler2D specularTexture; // with the glossiness in alpha
#endif
#ifdef TRANSMISSION
    float transmissionFactor;
    sampler2D transmissionTexture; // red
    float transmissionCoords; // 0 to 3: those of the colour, roughness, emissive or occlusion map
#endif
} tkr_gltf_material;
#pragma tukor default tkr_gltf_material.occlusionStrength 1

// Reads the maps for metallic and roughness, or finds both from a specular colour and glossiness.
void readReflectance(inout Surface surface, out float metallic, out float roughness) {
    vec2 uv = MAP_UV(normalRoughnessCoords.zw, surface.uv);
    metallic = material.metallic * texture(material.metallicTexture, uv).b;
    roughness = material.roughness * texture(material.roughnessTexture, uv).g;
#ifdef SPECULAR_GLOSSINESS
    vec4 texel = texture(tkr_gltf_material.specularTexture, uv);
    vec3 specular = tkr_gltf_material.specularColor * texel.rgb;
    vec3 diffuse = surface.color * (1.0 - max(specular.r, max(specular.g, specular.b)));
    // Every surface mirrors 4% of the light. What it mirrors beyond that counts as metal.
    vec3 metal = max(specular - 0.04, 0.0) / 0.96;
    surface.color = diffuse + metal;
    metallic = dot(metal, vec3(1.0)) / max(dot(surface.color, vec3(1.0)), 1e-6);
    roughness = 1.0 - (1.0 - roughness) * texel.a;
#endif
    surface.occlusion = 1.0 + tkr_gltf_material.occlusionStrength * (surface.occlusion - 1.0);
}

// The alpha to write, given the opacity that was compared with the cutoff.
float outputAlpha(Surface surface, float metallic, float roughness) {
    float alpha = surface.opacity;
    // An opaque material ignores its picture's alpha, but a program can still fade it.
    if (tkr_gltf_material.opaque > 0.5) {
        alpha = material.baseColor.a * (material.alphaCutoff > 0.0 ? 1.0 : material.opacity);
#ifndef IGNORE_VERTEX_ALPHA
        alpha *= color.a; // which holds the object's tint
#endif
    }
#ifdef TRANSMISSION
    // Blending stands in for glass. It hides more if it is tinted, rough or seen from the side.
    vec2 uvs[4] = vec2[](surface.uv, MAP_UV(normalRoughnessCoords.zw, surface.uv),
                         MAP_UV(emissiveOcclusionCoords.xy, surface.uv),
                         MAP_UV(emissiveOcclusionCoords.zw, surface.uv));
    vec2 uv = uvs[clamp(int(tkr_gltf_material.transmissionCoords), 0, 3)];
    float share = tkr_gltf_material.transmissionFactor *
                  texture(tkr_gltf_material.transmissionTexture, uv).r;
    float grazing = clamp(1.0 - dot(surface.normal, surface.toEye), 1e-6, 1.0);
    float clarity = dot(surface.color, vec3(0.32)) * (1.0 - 0.5 * roughness);
    clarity *= 1.0 - pow(grazing, 5.0);
    alpha *= 1.0 - share * (1.0 - metallic) * min(clarity, 1.0);
#endif
    return alpha;
}
