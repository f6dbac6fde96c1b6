// WebP, through libwebp or the browser.
#include "asset/image/decoders.h"
#include "asset/signature.h"
#include "base/io/encoding.h"
#include "base/memory.h"

#ifdef TUKOR_HAS_WEBP
#include <webp/decode.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten.h>
#endif

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

bool tkr__webp_recognise(const struct encoded_image *file) {
    return tkr__bytes_match(file->bytes, file->size, 8, "WEBP");
}

#if defined(TUKOR_HAS_WEBP) || defined(__EMSCRIPTEN__)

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

#endif

#ifdef TUKOR_HAS_WEBP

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

#elif defined(__EMSCRIPTEN__)

// The other half is tools/web/page/webp.js. A width of 0 means that it is still at work, and -1
// that it has failed.
// clang-format off
EM_JS(void, tkr__page_start_webp, (const uint8_t *bytes, size_t size), {
    const decode = Module["decoders"] && Module["decoders"]["webp"];
    Module["webpJob"] = decode ? decode(HEAPU8.slice(bytes, bytes + size)) : {"width": -1};
})
EM_JS(int, tkr__page_webp_width, (void), { return Module["webpJob"]["width"]; })
EM_JS(int, tkr__page_webp_height, (void), { return Module["webpJob"]["height"]; })
EM_JS(void, tkr__page_end_webp, (uint8_t *rgba), {
    if (rgba) HEAPU8.set(Module["webpJob"]["rgba"], rgba);
    Module["webpJob"] = null;
})
// clang-format on

// The first chunk of such a file has a flag for it.
static bool is_animated(const struct encoded_image *file) {
    const size_t flags = RIFF_HEADER_SIZE + CHUNK_HEADER_SIZE;
    return tkr__bytes_match(file->bytes, file->size, RIFF_HEADER_SIZE, "VP8X") &&
           file->size > flags && (file->bytes[flags] & 2) != 0;
}

bool tkr__webp_decode(const struct encoded_image *file, struct image *image) {
    if (is_animated(file))
        return tkr__image_refuse(file, "it is an animated WebP; save one frame of it as PNG");
    tkr__page_start_webp(file->bytes, file->size);
    while (tkr__page_webp_width() == 0)
        emscripten_sleep(1);
    if (tkr__page_webp_width() < 0)
        return tkr__image_refuse_damaged(file, "the browser cannot decode its WebP data");
    *image = (struct image){tkr__page_webp_width(), tkr__page_webp_height()};
    if (tkr__image_check_size(file, image->width, image->height, false))
        image->rgba = tkr__allocate((size_t)image->width * (size_t)image->height, 4);
    tkr__page_end_webp(image->rgba);
    return image->rgba && tkr__image_orient(image, find_orientation(file));
}

#else

bool tkr__webp_decode(const struct encoded_image *file, struct image *image) {
    (void)image;
    return tkr__image_refuse(file, "it is in the WebP format, which this build of Tukor does not "
                                   "read; convert it to PNG or JPEG, or build with -Dwebp=enabled");
}

#endif
