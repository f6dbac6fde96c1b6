#version 330 core
// Writes a depth texture into the depth buffer, for tkr_copy_depth. Goes with fullscreen.vert.

uniform struct { sampler2D copiedDepth; } material;

in vec2 texCoord;

out vec4 fragmentColor;

void main() {
    gl_FragDepth = texture(material.copiedDepth, texCoord).r;
    fragmentColor = vec4(0.0);
}
