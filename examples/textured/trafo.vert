#version 300 es

in vec4 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexTexCoord;

uniform struct { mat4 modelMatrix; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;

out vec3 worldNormal;
out vec2 texCoord;

void main() {
    gl_Position = vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix;
    worldNormal = (vec4(vertexNormal, 0) * gameObject.modelMatrix).xyz;
    texCoord = vertexTexCoord;
}
