#version 330 core
// Keeps the normals of just what the mesh's own material drew, which may have cut holes.

uniform struct { sampler2DArray depths; int view; } photographed;

in vec3 normal;
out vec4 fragmentColor;

void main() {
    float depth = texelFetch(photographed.depths, ivec3(gl_FragCoord.xy, photographed.view), 0).r;
    if (depth == 1.0 || gl_FragCoord.z < depth - 0.001)
        discard;
    fragmentColor = vec4(normalize(gl_FrontFacing ? normal : -normal) * 0.5 + 0.5, 1.0);
}
