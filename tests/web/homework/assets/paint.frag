#version 330 core
uniform struct { vec3 solidColor; bool isDark; } material;
uniform struct { vec3 powerDensity; } lights[1];
out vec4 fragmentColor;

void main() {
    vec3 color = material.solidColor * lights[0].powerDensity;
    fragmentColor = vec4(material.isDark ? vec3(0.0) : color.rgb, 1.0);
}
