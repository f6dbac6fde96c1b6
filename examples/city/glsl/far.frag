#version 330 core
in vec3 shadedColor;
out vec4 fragmentColor;

#ifdef SHADOWS
#include <tukor/shadow.glsl>

in vec3 sunColor;
in vec3 worldPosition;
in vec3 worldNormal;
#endif

void main() {
    fragmentColor = vec4(shadedColor, 1.0);
#ifdef SHADOWS
    fragmentColor.rgb += sunColor * shadowLight(worldPosition, worldNormal);
#endif
}
