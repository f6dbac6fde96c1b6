// Checks of the PNG files that a program saves.
#include "app/cases.h"

#include "asset/image.h"

#include <stdlib.h>

void assert_png_size(const char *path, int width, int height) {
    struct image image;
    ck_assert_msg(tkr__image_load(&image, path), "cannot load %s", path);
    ck_assert_int_eq(image.width, width);
    ck_assert_int_eq(image.height, height);
    tkr__image_free(&image);
}

void assert_png_pixel(const char *path, int x, int y, struct pixel expected) {
    struct image image;
    ck_assert_msg(tkr__image_load(&image, path), "cannot load %s", path);
    ck_assert_mem_eq(image.rgba + 4 * ((size_t)y * image.width + x), &expected, sizeof expected);
    tkr__image_free(&image);
}

// A window's rows run the other way from a framebuffer's, so pixels on an edge may differ.
void assert_pngs_alike(const char *path, const char *other_path) {
    struct image image;
    struct image other;
    ck_assert(tkr__image_load(&image, path));
    ck_assert(tkr__image_load(&other, other_path));
    ck_assert(image.width == other.width && image.height == other.height);
    const size_t size = 4 * (size_t)image.width * (size_t)image.height;
    size_t differences = 0;
    for (size_t i = 0; i < size; i++)
        differences += abs(image.rgba[i] - other.rgba[i]) > 8;
    ck_assert_uint_le(differences, size / 200);
    tkr__image_free(&image);
    tkr__image_free(&other);
}
