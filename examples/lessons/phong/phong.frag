#version 330 core

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 toEye;

uniform struct { vec3 diffuseColor; vec3 specularColor; float shininess; } material;
uniform struct { vec3 ambientColor; } scene;
uniform struct { vec4 position; vec3 powerDensity; } lights[1];

out vec4 fragmentColor;

void main() {
    // Blending across the triangle has shortened the vectors.
    vec3 normal = normalize(worldNormal);
    vec3 view = normalize(toEye);
    // w is 0 for a directional light, whose "position" is then the direction towards it.
    vec3 toLight = normalize(lights[0].position.xyz - worldPosition * lights[0].position.w);

    // Diffuse: a slanted surface catches less light, and scatters it equally in all directions.
    float facing = max(dot(normal, toLight), 0.0);
    // Specular: the highlight is where the mirrored light goes towards the eye.
    float alignment = max(dot(reflect(-toLight, normal), view), 0.0);
    float highlight = pow(alignment, material.shininess) * smoothstep(0.0, 0.2, facing);

    vec3 reflected = material.diffuseColor * facing + material.specularColor * highlight;
    vec3 ambient = material.diffuseColor * scene.ambientColor;
    fragmentColor = vec4(ambient + lights[0].powerDensity * reflected, 1.0);
}
