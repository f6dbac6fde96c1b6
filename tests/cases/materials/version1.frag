#version 330 core
uniform struct {
    vec3 color;
    int steps;
    uint mask;
    bool lit;
    float ramp[3];
    float limit;
    mat2 turn;
    sampler2D plain;
    sampler2D image;
    samplerCube sky;
} material;
uniform struct { float gain; } program;
uniform struct { float wear; } paint;
uniform float u_Blue;
out vec4 result;
void main() {
    float all = float(material.steps) + float(material.mask) + float(material.lit) +
                material.ramp[material.steps] + material.limit + material.turn[1].x + paint.wear +
                texture(material.plain, vec2(0)).x + texture(material.image, vec2(0)).x +
                texture(material.sky, vec3(1)).x;
    result = all == 0.5 ? vec4(0) : vec4(material.color * program.gain + vec3(0, GREEN, u_Blue), 1);
}
