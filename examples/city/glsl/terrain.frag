#version 330 core
// Land, streets and shallow water. terrain.c says what the two maps hold.
#include "shade.glsl"
#include "water.glsl"

uniform struct { sampler2D colorMap; sampler2D formMap; sampler2D grain; } material;
uniform struct { float time; } scene;

in vec3 worldPosition;
out vec4 fragmentColor;

const float islandSize = 10000.0;
const float blockSize = 125.0;

// How much of a pixel a stripe covers, given the distance to its middle.
vec2 stripe(vec2 distances, float halfWidth, vec2 pixel) {
    return clamp((min(distances + pixel, halfWidth) - max(distances - pixel, -halfWidth)) / (2.0 * pixel), 0.0, 1.0);
}

float either(vec2 covers) {
    return covers.x + covers.y - covers.x * covers.y;
}

// Returns their colour, and in alpha how much of the ground they cover. They end at the shore, but
// where the map has a bridge, every fourth street that runs east goes on.
vec4 streets(vec2 place, float wet, float hasBridge) {
    vec2 pixel = 0.5 * fwidth(place) + 1e-3;
    vec2 fromMiddle = abs(mod(place + 50.0, blockSize) - 0.5 * blockSize);
    vec2 road = stripe(fromMiddle, 6.0, pixel);
    vec2 kerb = stripe(fromMiddle, 10.0, pixel);
    vec2 dashes = stripe(fromMiddle, 0.1, pixel) * step(4.0, mod(place.yx, 8.0));
    vec2 zebra = road * stripe(fromMiddle.yx - 9.0, 1.6, pixel.yx) *
                 mix(vec2(0.5), step(0.6, mod(place, 1.2)), step(pixel, vec2(0.3)));
    vec3 color = mix(vec3(0.36, 0.32, 0.26), vec3(0.125, 0.115, 0.105), either(road));
    color = mix(color, vec3(0.6), either(dashes * step(13.0, fromMiddle.yx)) + either(zebra));
    float bridge = hasBridge * kerb.y * step(mod(place.y + 50.0, 4.0 * blockSize), blockSize);
    return vec4(color, mix(either(kerb), bridge, wet));
}

void main() {
    vec2 mapCoord = worldPosition.xz / islandSize + 0.5;
    vec4 ground = texture(material.colorMap, mapCoord);
    vec4 form = texture(material.formMap, mapCoord);
    float height = ground.a * 32.0 - 28.0;
    float wet = clamp(0.5 - height * 2.0, 0.0, 1.0);
    vec2 flow = vec2(0.004 * scene.time * step(height, 0.5));
    vec3 grain = texture(material.grain, worldPosition.xz / 90.0 + flow).xyz;

    vec2 slope = form.xy * 2.0 - 1.0;
    slope += (grain.xy - 0.5) * dot(slope, slope);
    vec3 normal = vec3(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.01)), slope.y);
    float unshadowed = shadowLight(worldPosition, normal);
    vec3 light = skyLight(normal) * form.z + sunLight(normal) * unshadowed;

    vec3 water = waterColor(normalize(worldPosition - air.eye), grain.xy, -height, unshadowed);
    vec3 color = mix(ground.rgb * ground.rgb * light * (0.75 + 0.5 * grain.z), water, wet);
    vec4 street = streets(worldPosition.xz, clamp(3.0 - height, 0.0, 1.0), step(0.52, form.a));
    color = mix(color, street.rgb * light, street.a * smoothstep(0.15, 0.35, form.a));
    fragmentColor = throughAir(color, worldPosition);
}
