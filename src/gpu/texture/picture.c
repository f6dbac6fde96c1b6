// Images in main memory: the cache of decoded files, and the public calls for plain pixels. None of
// it needs a context.
#include "gpu/texture/picture.h"

#include "base/assert.h"
#include "base/message.h"
#include "gpu/texture/storage.h"

// Past this, decoding a file again is better than the memory that keeping it takes.
static const size_t kept_byte_limit = 256U << 20;

// The largest half float. Anything brighter would be stored as infinity.
static const float half_limit = 65504;

static struct {
    struct picture *pictures; // a hash table
    size_t bytes;             // of all their pixels
} cache;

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
        HASH_ADD(hh, cache.pictures, key, sizeof key, picture);
    if (!HASH_WAS_ADDED(picture)) {
        free_picture(picture);
        return NULL;
    }
    float *hdr = picture->image.hdr;
    for (size_t i = 0; hdr && i < number_count(&picture->image); i++)
        hdr[i] = hdr[i] < half_limit ? hdr[i] : half_limit;
    cache.bytes += byte_count(&picture->image);
    return picture;
}

struct picture *tkr__picture_decode(const void *bytes, size_t size, const char *name) {
    const struct picture_key key = {tkr__hash(HASH_INITIAL_STATE, bytes, size), size};
    struct picture *picture = NULL;
    HASH_FIND(hh, cache.pictures, &key, sizeof key, picture);
    if (!picture)
        picture = add_picture(key, bytes, name);
    if (picture)
        picture->references++;
    return picture;
}

struct picture *tkr__picture_keep(struct picture *picture) {
    if (cache.bytes <= kept_byte_limit)
        return picture;
    tkr__picture_release(picture);
    return NULL;
}

void tkr__picture_release(struct picture *picture) {
    ASSERT(!picture || picture->references > 0);
    if (!picture || --picture->references > 0)
        return;
    cache.bytes -= byte_count(&picture->image);
    HASH_DEL(cache.pictures, picture);
    free_picture(picture);
}

// ---- Public calls

static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static uint8_t *take_bytes(const struct image *image) {
    const size_t count = number_count(image);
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
