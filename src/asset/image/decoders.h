// The parts of the image loader. Each reports its own failures.
#ifndef TUKOR_ASSET_IMAGE_DECODERS_H
#define TUKOR_ASSET_IMAGE_DECODERS_H

#include "asset/image.h"

struct encoded_image {
    const uint8_t *bytes;
    size_t size;
    const char *name;
};

// These report and return false.
bool tkr__image_refuse(const struct encoded_image *file, const char *cause);
bool tkr__image_refuse_damaged(const struct encoded_image *file, const char *detail);
bool tkr__image_refuse_truncated(const struct encoded_image *file);

// Holds a size from a file's header against the limits.
bool tkr__image_check_size(const struct encoded_image *file, int64_t width, int64_t height,
                           bool is_hdr);

enum {
    ORIENTATION_UPRIGHT = 1,
    ORIENTATION_LAST = 8,
};

// Reads EXIF data, from its TIFF header on. What is missing or makes no sense means upright.
int tkr__exif_orientation(const uint8_t *bytes, size_t size);

// Turns 8-bit pixels upright. False if memory ran out.
bool tkr__image_orient(struct image *image, int orientation);

// Walks the parts of a PNG or JPEG file, for the damage that stb_image overlooks and for the EXIF
// orientation. Any other file passes.
bool tkr__image_inspect(const struct encoded_image *file, int *orientation);

// PGM and PPM, which stb_image misreads unless they are binary and their maximum is 255.
bool tkr__netpbm_recognise(const struct encoded_image *file);
bool tkr__netpbm_decode(const struct encoded_image *file, struct image *image);

// A build without TUKOR_HAS_WEBP recognises WebP, and refuses it.
bool tkr__webp_recognise(const struct encoded_image *file);
bool tkr__webp_decode(const struct encoded_image *file, struct image *image);

bool tkr__stb_decode(const struct encoded_image *file, struct image *image);

// The checksum of a PNG chunk.
uint32_t tkr__stb_crc32(const uint8_t *bytes, size_t size);

// New memory, or NULL.
uint8_t *tkr__stb_encode_png(int width, int height, const uint8_t *rgba, size_t *size);

#endif
