// Grass with lighter and darker patches.
#include <tukor/change_pbr.glsl>
#include <tukor/noise.glsl>

void changeSurface(inout Surface surface) {
    float patches = gradientNoise(0.35 * surface.position) + 0.4 * gradientNoise(3.0 * surface.position);
    surface.color *= 1.0 + patches * vec3(0.5, 0.3, 0.1);
    surface.roughness = 1.0;
}
