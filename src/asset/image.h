// Image files to plain memory, and pixels to PNG. Every failure is reported here, by file name.
#ifndef TUKOR_ASSET_IMAGE_H
#define TUKOR_ASSET_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    IMAGE_SIDE_LIMIT = 32768,
    IMAGE_PIXEL_LIMIT = 16384 * 16384,
    IMAGE_HDR_PIXEL_LIMIT = 8192 * 8192,
};

// The first row is the top of the picture as it is meant to be seen. One pointer is NULL.
struct image {
    int width, height;
    uint8_t *rgba;
    float *hdr; // RGBA floats instead, for .hdr
};

// Both leave `*image` zeroed on failure. `name` stands for the bytes in messages.
bool tkr__image_load(struct image *image, const char *path);
bool tkr__image_decode(struct image *image, const void *bytes, size_t size, const char *name);

void tkr__image_free(struct image *image);

// Turns a picture upside down, since GL gives the bottom row first. `row_size` is in bytes.
void tkr__flip_rows(void *pixels, size_t row_size, size_t height);

// The first row of `rgba` is the top.
bool tkr__image_save_png(const char *path, int width, int height, const uint8_t *rgba);

// Decompresses zlib's format, which PNG and FBX share. False, with no message, unless that gives
// exactly `size` bytes.
bool tkr__inflate(const void *packed, size_t packed_size, void *bytes, size_t size);

#endif
