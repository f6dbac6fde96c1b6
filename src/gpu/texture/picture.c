#include "gpu/texture/picture.h"

// Past this, decoding a file again is the lesser evil.
static const size_t kept_byte_limit = 256U << 20;

// The largest half float. Anything brighter would be stored as infinity.
static const float half_limit = 65504;

static struct picture *pictures;
static size_t kept_bytes;

static size_t number_count(const struct image *image) {
    return (size_t)image->width * (size_t)image->height * 4;
}

static size_t byte_count(const struct image *image) {
    return number_count(image) * (image->hdr ? sizeof(float) : 1);
}

static void free_picture(struct picture *picture) {
    tkr__image_free(&picture->image);
    tkr__free(picture);
}

static struct picture *add_picture(struct picture_key key, const void *bytes, const char *name) {
    struct picture *picture = NEW(struct picture);
    if (!picture)
        return NULL;
    picture->key = key;
    if (tkr__image_decode(&picture->image, bytes, (size_t)key.size, name))
        HASH_ADD(hh, pictures, key, sizeof key, picture);
    if (!HASH_WAS_ADDED(picture)) {
        free_picture(picture);
        return NULL;
    }
    float *hdr = picture->image.hdr;
    for (size_t i = 0; hdr && i < number_count(&picture->image); i++)
        hdr[i] = hdr[i] < half_limit ? hdr[i] : half_limit;
    kept_bytes += byte_count(&picture->image);
    return picture;
}

struct picture *tkr__picture_decode(const void *bytes, size_t size, const char *name) {
    const struct picture_key key = {tkr__hash(HASH_INITIAL_STATE, bytes, size), size};
    struct picture *picture = NULL;
    HASH_FIND(hh, pictures, &key, sizeof key, picture);
    if (!picture)
        picture = add_picture(key, bytes, name);
    if (picture)
        picture->references++;
    return picture;
}

struct picture *tkr__picture_keep(struct picture *picture) {
    if (kept_bytes <= kept_byte_limit)
        return picture;
    tkr__picture_release(picture);
    return NULL;
}

void tkr__picture_release(struct picture *picture) {
    if (!picture || --picture->references > 0)
        return;
    kept_bytes -= byte_count(&picture->image);
    HASH_DEL(pictures, picture);
    free_picture(picture);
}
