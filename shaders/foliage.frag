#version 330 core
// Lights a plant from either side.
#include <tukor/diffuse.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 plantColor;
out vec4 fragmentColor;

#ifdef TEXTURED
uniform struct { sampler2D colorTexture; } material;
in vec2 texCoord;
#endif

void main() {
    vec3 color = plantColor;
#ifdef TEXTURED
    vec4 leaf = texture(material.colorTexture, texCoord);
    if (leaf.a < 0.5)
        discard;
    color *= leaf.rgb;
#endif
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    fragmentColor = vec4(color * diffuseLight(worldPosition, normal), 1.0);
}
