#version 300 es
precision highp float;
#include <tukor/srgb.glsl>

in vec3 eye;
in vec3 rayDir;

uniform struct { samplerCube environment; } material;
uniform struct { int quadricCount; } scene;
uniform struct { vec4 position; vec3 powerDensity; } lights[1];
uniform struct {
    mat4 surface;
    mat4 clipper;
    vec3 color;
    float mirror;
    float checks; // how much darker every other square is
} quadrics[16];

out vec4 fragmentColor;

const float NOTHING = 1e9;
const int BOUNCES = 3;

// The ray is e + d t. Putting that into r A r = 0 gives a t^2 + 2 b t + c = 0.
float intersect(mat4 A, mat4 B, vec4 e, vec4 d) {
    vec4 dA = d * A;
    float a = dot(dA, d);
    float b = dot(dA, e);
    float c = dot(e * A, e);
    float discriminant = b * b - a * c;
    if (discriminant < 0.0)
        return NOTHING;

    // Unlike the school formula, this form also works for a plane, where a is 0.
    float q = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant);
    vec2 roots = vec2(q != 0.0 ? c / q : -1.0, a != 0.0 ? q / a : -1.0);
    float nearest = NOTHING;
    for (int i = 0; i < 2; i++) {
        vec4 r = e + d * roots[i];
        if (roots[i] > 0.0 && dot(r * B, r) <= 0.0)
            nearest = min(nearest, roots[i]);
    }
    return nearest;
}

struct Hit {
    float t;
    vec3 normal;
    vec3 color;
    float mirror;
};

Hit firstHit(vec4 e, vec4 d) {
    Hit hit = Hit(NOTHING, vec3(0), vec3(0), 0.0);
    for (int i = 0; i < scene.quadricCount; i++) {
        float t = intersect(quadrics[i].surface, quadrics[i].clipper, e, d);
        if (t < hit.t) {
            vec4 r = e + d * t;
            float darkening = quadrics[i].checks * mod(floor(r.x) + floor(r.z), 2.0);
            // The gradient of r A r is 2 r A.
            hit = Hit(t, (r * quadrics[i].surface).xyz, quadrics[i].color * (1.0 - darkening),
                      quadrics[i].mirror);
        }
    }
    return hit;
}

bool isBlocked(vec4 e, vec4 d) {
    for (int i = 0; i < scene.quadricCount; i++)
        if (intersect(quadrics[i].surface, quadrics[i].clipper, e, d) < NOTHING)
            return true;
    return false;
}

vec3 directLight(Hit hit, vec4 point, vec3 normal, vec3 mirrored) {
    vec3 skyLight = vec3(0.14, 0.18, 0.27) * (1.0 + 0.4 * normal.y);
    vec3 diffuse = hit.color * (1.0 - hit.mirror);
    vec3 toSun = lights[0].position.xyz;
    if (dot(normal, toSun) <= 0.0 || isBlocked(point, vec4(toSun, 0)))
        return diffuse * skyLight;
    float highlight = pow(max(dot(mirrored, toSun), 0.0), 90.0);
    return diffuse * skyLight + lights[0].powerDensity * (diffuse * dot(normal, toSun) + highlight);
}

// GLSL has no recursion, so `weight` keeps how much of what the ray finds reaches the eye.
void main() {
    vec4 e = vec4(eye, 1);
    vec4 d = vec4(normalize(rayDir), 0);
    vec3 sum = vec3(0);
    vec3 weight = vec3(1);
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        Hit hit = firstHit(e, d);
        if (hit.t == NOTHING)
            break;
        vec3 normal = normalize(faceforward(hit.normal, d.xyz, hit.normal));
        e += d * hit.t + vec4(0.003 * normal, 0); // just off the surface, or it would hit itself
        d.xyz = reflect(d.xyz, normal);
        sum += weight * directLight(hit, e, normal, d.xyz);
        // Metals tint what they mirror.
        weight *= hit.mirror * (hit.mirror > 0.5 ? hit.color : vec3(1));
    }
    // Below the horizon, the sky's haze fades into deep water.
    vec3 sky = texture(material.environment, d.xyz).rgb;
    sky = mix(sky, vec3(0.03, 0.13, 0.28), 1.0 - exp(9.0 * min(d.y, 0.0)));
    fragmentColor = vec4(linearToSrgb(sum + weight * sky), 1);
}
