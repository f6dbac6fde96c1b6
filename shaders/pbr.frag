#version 330 core
// The metallic-roughness model of glTF. Colours are linear, and the result is encoded as sRGB
// unless tone mapping follows or LINEAR_OUTPUT is defined. A tkr_environment takes the ambient
// colour's place; so does a plain cube map, if ENVIRONMENT is defined.
#pragma tukor column_vectors

uniform struct {
    vec4 baseColor;
    float opacity;
    float alphaCutoff;
    vec3 emissiveColor;
    vec2 textureScale;
    float normalStrength;
    sampler2D colorTexture;
    sampler2D opacityTexture;
    sampler2D emissiveTexture;
    sampler2D occlusionTexture;
    sampler2D normalTexture;

    float metallic;
    float roughness;
    sampler2D metallicTexture;  // blue
    sampler2D roughnessTexture; // green
} material;
uniform struct {
    vec3 ambientColor;
#ifdef ENVIRONMENT
    samplerCube environmentTexture;
#endif
} scene;
#pragma tukor default material.roughness 0.5
#pragma tukor default scene.ambientColor 0.15 0.15 0.15

#include "environment.glsl"
#include "lights.glsl"
#include "output.glsl"
#include "surface.glsl"
#include "gltf.glsl"
#include "shadow.glsl"

out vec4 fragmentColor;

// The share of light that is mirrored, given the share `f0` when seen head-on (Schlick).
vec3 fresnel(vec3 f0, float cosine) {
    return mix(f0, vec3(1.0), pow(clamp(1.0 - cosine, 1e-6, 1.0), 5.0));
}

// The BRDF times the cosine, and times pi, so that lights are as strong as in phong.frag.
vec3 reflected(Surface surface, vec3 diffuse, vec3 f0, float roughness, vec3 toLight) {
    vec3 halfway = unit(toLight + surface.toEye);
    float nl = max(dot(surface.normal, toLight), 0.0);
    float nv = max(dot(surface.normal, surface.toEye), 1e-4);
    float nh = max(dot(surface.normal, halfway), 0.0);
    float a2 = pow(roughness, 4.0);

    // How many microfacets face halfway (GGX), and how many of them nothing hides (Smith).
    float spread = nh * nh * (a2 - 1.0) + 1.0;
    float distribution = a2 / (spread * spread);
    float visibility = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
    vec3 mirrored = fresnel(f0, dot(halfway, surface.toEye));
    return nl * mix(diffuse, vec3(distribution * visibility), mirrored);
}

vec3 surroundings(vec3 direction, float roughness) {
#ifdef ENVIRONMENT
    // Mipmaps stand in for the blur of a rough surface.
    float levels = log2(float(textureSize(scene.environmentTexture, 0).x));
    return textureLod(scene.environmentTexture, direction, roughness * (levels - 1.0)).rgb;
#else
    return scene.ambientColor;
#endif
}

vec3 ambient(Surface surface, vec3 diffuse, vec3 f0, float roughness) {
    vec3 mirrored = mix(fresnel(f0, dot(surface.normal, surface.toEye)), f0, roughness);
    return mirrored * surroundings(reflect(-surface.toEye, surface.normal), roughness) +
           (1.0 - mirrored) * diffuse * surroundings(surface.normal, 1.0);
}

void main() {
    Surface surface = readSurface();
    float metallic, roughness;
    readReflectance(surface, metallic, roughness);
#ifdef CHANGES_SURFACE
    surface.metallic = metallic;
    surface.roughness = roughness;
    changeSurface(surface);
    surface.normal = unit(surface.normal);
    metallic = clamp(surface.metallic, 0.0, 1.0);
    roughness = surface.roughness;
#endif
    if (surface.opacity < material.alphaCutoff)
        discard;
    roughness = clamp(roughness, 0.05, 1.0);
    vec3 diffuse = surface.color * (1.0 - metallic);
    vec3 f0 = mix(vec3(0.04), surface.color, metallic);

    int count = lightsInUse();
    vec3 sum = ambient(surface, diffuse, f0, roughness);
#ifndef ENVIRONMENT
    if (count == 0)
        sum = surface.color * headlight(surface) * headlight(surface);
#endif
    if (hasEnvironment())
        sum = environmentLight(surface.normal, surface.toEye, diffuse, f0, roughness);
    sum = surface.emission + sum * surface.occlusion;
    float unshadowed = shadowLight(surface.position, surface.normal);
    for (int i = 0; i < count; i++) {
        vec3 toLight;
        vec3 power = incomingLight(i, surface.position, toLight);
        power *= isShadowOf(lights[i].position) ? unshadowed : 1.0;
        sum += power * reflected(surface, diffuse, f0, roughness, toLight);
    }
    if (tkr_gltf_material.unlit > 0.5)
        sum = surface.color;
    fragmentColor = vec4(encodeOutput(sum), outputAlpha(surface, metallic, roughness));
}
