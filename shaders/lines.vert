#version 330 core
// For tkr_lines_draw. Each instance is a line, widened to a quad on the screen, since neither core
// OpenGL nor WebGL promises lines of more than one pixel.
#pragma tukor column_vectors

in vec2 corner; // x: 0 at the start and 1 at the end; y: -1 or 1 for the side
in vec3 lineStart;
in vec3 lineEnd;
in vec3 lineColor;

uniform struct { mat4 viewProjMatrix; } camera;
uniform struct { vec2 viewportSize; float width; } material;

out vec3 color;
out vec3 across; // pixels from the middle, and to the edge, both times w; then w

// Moves a point that is behind the near plane along the line, onto that plane.
vec4 clipped(vec4 point, vec4 other) {
    float depth = point.z + point.w;
    float otherDepth = other.z + other.w;
    return depth < 0.0 && otherDepth > 0.0 ? mix(point, other, depth / (depth - otherDepth)) : point;
}

void main() {
    vec4 a = camera.viewProjMatrix * vec4(lineStart, 1.0);
    vec4 b = camera.viewProjMatrix * vec4(lineEnd, 1.0);
    vec4 start = clipped(a, b);
    vec4 end = clipped(b, a);

    vec2 along = (end.xy * start.w - start.xy * end.w) * material.viewportSize;
    along = dot(along, along) > 0.0 ? normalize(along) : vec2(1.0, 0.0);
    float reach = 0.5 * material.width + 0.5; // the smooth edge takes half a pixel more
    vec2 offset = vec2(-along.y, along.x) * corner.y * reach;

    gl_Position = corner.x == 0.0 ? start : end;
    gl_Position.xy += 2.0 * offset / material.viewportSize * gl_Position.w;
    color = lineColor;
    across = vec3(corner.y * reach, reach, 1.0) * gl_Position.w; // undoes perspective correction
}
