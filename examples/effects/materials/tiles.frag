// The stock PBR shader, with a checkerboard of polished and matt tiles.
#include <tukor/change_pbr.glsl>

uniform struct { float tileSize; } material;

void changeSurface(inout Surface surface) {
    vec2 wave = sin(surface.position.xz * 3.14159 / material.tileSize);
    float isDark = smoothstep(-1.0, 1.0, wave.x * wave.y / max(fwidth(wave.x * wave.y), 1e-6));
    surface.color *= mix(1.0, 0.45, isDark);
    surface.roughness = mix(0.8, 0.35, isDark);
}
