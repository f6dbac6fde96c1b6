#version 330 core
// Phong's lighting: ambient, diffuse and specular. Colours are shown as they are given.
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

    vec3 specularColor;
    float shininess;
    sampler2D specularTexture;
} material;
uniform struct { vec3 ambientColor; } scene;
#pragma tukor default material.shininess 32
#pragma tukor default scene.ambientColor 0.15 0.15 0.15

#include "lights.glsl"
#include "surface.glsl"
#include "shadow.glsl"

out vec4 fragmentColor;

vec3 reflected(Surface surface, vec3 specular, float shininess, vec3 toLight) {
    float facing = dot(surface.normal, toLight);
    if (facing <= 0.0)
        return vec3(0.0);
    float alignment = max(dot(reflect(-toLight, surface.normal), surface.toEye), 1e-6);
    return surface.color * facing + specular * pow(alignment, max(shininess, 1.0));
}

void main() {
    Surface surface = readSurface();
    vec3 specular = material.specularColor * texture(material.specularTexture, surface.uv).rgb;
    float shininess = material.shininess;
#ifdef CHANGES_SURFACE
    surface.specular = specular;
    surface.shininess = shininess;
    changeSurface(surface);
    surface.normal = unit(surface.normal);
    specular = surface.specular;
    shininess = surface.shininess;
#endif
    if (surface.opacity < material.alphaCutoff)
        discard;

    int count = lightsInUse();
    vec3 ambient = count > 0 ? scene.ambientColor : vec3(headlight(surface));
    vec3 sum = surface.emission + surface.color * ambient * surface.occlusion;
    float unshadowed = shadowLight(surface.position, surface.normal);
    for (int i = 0; i < count; i++) {
        vec3 toLight;
        vec3 power = incomingLight(i, surface.position, toLight);
        power *= isShadowOf(lights[i].position) ? unshadowed : 1.0;
        sum += power * reflected(surface, specular, shininess, toLight);
    }
    fragmentColor = vec4(sum, surface.opacity);
}
