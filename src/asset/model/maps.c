// Turns heights into normals, and opacity in alpha into opacity in red.
#include "asset/model/maps.h"

// From black to white, as a part of the picture's side. No format says how high a bump is.
#define BUMP_HEIGHT 0.01F

static size_t count_pixels(const struct image *image) {
    return (size_t)image->width * (size_t)image->height;
}

// Normals have a length of about 1 and point out of the surface, which few other colours do.
static bool holds_normals(const struct image *image) {
    size_t normal_count = 0;
    for (size_t i = 0; i < count_pixels(image); i++) {
        const uint8_t *pixel = image->rgba + 4 * i;
        const vec3s color = {{pixel[0], pixel[1], pixel[2]}};
        const vec3s vector = glms_vec3_subs(glms_vec3_divs(color, 127.5F), 1);
        const bool is_grey = pixel[0] == pixel[1] && pixel[1] == pixel[2];
        normal_count += !is_grey && vector.z > 0 && fabsf(glms_vec3_norm2(vector) - 1) < 0.5F;
    }
    return normal_count > count_pixels(image) / 2;
}

static bool uses_alpha(const struct image *image) {
    for (size_t i = 0; i < count_pixels(image); i++) {
        if (image->rgba[4 * i + 3] < UINT8_MAX)
            return true;
    }
    return false;
}

bool tkr__map_needs_conversion(enum material_map map, const struct image *image) {
    return image->rgba && ((map == MAP_BUMP && !holds_normals(image)) ||
                           (map == MAP_OPACITY && uses_alpha(image)));
}

// The picture repeats past its edges.
static float height_at(const struct image *image, int x, int y) {
    const size_t column = (size_t)((x + image->width) % image->width);
    const size_t row = (size_t)((y + image->height) % image->height);
    const uint8_t *pixel = image->rgba + 4 * (row * (size_t)image->width + column);
    return BUMP_HEIGHT * (float)(pixel[0] + pixel[1] + pixel[2]) / (3 * UINT8_MAX);
}

// Green is towards the top of the picture.
static void write_normal(const struct image *heights, int x, int y, uint8_t pixel[4]) {
    const vec3s normal = glms_vec3_normalize((vec3s){{
        (height_at(heights, x - 1, y) - height_at(heights, x + 1, y)) * (float)heights->width,
        (height_at(heights, x, y + 1) - height_at(heights, x, y - 1)) * (float)heights->height,
        2,
    }});
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lroundf(127.5F * (normal.raw[i] + 1));
}

uint8_t *tkr__map_convert(enum material_map map, const struct image *image) {
    uint8_t *pixels = tkr__allocate(count_pixels(image), 4);
    size_t offset = 0;
    for (int y = 0; pixels && y < image->height; y++) {
        for (int x = 0; x < image->width; x++, offset += 4) {
            if (map == MAP_BUMP)
                write_normal(image, x, y, pixels + offset);
            else
                memset(pixels + offset, image->rgba[offset + 3], 3);
            pixels[offset + 3] = UINT8_MAX;
        }
    }
    return pixels;
}
