// The shape of the island: a plain by a bay, with a river, in front of mountains.
#include "city.h"

#include <stdlib.h>

static const float plain_height = 4;

float random_at(int x, int y, int salt) {
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)salt * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)((bits ^ bits >> 15) >> 8) / (1 << 24);
}

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

static float value_noise(float x, float y, int salt) {
    const float far_from_zero = 4096; // so that a cast rounds down
    const int column = (int)(x + far_from_zero) - (int)far_from_zero;
    const int row = (int)(y + far_from_zero) - (int)far_from_zero;
    const float across = ease(x - (float)column);
    const float near =
        glm_lerp(random_at(column, row, salt), random_at(column + 1, row, salt), across);
    const float far =
        glm_lerp(random_at(column, row + 1, salt), random_at(column + 1, row + 1, salt), across);
    return 2 * glm_lerp(near, far, ease(y - (float)row)) - 1;
}

// Each octave is turned, so that the lattices do not line up.
static vec2s next_octave(vec2s point) {
    return (vec2s){{1.6F * point.x - 1.2F * point.y, 1.2F * point.x + 1.6F * point.y}};
}

float fractal_noise(float x, float y, int octaves) {
    vec2s point = {{x, y}};
    float sum = 0;
    float weight = 0.7F;
    for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(point.x, point.y, i);
        point = next_octave(point);
        weight /= 2;
    }
    return sum;
}

// Noise folded into crests. Detail grows with height, so valleys stay smooth.
static float ridges(float x, float y) {
    vec2s point = {{x, y}};
    float sum = 0;
    float weight = 0.55F;
    for (int i = 0; i < 7; i++) {
        const float crest = 1 - fabsf(value_noise(point.x, point.y, 20 + i));
        sum += weight * crest * crest;
        point = next_octave(point);
        weight *= 0.26F + 0.25F * crest;
    }
    return sum;
}

static float length_of(float x, float z) {
    return sqrtf(x * x + z * z);
}

// About how far inland a point is; negative at sea.
static float inland(float x, float z) {
    const float wobble = fractal_noise(x / 1100, z / 1100, 4);
    const float coast = 4600 - sqrtf(length_of(x * x, z * z)) + 330 * wobble;
    const float bay = length_of((x - 900) * 0.72F, z - 3500) - 1750 + 200 * wobble;
    return fminf(coast, bay);
}

static float height_of(float x, float z) {
    const float shore = inland(x, z);
    const float course = 520 + 260 * sinf(z / 430) + 420 * sinf(z / 1150 + 2.4F);
    const float bank = fabsf(x - course) - glm_lerp(-20, 105, glm_smoothstep(-2600, 2200, z));
    const float plain = glm_clamp(fminf(shore * 0.07F, bank * 0.25F), -30, plain_height);
    const float beyond_town = length_of(x * 0.74F, fminf(z - 1000, (z - 1000) * 0.5F)) - 1900;
    if (shore <= 0 || beyond_town <= 0)
        return plain;
    const float northerly = glm_lerp(0.3F, 1, glm_smoothstep(1500, -2200, z));
    const float mass = glm_smoothstep(0, 2300, beyond_town) * glm_smoothstep(0, 1150, shore) *
                       glm_smoothstep(0, 800, bank + fmaxf(-1500 - z, 0) * 0.5F);
    return plain + 1300 * northerly * mass * (0.12F + ridges(x / 1700 + 3.1F, z / 1700 + 8.4F));
}

bool land_raise(struct city *city) {
    const int cells = city->options.map_cells;
    const float step = ISLAND_SIZE / (float)cells;
    city->heights = calloc((size_t)(cells + 1) * (size_t)(cells + 1), sizeof *city->heights);
    for (int row = 0; city->heights && row <= cells; row++)
        for (int column = 0; column <= cells; column++)
            city->heights[row * (cells + 1) + column] = height_of(
                (float)column * step - ISLAND_SIZE / 2, (float)row * step - ISLAND_SIZE / 2);
    return city->heights != NULL;
}

float land_height(const struct city *city, float x, float z) {
    const int cells = city->options.map_cells;
    const float u = glm_clamp(x / ISLAND_SIZE + 0.5F, 0, 0.99999F) * (float)cells;
    const float v = glm_clamp(z / ISLAND_SIZE + 0.5F, 0, 0.99999F) * (float)cells;
    const float *north = &city->heights[(int)v * (cells + 1) + (int)u];
    const float *south = north + cells + 1;
    const float across = u - (float)(int)u;
    return glm_lerp(glm_lerp(north[0], north[1], across), glm_lerp(south[0], south[1], across),
                    v - (float)(int)v);
}

vec3s land_normal(const struct city *city, float x, float z) {
    const float step = ISLAND_SIZE / (float)city->options.map_cells;
    const float east = land_height(city, x + step, z) - land_height(city, x - step, z);
    const float south = land_height(city, x, z + step) - land_height(city, x, z - step);
    return glms_vec3_normalize((vec3s){{-east, 2 * step, -south}});
}

float land_forest(const struct city *city, float x, float z) {
    const float height = land_height(city, x, z);
    if (height < 2.5F || height > 750)
        return 0;
    const float patches = fractal_noise(x / 520 + 40, z / 520, 3);
    const float on_slopes = 0.55F * glm_smoothstep(5, 70, height) - 0.25F;
    return glm_smoothstep(0, 0.15F, patches + on_slopes) *
           glm_smoothstep(750, 480, height - 200 * patches);
}
