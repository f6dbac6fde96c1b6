#version 330 core
// Takes a triangle, and gives a line that stands on its centre.
layout(triangles) in;
layout(line_strip, max_vertices = 2) out;

in vec3 corner[];

uniform struct { mat4 viewProjMatrix; } camera;
uniform struct { float lineLength; } material;

out float height; // 0 at the surface, and 1 at the tip

void main() {
    vec3 center = (corner[0] + corner[1] + corner[2]) / 3.0;
    vec3 normal = normalize(cross(corner[1] - corner[0], corner[2] - corner[0]));
    for (int end = 0; end < 2; end++) {
        height = float(end);
        gl_Position = camera.viewProjMatrix * vec4(center + normal * material.lineLength * height, 1);
        EmitVertex();
    }
    EndPrimitive();
}
