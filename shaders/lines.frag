#version 330 core
// For tkr_lines_draw: fades out over the last pixel on either side.
#pragma tukor column_vectors

in vec3 color;
in vec3 across;

out vec4 fragmentColor;

void main() {
    fragmentColor = vec4(color, clamp((across.y - abs(across.x)) / across.z, 0.0, 1.0));
}
