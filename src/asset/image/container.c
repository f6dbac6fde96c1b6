// The outer structure of PNG and JPEG files.
#include "asset/image/decoders.h"
#include "asset/image/orientation.h"
#include "asset/signature.h"

#include <string.h>

static uint32_t read_big_endian(const uint8_t *bytes, size_t width) {
    uint32_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | bytes[i];
    return number;
}

// ---- PNG

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    CHUNK_OVERHEAD = 12, // length, type and checksum
    CHUNK_OPTIONAL_BIT = 0x20,
};

static uint32_t checksum(const uint8_t *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t byte = table[255] ? 256 : 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? UINT32_C(0xEDB88320) : 0);
        table[byte] = remainder;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 0xFF];
    return ~sum;
}

// stb_image checks no checksum, so it would show a damaged picture as if it were whole.
static bool inspect_png(const struct encoded_image *file, int *orientation) {
    size_t offset = strlen(PNG_SIGNATURE);
    while (file->size - offset >= CHUNK_OVERHEAD) {
        const size_t length = read_big_endian(file->bytes + offset, 4);
        if (length > file->size - offset - CHUNK_OVERHEAD)
            break;
        const uint8_t *type = file->bytes + offset + 4;
        const uint8_t *data = type + 4;
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        const bool shapes_pixels = !(type[0] & CHUNK_OPTIONAL_BIT) || memcmp(type, "tRNS", 4) == 0;
        if (shapes_pixels && checksum(type, 4 + length) != read_big_endian(data + length, 4))
            return tkr__image_refuse_damaged(file, "wrong checksum");
        if (memcmp(type, "IHDR", 4) == 0 && length >= 8 &&
            !tkr__image_check_size(file, read_big_endian(data, 4), read_big_endian(data + 4, 4),
                                   false))
            return false;
        if (memcmp(type, "eXIf", 4) == 0)
            *orientation = tkr__exif_orientation(data, length);
        offset += CHUNK_OVERHEAD + length;
    }
    return tkr__image_refuse_truncated(file);
}

// ---- JPEG

enum {
    MARKER_FIRST_FRAME = 0xC0,
    MARKER_PROGRESSIVE_FRAME = 0xC2,
    MARKER_HUFFMAN_TABLES = 0xC4,
    MARKER_LAST_FRAME = 0xCF,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    MARKER_QUANTISATION_TABLES = 0xDB,
    MARKER_EXIF = 0xE1,
    HUFFMAN_HEADER_SIZE = 17,
    EXIF_HEADER_SIZE = 6,
};

struct jpeg {
    int orientation;
    bool has_huffman_tables;
    bool has_quantisation_tables;
    bool has_scan;
};

// stb_image overruns its arrays on a table of more than 256 codes.
static bool huffman_tables_fit(const uint8_t *data, size_t length) {
    while (length >= HUFFMAN_HEADER_SIZE) {
        size_t code_count = 0;
        for (size_t i = 1; i < HUFFMAN_HEADER_SIZE; i++)
            code_count += data[i];
        if (code_count > 256 || code_count > length - HUFFMAN_HEADER_SIZE)
            return false;
        data += HUFFMAN_HEADER_SIZE + code_count;
        length -= HUFFMAN_HEADER_SIZE + code_count;
    }
    return length == 0;
}

static bool inspect_segment(const struct encoded_image *file, struct jpeg *jpeg, int marker,
                            const uint8_t *data, size_t length) {
    if (marker == MARKER_HUFFMAN_TABLES) {
        jpeg->has_huffman_tables = true;
        return huffman_tables_fit(data, length) ||
               tkr__image_refuse_damaged(file, "bad Huffman table");
    }
    if (marker > MARKER_PROGRESSIVE_FRAME && marker <= MARKER_LAST_FRAME) {
        return tkr__image_refuse(
            file, "it is a lossless or arithmetic-coded JPEG; save it as an ordinary JPEG or PNG");
    }
    if (marker == MARKER_SCAN) {
        jpeg->has_scan = true;
        return (jpeg->has_huffman_tables && jpeg->has_quantisation_tables) ||
               tkr__image_refuse_damaged(file, "a table is missing");
    }
    jpeg->has_quantisation_tables |= marker == MARKER_QUANTISATION_TABLES;
    if (marker == MARKER_EXIF && jpeg->orientation == ORIENTATION_UPRIGHT &&
        length >= EXIF_HEADER_SIZE && tkr__bytes_match(data, length, 0, "Exif")) {
        jpeg->orientation =
            tkr__exif_orientation(data + EXIF_HEADER_SIZE, length - EXIF_HEADER_SIZE);
    }
    return true;
}

// Steps over compressed data, in which 0xFF is followed by zero, filler or a restart marker.
static const uint8_t *find_marker(const uint8_t *at, const uint8_t *end) {
    while ((at = memchr(at, 0xFF, (size_t)(end - at))) != NULL && ++at < end) {
        const bool stands_alone = *at >= MARKER_FIRST_RESTART && *at < MARKER_END;
        if (*at >= MARKER_FIRST_FRAME && *at != 0xFF && !stands_alone)
            return at;
    }
    return NULL;
}

static bool inspect_jpeg(const struct encoded_image *file, int *orientation) {
    struct jpeg jpeg = {.orientation = ORIENTATION_UPRIGHT};
    const uint8_t *end = file->bytes + file->size;
    const uint8_t *at = file->bytes;
    while ((at = find_marker(at, end)) != NULL) {
        const int marker = *at++;
        if (marker == MARKER_END) {
            *orientation = jpeg.orientation;
            return jpeg.has_scan || tkr__image_refuse_damaged(file, "no picture data");
        }
        if (end - at < 2 || read_big_endian(at, 2) > (size_t)(end - at))
            break;
        const size_t length = read_big_endian(at, 2);
        if (length < 2)
            return tkr__image_refuse_damaged(file, "bad segment length");
        if (!inspect_segment(file, &jpeg, marker, at + 2, length - 2))
            return false;
        at += length;
    }
    return tkr__image_refuse_truncated(file);
}

bool tkr__image_inspect(const struct encoded_image *file, int *orientation) {
    *orientation = ORIENTATION_UPRIGHT;
    if (tkr__bytes_match(file->bytes, file->size, 0, PNG_SIGNATURE))
        return inspect_png(file, orientation);
    // Every JPEG marker, the first too, may have any number of 0xFF before it.
    if (tkr__bytes_match(file->bytes, file->size, 0, "\xFF\xD8") ||
        tkr__bytes_match(file->bytes, file->size, 0, "\xFF\xFF"))
        return inspect_jpeg(file, orientation);
    return true;
}
