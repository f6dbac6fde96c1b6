#version 330 core
// Darkens the corners.
#include <tukor/post.glsl>

in vec2 texCoord;
out vec4 fragmentColor;

void main() {
    fragmentColor = texture(post.source, texCoord);
    fragmentColor.rgb *= 1.0 - smoothstep(0.3, 0.75, distance(texCoord, vec2(0.5)));
}
