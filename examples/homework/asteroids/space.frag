#version 300 es
precision highp float;
precision highp int;

in vec2 worldPosition;

out vec4 fragmentColor;

// Three numbers from 0 to 1 that look random, and are the same on every driver.
vec3 random(vec2 cell) {
    uvec2 whole = uvec2(cell + 1000.0);
    uint bits = (whole.x * 2654435761u) ^ (whole.y * 2246822519u);
    bits = (bits ^ (bits >> 15)) * 3266489917u;
    return vec3(uvec3(bits >> 24, bits >> 16, bits >> 8) & 255u) / 255.0;
}

// One star in each cell of a grid. Most are faint.
vec3 stars(vec2 p) {
    vec3 star = random(floor(p));
    float away = distance(fract(p), 0.15 + 0.7 * star.xy);
    float glow = pow(star.z, 4.0) * (1.0 - smoothstep(0.0, 0.09, away));
    return 1.5 * glow * mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.7), star.x);
}

// Waves that bend one another make the clouds.
vec3 nebula(vec2 p) {
    p += 1.3 * sin(0.45 * p.yx + 1.0);
    p += 0.5 * sin(1.1 * p.yx + 2.0);
    p += 0.2 * sin(2.7 * p.yx);
    float band = 1.0 - smoothstep(0.0, 7.5, abs(p.y - 0.35 * p.x));
    vec3 gas = mix(vec3(0.04, 0.2, 0.32), vec3(0.3, 0.08, 0.3), smoothstep(-9.0, 9.0, p.x));
    return vec3(0.02, 0.025, 0.07) + gas * band * band;
}

void main() {
    fragmentColor = vec4(nebula(worldPosition) + stars(0.9 * worldPosition) +
                             0.7 * stars(2.0 * worldPosition), 1);
}
