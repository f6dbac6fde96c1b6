#version 330 core
in vec4 vertexPosition;
in vec3 vertexNormal;
in vec4 vertexColor;

uniform struct { mat4 modelMatrix; vec3 tint; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 worldPosition;
out vec2 wallCoord; // along the wall and up, in the model
flat out vec3 normal;
flat out vec4 paint;
flat out vec3 tint;

void main() {
    vec4 position = gameObject.modelMatrix * vertexPosition;
    worldPosition = position.xyz;
    wallCoord = vec2(abs(vertexNormal.x) > 0.5 ? vertexPosition.z : vertexPosition.x, vertexPosition.y);
    normal = normalize(mat3(gameObject.modelMatrix) * vertexNormal);
    paint = vertexColor;
    tint = gameObject.tint;
    gl_Position = camera.viewProjMatrix * position;
}
