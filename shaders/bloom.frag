#version 330 core
// Adds the blurred highlights to the picture.
#include <tukor/post.glsl>

uniform struct { sampler2D glow; float intensity; } material;

in vec2 texCoord;
out vec4 fragmentColor;

void main() {
    fragmentColor = texture(post.source, texCoord);
    fragmentColor.rgb += material.intensity * texture(material.glow, texCoord).rgb;
}
