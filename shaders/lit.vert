#version 330 core
// Places a mesh and hands on its surface in world space, for any stock fragment shader but sky.frag.
#pragma tukor column_vectors

in vec4 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexTexCoord;
in vec3 vertexTangent;
in vec3 vertexBitangent;
in vec4 vertexColor;
#pragma tukor default vertexNormal 0 0 0
#pragma tukor default vertexTexCoord 0 0
#pragma tukor default vertexTangent 0 0 0
#pragma tukor default vertexBitangent 0 0 0
#pragma tukor default vertexColor 1 1 1

uniform struct { mat4 modelMatrix; vec4 tint; } gameObject;
uniform struct { mat4 viewProjMatrix; vec3 position; } camera;
#pragma tukor default gameObject.tint 1 1 1

out vec3 worldPosition;
out vec3 worldNormal;
out vec3 worldTangent;
out vec3 worldBitangent;
out vec3 toEye;
out vec2 texCoord;
out vec4 color;
out float positionW; // 1, except on the infinite plane, where it divides worldPosition and texCoord

#ifdef MAP_COORDS
// Two coordinates each, for a model whose maps are not all placed like its colour map.
in vec4 vertexNormalRoughnessCoords;
in vec4 vertexEmissiveOcclusionCoords;
#pragma tukor default vertexNormalRoughnessCoords 0 0 0 0
#pragma tukor default vertexEmissiveOcclusionCoords 0 0 0 0
out vec4 normalRoughnessCoords;
out vec4 emissiveOcclusionCoords;
#endif

#include "normals.glsl"

vec3 towardsEye(vec4 point) {
    mat4 rows = transpose(camera.viewProjMatrix);
    // An orthographic camera's w ignores the position, and all its rays go the way that z grows.
    if (rows[3].xyz == vec3(0.0))
        return -rows[2].xyz;
    return camera.position * point.w - point.xyz;
}

#ifdef CHANGES_VERTEX
// What a file that includes change_vertex.glsl may change. It is in the space of the model.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    vec3 bitangent;
    vec2 texCoord;
    vec4 color;
};

void changeVertex(inout Vertex vertex);

mat4 objectToWorld() {
    return gameObject.modelMatrix;
}
#endif

void main() {
    vec4 position = vertexPosition;
    vec3 normal = vertexNormal;
    vec3 tangent = vertexTangent;
    vec3 bitangent = vertexBitangent;
    texCoord = vertexTexCoord;
    color = vertexColor;
#ifdef CHANGES_VERTEX
    Vertex vertex = Vertex(position.xyz, normal, tangent, bitangent, texCoord, color);
    changeVertex(vertex);
    position.xyz = vertex.position;
    normal = vertex.normal;
    tangent = vertex.tangent;
    bitangent = vertex.bitangent;
    texCoord = vertex.texCoord;
    color = vertex.color;
#endif

    vec4 world = gameObject.modelMatrix * position;
    gl_Position = camera.viewProjMatrix * world;

    mat3 linear = mat3(gameObject.modelMatrix);
    worldPosition = world.xyz;
    worldNormal = unit(normalMatrix(linear) * normal);
    worldTangent = unit(linear * tangent);
    worldBitangent = unit(linear * bitangent);
    toEye = towardsEye(world);
    color *= gameObject.tint;
    positionW = world.w;
    gl_PointSize = 1.0;
#ifdef MAP_COORDS
    normalRoughnessCoords = vertexNormalRoughnessCoords;
    emissiveOcclusionCoords = vertexEmissiveOcclusionCoords;
#endif
}
