#version 330 core
// Places a mesh, for solid.frag, vertex_color.frag or textured.frag.
#pragma tukor column_vectors

in vec4 vertexPosition;
in vec2 vertexTexCoord;
in vec4 vertexColor;
#pragma tukor default vertexTexCoord 0 0
#pragma tukor default vertexColor 1 1 1

uniform struct { mat4 modelMatrix; vec4 tint; } gameObject;
uniform struct { mat4 viewProjMatrix; } camera;
#pragma tukor default gameObject.tint 1 1 1

out vec2 texCoord;
out vec4 color;
out float positionW; // 1, except on the infinite plane, where it divides the other outputs

void main() {
    gl_Position = camera.viewProjMatrix * (gameObject.modelMatrix * vertexPosition);
    texCoord = vertexTexCoord;
    color = vertexColor * gameObject.tint;
    positionW = vertexPosition.w;
}
