// Decoded image files, shared by the textures that were loaded from them. They are found by the
// file's bytes, so no clock can make a changed file look unchanged.
#ifndef TUKOR_GPU_TEXTURE_PICTURE_H
#define TUKOR_GPU_TEXTURE_PICTURE_H

#include "asset/image.h"
#include "base/hash.h"

struct picture {
    struct picture_key {
        uint64_t hash;
        uint64_t size;
    } key;              // of the file's bytes
    struct image image; // its pixels
    size_t references;  // it leaves the cache with the last
    UT_hash_handle hh;
};

// Gives the caller a reference. NULL after a message that names `name`.
struct picture *tkr__picture_decode(const void *bytes, size_t size, const char *name);

// For when the pixels are in GL. Returns the picture if it is worth holding for a later load;
// otherwise releases it and returns NULL.
struct picture *tkr__picture_keep(struct picture *picture);

void tkr__picture_release(struct picture *picture); // NULL is fine

#endif
