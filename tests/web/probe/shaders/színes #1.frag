#version 330 core
uniform struct {
    vec3 solidColor;
    float brightness;
    bool inverted;
    int blueSteps[2];
} material;
out vec4 fragmentColor;

void main() {
    vec3 color = material.solidColor * material.brightness;
    color.b += 0.2 * float(material.blueSteps[0] + material.blueSteps[1]);
    fragmentColor = vec4(material.inverted ? 1.0 - color : color, 1.0);
}
