#version 330 core
// A mirror that shows a cube map. Use it with lit.vert.
#pragma tukor column_vectors

in vec3 worldNormal;
in vec3 toEye;
in vec4 color;

uniform struct {
    vec4 baseColor;
    samplerCube environmentTexture;
} material;
#pragma tukor default material.baseColor 1 1 1

out vec4 fragmentColor;

void main() {
    vec3 mirrored = reflect(-toEye, normalize(worldNormal));
    vec3 seen = texture(material.environmentTexture, mirrored).rgb;
    fragmentColor = material.baseColor * color * vec4(seen, 1.0);
}
