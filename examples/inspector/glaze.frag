#version 330 core
// Edit and save this while the example runs. A new member gets its widget at once.

in vec3 worldNormal;
in vec3 toEye;
in vec2 texCoord;

uniform struct {
    vec3 glazeColor;
    vec3 stripeColor;
    int stripes;
    float twist;
    float shininess;
    bool checkered;
    sampler2D tileTexture;
} material;
uniform struct { vec4 position; vec3 powerDensity; } lights[1];

out vec4 fragmentColor;

void main() {
    float wave = sin(6.2832 * (float(material.stripes) * texCoord.x + material.twist * texCoord.y));
    vec3 color = mix(material.glazeColor, material.stripeColor, smoothstep(0.4, 0.5, wave));
    if (material.checkered)
        color *= texture(material.tileTexture, 4.0 * texCoord).rgb;

    vec3 normal = normalize(worldNormal);
    vec3 toLight = normalize(lights[0].position.xyz);
    float facing = max(dot(normal, toLight), 0.0);
    float glint = pow(max(dot(normal, normalize(toLight + normalize(toEye))), 0.001), material.shininess);
    fragmentColor = vec4(0.25 * color + lights[0].powerDensity * (color + glint) * facing, 1.0);
}
