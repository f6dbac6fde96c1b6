#version 330 core
// The pass of a chain that has no other.
#include <tukor/post.glsl>

in vec2 texCoord;
out vec4 fragmentColor;

void main() {
    fragmentColor = texture(post.source, texCoord);
}
