#version 330 core
// For a TREE or a BUILDING of a few pixels: all but the shadow is worked out at the vertices.
#include <tukor/foliage.glsl>
#include "air.glsl"
#include "facade.glsl"

in vec4 vertexPosition;
in vec3 vertexNormal;
in vec4 vertexColor;

#ifdef TREE
uniform struct { mat4 modelMatrix; } gameObject;
#else
uniform struct { mat4 modelMatrix; vec3 tint; } gameObject;
#endif
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 shadedColor;
#ifdef SHADOWS
out vec3 sunColor; // what the sun adds
out vec3 worldPosition;
out vec3 worldNormal;
#endif

void main() {
    vec4 position = gameObject.modelMatrix * vertexPosition;
    vec3 normal = normalize(mat3(gameObject.modelMatrix) * vertexNormal);
#ifdef TREE
    vec3 color = vertexColor.rgb * foliageTint(gameObject.modelMatrix[3].xyz, 0.4);
    vec3 shaded = color * skyLight(normal);
#else
    vec2 size = min(windowSize(vertexColor.a), 0.9);
    float glass = size.x * size.y;
    vec3 mirrored = glassColor(vertexColor, normalize(position.xyz - air.eye), normal, 0.5);
    vec3 color = wallColor(vertexColor, gameObject.tint) * (1.0 - glass);
    vec3 shaded = (color * skyLight(normal) + mirrored * glass) * openness(vertexPosition.y);
    color += glassSheen(vertexColor) * glass;
#endif
    vec4 veil = haze(position.xyz);
    vec3 sun = color * sunLight(normal) * veil.a;
    shadedColor = shaded * veil.a + veil.rgb;
#ifdef SHADOWS
    sunColor = sun;
    worldPosition = position.xyz;
    worldNormal = normal;
#else
    shadedColor = finish(shadedColor + sun).rgb;
#endif
    gl_Position = camera.viewProjMatrix * position;
}
