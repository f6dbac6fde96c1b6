#version 330 core
// Bends a plant in the wind. No vertex moves further than `sway`, so plants can still be culled.
#pragma tukor column_vectors
#include <tukor/foliage.glsl>
#include <tukor/normals.glsl>

in vec4 vertexPosition;
in vec3 vertexNormal;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;
// These two leave `material` and `scene` for any fragment shader to declare as it likes.
uniform struct { vec3 color; float colorVariation; vec3 wind; float height; float sway; } foliage;
uniform float foliageTime; // an alias of scene.time

out vec3 worldPosition;
out vec3 worldNormal;
out vec3 plantColor;

#ifdef TEXTURED
in vec2 vertexTexCoord;
out vec2 texCoord;
#endif
#ifdef VERTEX_COLORS
in vec3 vertexColor;
#endif

void main() {
    mat3 linear = mat3(gameObject.modelMatrix);
    vec3 root = gameObject.modelMatrix[3].xyz;
    vec3 downwind = unit(transpose(linear) * foliage.wind) * min(length(foliage.wind), 1.0);
    float rise = clamp(vertexPosition.y / foliage.height, 0.0, 1.0);
    float bend = foliage.sway * rise * rise * foliageGust(root, foliage.wind, foliageTime);

    worldPosition = root + linear * (vertexPosition.xyz + downwind * bend);
    worldNormal = unit(normalMatrix(linear) * vertexNormal);
    gl_Position = camera.viewProjMatrix * vec4(worldPosition, 1.0);

    plantColor = foliage.color * foliageTint(root, foliage.colorVariation);
#ifdef VERTEX_COLORS
    plantColor *= vertexColor;
#endif
#ifdef TEXTURED
    texCoord = vertexTexCoord;
#endif
}
