// Cameras store a photograph as the sensor saw it, and note in EXIF how to turn it.
#ifndef TUKOR_ASSET_IMAGE_ORIENTATION_H
#define TUKOR_ASSET_IMAGE_ORIENTATION_H

#include "asset/image.h"

enum {
    ORIENTATION_UPRIGHT = 1,
    ORIENTATION_LAST = 8,
};

// Reads EXIF data, from its TIFF header on. What is missing or makes no sense means upright.
int tkr__exif_orientation(const uint8_t *bytes, size_t size);

// Turns 8-bit pixels upright. False if memory ran out.
bool tkr__image_orient(struct image *image, int orientation);

#endif
