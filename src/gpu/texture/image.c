// The public calls for plain pixels. None of them needs a context.
#include "asset/image.h"
#include "base/memory.h"
#include "base/message.h"
#include "gpu/texture/read.h"

#include <math.h>

static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static uint8_t *take_bytes(const struct image *image) {
    const size_t count = (size_t)image->width * (size_t)image->height * 4;
    if (image->rgba)
        return tkr__duplicate(image->rgba, count);
    uint8_t *rgba = tkr__allocate(count, 1);
    for (size_t i = 0; rgba && i < count; i++)
        rgba[i] = tkr__narrow_to_byte(i % 4 == 3 ? image->hdr[i] : encode_srgb(image->hdr[i]));
    return rgba;
}

tkr_image tkr_image_load_(tkr_site site, const char *path) {
    struct image image;
    if (!ENTER_ANY_TIME(site) || !REQUIRE(path, "the path is NULL") ||
        !tkr__image_load(&image, path))
        return (tkr_image){0};
    const tkr_image loaded = {image.width, image.height, take_bytes(&image)};
    tkr__image_free(&image);
    return loaded.rgba ? loaded : (tkr_image){0};
}

bool tkr_image_save_(tkr_site site, const char *path, const tkr_image *image) {
    return ENTER_ANY_TIME(site) && REQUIRE(path, "the path is NULL") &&
           REQUIRE(image && image->rgba, "the image has no pixels") &&
           REQUIRE(image->width > 0 && image->height > 0,
                   "the image is %d by %d; its width and height must be at least 1", image->width,
                   image->height) &&
           tkr__image_save_png(path, image->width, image->height, image->rgba);
}

void tkr_image_free(tkr_image *image) {
    if (!image)
        return;
    tkr__free(image->rgba);
    *image = (tkr_image){0};
}
