#include "app/cases.h"

#include "asset/image.h"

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
