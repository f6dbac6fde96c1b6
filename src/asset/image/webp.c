// WebP, through libwebp.
#include "asset/image/decoders.h"
#include "asset/signature.h"
#include "base/io/encoding.h"
#include "base/memory.h"

#ifdef TUKOR_HAS_WEBP
#include <webp/decode.h>
#endif

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

bool tkr__webp_recognise(const struct encoded_image *file) {
    return tkr__bytes_match(file->bytes, file->size, 8, "WEBP");
}

#ifdef TUKOR_HAS_WEBP

static int find_orientation(const struct encoded_image *file) {
    for (size_t at = RIFF_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file->size;) {
        const size_t start = at + CHUNK_HEADER_SIZE;
        const size_t size = (size_t)tkr__read_unsigned(file->bytes + at + 4, 4, false);
        if (size > file->size - start)
            break;
        if (tkr__bytes_match(file->bytes, file->size, at, "EXIF"))
            return tkr__exif_orientation(file->bytes + start, size);
        at = start + size + size % 2;
    }
    return ORIENTATION_UPRIGHT;
}

bool tkr__webp_decode(const struct encoded_image *file, struct image *image) {
    WebPBitstreamFeatures features;
    const VP8StatusCode status = WebPGetFeatures(file->bytes, file->size, &features);
    if (status == VP8_STATUS_NOT_ENOUGH_DATA)
        return tkr__image_refuse_truncated(file);
    if (status != VP8_STATUS_OK)
        return tkr__image_refuse_damaged(file, "bad WebP header");
    if (features.has_animation)
        return tkr__image_refuse(file, "it is an animated WebP; save one frame of it as PNG");
    if (!tkr__image_check_size(file, features.width, features.height, false))
        return false;
    const size_t size = 4 * (size_t)features.width * (size_t)features.height;
    *image = (struct image){features.width, features.height, tkr__allocate(size, 1)};
    if (!image->rgba)
        return false;
    if (!WebPDecodeRGBAInto(file->bytes, file->size, image->rgba, size, 4 * features.width))
        return tkr__image_refuse_damaged(file, "its WebP data is wrong or cut short");
    return tkr__image_orient(image, find_orientation(file));
}

#else

bool tkr__webp_decode(const struct encoded_image *file, struct image *image) {
    (void)image;
#ifdef __EMSCRIPTEN__
    return tkr__image_refuse(file, "it is in the WebP format, which Tukor's web build does not "
                                   "read; convert it to PNG or JPEG");
#else
    return tkr__image_refuse(file, "it is in the WebP format, which this build of Tukor does not "
                                   "read; convert it to PNG or JPEG, or build with -Dwebp=enabled");
#endif
}

#endif
