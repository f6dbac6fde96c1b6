#version 330 core
uniform struct { mediump sampler2DArray shapes; } material;

in vec3 shapeCoord;
in vec4 veil;
flat in float opacity;
out vec4 fragmentColor;

void main() {
    vec2 cloud = texture(material.shapes, shapeCoord).xy;
    vec3 color = mix(vec3(0.34, 0.37, 0.5), vec3(1.75, 1.35, 1.0), cloud.x * cloud.x);
    fragmentColor = vec4(color * veil.a + veil.rgb, cloud.y * opacity);
}
