// Chooses a decoder for an image, and words the errors of all decoders.
#include "asset/image.h"

#include "asset/image/decoders.h"
#include "asset/signature.h"
#include "base/io/file.h"
#include "base/memory.h"
#include "base/message.h"

#define CANNOT_LOAD "cannot load the image \"%s\": "

bool tkr__image_refuse(const struct encoded_image *file, const char *cause) {
    tkr__error(TKR_CODE_BAD_IMAGE, CANNOT_LOAD "%s", file->name, cause);
    return false;
}

bool tkr__image_refuse_damaged(const struct encoded_image *file, const char *detail) {
    tkr__error(TKR_CODE_BAD_IMAGE, CANNOT_LOAD "it is damaged (%s); save it again as PNG or JPEG",
               file->name, detail);
    return false;
}

bool tkr__image_refuse_truncated(const struct encoded_image *file) {
    return tkr__image_refuse(file, "it is cut short; copy or download it again");
}

bool tkr__image_check_size(const struct encoded_image *file, int64_t width, int64_t height,
                           bool is_hdr) {
    if (width < 1 || height < 1)
        return tkr__image_refuse_damaged(file, "it has no pixels");
    const int pixel_limit = is_hdr ? IMAGE_HDR_PIXEL_LIMIT : IMAGE_PIXEL_LIMIT;
    if (width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT && width * height <= pixel_limit)
        return true;
    tkr__error(TKR_CODE_LIMIT,
               CANNOT_LOAD "it is %lld x %lld pixels, over the limit of %d a side and %d in all; "
                           "scale it down",
               file->name, (long long)width, (long long)height, IMAGE_SIDE_LIMIT, pixel_limit);
    return false;
}

static bool may_be_readable(const struct encoded_image *file) {
    if (file->size == 0)
        return tkr__image_refuse(file, "it is empty; copy or download it again");
    const char *description = tkr__describe_wrong_file(file->bytes, file->size);
    const char *format = tkr__name_foreign_image(file->bytes, file->size);
    if (description) {
        tkr__error(TKR_CODE_BAD_IMAGE, CANNOT_LOAD "it is %s", file->name, description);
    } else if (format) {
        tkr__error(TKR_CODE_BAD_IMAGE,
                   CANNOT_LOAD "it is in the %s format, which Tukor does not read; convert it to "
                               "PNG or JPEG",
                   file->name, format);
    }
    return !description && !format;
}

static bool decode_pixels(const struct encoded_image *file, struct image *image) {
    if (tkr__webp_recognise(file))
        return tkr__webp_decode(file, image);
    return tkr__netpbm_recognise(file) ? tkr__netpbm_decode(file, image)
                                       : tkr__stb_decode(file, image);
}

bool tkr__image_decode(struct image *image, const void *bytes, size_t size, const char *name) {
    const struct encoded_image file = {bytes, size, name};
    int orientation = ORIENTATION_UPRIGHT;
    *image = (struct image){0};
    if (may_be_readable(&file) && tkr__image_inspect(&file, &orientation) &&
        decode_pixels(&file, image) && tkr__image_orient(image, orientation))
        return true;
    tkr__image_free(image);
    return false;
}

bool tkr__image_load(struct image *image, const char *path) {
    struct file file;
    *image = (struct image){0};
    const bool is_loaded = tkr__file_read(&file, path, "image", FILE_SIZE_LIMIT) &&
                           tkr__image_decode(image, file.bytes, file.size, file.path);
    tkr__file_free(&file);
    return is_loaded;
}

void tkr__flip_rows(void *pixels, size_t row_size, size_t height) {
    for (size_t row = 0; row < height / 2; row++) {
        uint8_t *upper = (uint8_t *)pixels + row * row_size;
        uint8_t *lower = (uint8_t *)pixels + (height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            const uint8_t swapped = upper[i];
            upper[i] = lower[i];
            lower[i] = swapped;
        }
    }
}

void tkr__image_free(struct image *image) {
    tkr__free(image->rgba);
    tkr__free(image->hdr);
    *image = (struct image){0};
}

bool tkr__image_save_png(const char *path, int width, int height, const uint8_t *rgba) {
    if (width < 1 || height < 1 || width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT ||
        width * height > IMAGE_PIXEL_LIMIT) {
        tkr__error(TKR_CODE_LIMIT,
                   "cannot write \"%s\": an image of %d x %d pixels is empty or too large", path,
                   width, height);
        return false;
    }
    size_t size = 0;
    uint8_t *png = tkr__stb_encode_png(width, height, rgba, &size);
    const bool is_saved = png && tkr__file_write(path, png, size);
    tkr__free(png);
    return is_saved;
}
