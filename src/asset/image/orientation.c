#include "asset/image/orientation.h"

#include "asset/signature.h"
#include "base/memory.h"

#include <string.h>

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
    uint32_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | tiff->bytes[offset + (tiff->is_big_endian ? i : width - 1 - i)];
    return number;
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
    static const struct turn {
        bool reverses_x, reverses_y, swaps;
    } turns[ORIENTATION_LAST + 1] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true},
    };
    if (orientation == ORIENTATION_UPRIGHT)
        return true;
    const struct turn turn = turns[orientation];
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
