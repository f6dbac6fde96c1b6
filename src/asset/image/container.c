// The outer structure of PNG and JPEG files, and the EXIF orientation in them.
#include "asset/image/decoders.h"
#include "asset/signature.h"
#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/memory.h"

#include <string.h>

static uint32_t read_big_endian(const uint8_t *bytes, size_t width) {
    return (uint32_t)tkr__read_unsigned(bytes, width, true);
}

// ---- EXIF. Cameras store a photograph as the sensor saw it, and note how to turn it.

enum {
    TIFF_MAGIC = 42,
    TAG_ORIENTATION = 0x0112,
    TYPE_SHORT = 3,
    TYPE_LONG = 4,
    ENTRY_SIZE = 12,
};

struct tiff {
    const uint8_t *bytes;
    size_t size;
    bool is_big_endian;
};

// Zero outside the data.
static uint32_t read_number(const struct tiff *tiff, uint64_t offset, size_t width) {
    if (offset + width > tiff->size)
        return 0;
    return (uint32_t)tkr__read_unsigned(tiff->bytes + offset, width, tiff->is_big_endian);
}

int tkr__exif_orientation(const uint8_t *bytes, size_t size) {
    const struct tiff tiff = {bytes, size, tkr__bytes_match(bytes, size, 0, "MM")};
    if (read_number(&tiff, 2, 2) != TIFF_MAGIC)
        return ORIENTATION_UPRIGHT;

    // Later directories describe the thumbnail.
    const uint64_t directory = read_number(&tiff, 4, 4);
    const uint32_t entry_count = read_number(&tiff, directory, 2);
    for (uint32_t i = 0; i < entry_count; i++) {
        const uint64_t entry = directory + 2 + (uint64_t)i * ENTRY_SIZE;
        const uint32_t type = read_number(&tiff, entry + 2, 2);
        if (read_number(&tiff, entry, 2) != TAG_ORIENTATION ||
            (type != TYPE_SHORT && type != TYPE_LONG))
            continue;
        const uint32_t value = read_number(&tiff, entry + 8, type == TYPE_SHORT ? 2 : 4);
        if (value >= ORIENTATION_UPRIGHT && value <= ORIENTATION_LAST)
            return (int)value;
    }
    return ORIENTATION_UPRIGHT;
}

bool tkr__image_orient(struct image *image, int orientation) {
    // The stored axes are reversed first, and then swapped.
    static const struct reorientation {
        bool reverses_x, reverses_y, swaps;
    } turns[ORIENTATION_LAST + 1] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true},
    };
    ASSERT(orientation >= ORIENTATION_UPRIGHT && orientation <= ORIENTATION_LAST);
    if (orientation == ORIENTATION_UPRIGHT)
        return true;
    const struct reorientation turn = turns[orientation];
    const size_t width = (size_t)image->width;
    const size_t height = (size_t)image->height;
    uint8_t *upright = tkr__allocate(width * height, 4);
    if (!upright)
        return false;

    for (size_t y = 0; y < height; y++) {
        const size_t row = turn.reverses_y ? height - 1 - y : y;
        for (size_t x = 0; x < width; x++) {
            const size_t column = turn.reverses_x ? width - 1 - x : x;
            const size_t place = turn.swaps ? column * height + row : row * width + column;
            memcpy(upright + 4 * place, image->rgba + 4 * (y * width + x), 4);
        }
    }
    tkr__free(image->rgba);
    image->rgba = upright;
    if (turn.swaps) {
        image->width = (int)height;
        image->height = (int)width;
    }
    return true;
}

// ---- PNG

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    CHUNK_OVERHEAD = 12, // length, type and checksum
    CHUNK_OPTIONAL_BIT = 0x20,
};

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
        if (shapes_pixels && tkr__stb_crc32(type, 4 + length) != read_big_endian(data + length, 4))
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
