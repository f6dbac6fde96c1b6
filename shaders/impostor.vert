#version 330 core
// Turns a rectangle to the viewer, and picks the photograph that was taken from nearest there.
#pragma tukor column_vectors
#include <tukor/foliage.glsl>
#include <tukor/normals.glsl>

in vec2 vertexTexCoord;
in vec2 impostorCorner; // from the centre

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; vec3 position; } camera;
uniform struct {
    vec3 center; // in the model
    float radius;
    vec2 viewCounts; // sides, and rings of them
    vec2 elevations; // that of the first ring, and the step to the next
    float colorVariation;
} impostor;

out vec3 worldPosition;
out vec3 photoCoord;
flat out vec3 impostorTint;
flat out vec4 impostorBall; // around it, in the world
flat out mat3 impostorNormalMatrix;

vec3 towardsViewer(vec3 point) {
    mat4 rows = transpose(camera.viewProjMatrix);
    bool isOrthographic = rows[3].xyz == vec3(0.0); // as a shadow's is
    return isOrthographic ? -rows[2].xyz : camera.position - point;
}

void main() {
    mat3 linear = mat3(gameObject.modelMatrix);
    vec3 center = (gameObject.modelMatrix * vec4(impostor.center, 1.0)).xyz;
    impostorNormalMatrix = normalMatrix(linear);
    vec3 view = unit(transpose(impostorNormalMatrix) * towardsViewer(center)); // in the model

    vec2 heading = length(view.xz) > 1e-5 ? normalize(view.xz) : vec2(0.0, 1.0);
    float side = round(atan(heading.x, heading.y) / 6.2831853 * impostor.viewCounts.x);
    side += side < 0.0 ? impostor.viewCounts.x : 0.0;
    float elevation = asin(clamp(view.y, -1.0, 1.0));
    float ring = round((elevation - impostor.elevations.x) / impostor.elevations.y);
    ring = clamp(ring, 0.0, impostor.viewCounts.y - 1.0);
    photoCoord = vec3(vertexTexCoord, ring * impostor.viewCounts.x + side);

    vec3 right = vec3(heading.y, 0.0, -heading.x);
    vec3 up = cross(view, right);
    worldPosition = center + linear * (right * impostorCorner.x + up * impostorCorner.y);
    gl_Position = camera.viewProjMatrix * vec4(worldPosition, 1.0);

    impostorTint = foliageTint(gameObject.modelMatrix[3].xyz, impostor.colorVariation);
    impostorBall = vec4(center, length(linear[1]) * impostor.radius);
}
