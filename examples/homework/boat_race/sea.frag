#version 330 core
// The sea is flat, so that planar shadows can lie on it. Only its normals have waves.
#include <tukor/lights.glsl>

in vec3 worldPosition;
in vec3 toEye;
in float positionW; // 0 at the horizon of the infinite plane

uniform struct { float sunlight; samplerCube environmentTexture; } material;
uniform struct { float time; } scene;

out vec4 fragmentColor;

// The slope of a sine wave that runs along k. Short waves are slower.
vec2 wave(vec2 p, vec2 k) {
    return normalize(k) * cos(dot(p, k) + 1.5 * sqrt(length(k)) * scene.time);
}

void main() {
    vec2 p = worldPosition.xz / positionW;
    float range = length(toEye) / positionW;
    vec3 view = normalize(toEye);

    // Each wave bends the next, which hides their regularity.
    vec2 slope = wave(p, vec2(0.5, 0.3));
    slope += wave(p + slope, vec2(-0.7, 1.1));
    slope += 0.8 * wave(p + 0.4 * slope, vec2(2.3, 0.9));
    slope += 0.6 * wave(p + 0.25 * slope, vec2(-1.9, -4.1));
    slope *= 0.05 / (1.0 + 0.0006 * range * range); // far waves would only shimmer
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));

    vec3 toSun = lights[0].position.xyz;
    vec3 sun = material.sunlight * lights[0].powerDensity;
    vec3 water = vec3(0.02, 0.21, 0.38) + sun * vec3(0.04, 0.45, 0.52) * dot(normal, toSun);

    // The flatter the view, the more of the sky is mirrored.
    vec3 mirrored = reflect(-view, normal);
    vec3 sky = texture(material.environmentTexture, vec3(mirrored.x, abs(mirrored.y), mirrored.z)).rgb;
    float fresnel = 0.05 + 0.75 * pow(clamp(1.0 - dot(normal, view), 0.0, 1.0), 5.0);
    float glint = pow(max(dot(mirrored, toSun), 0.0), 200.0);
    fragmentColor = vec4(mix(water, sky, fresnel) + sun * glint, 1.0);
}
