// Text as editors save it, brought to one form.
#ifndef TUKOR_BASE_IO_ENCODING_H
#define TUKOR_BASE_IO_ENCODING_H

#include "base/io/file.h"

#include <stdint.h>

// Rewrites `file->bytes` as UTF-8 with no byte order mark, no zero bytes and "\n" line ends. Reads
// UTF-8, UTF-16 and UTF-32 of either byte order, and Windows-1252. Binary data is reported as
// TKR_CODE_BAD_TEXT under `file->path`. Empty text is not an error here.
bool tkr__text_decode(struct file *file);

enum {
    UTF8_MAX_LENGTH = 4,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

// Returns the number of bytes written. What is no character becomes REPLACEMENT_CHARACTER.
size_t tkr__utf8_encode(uint32_t character, char bytes[UTF8_MAX_LENGTH]);

// Returns the length of the character that starts `size` bytes, or 0 if they are not UTF-8.
size_t tkr__utf8_decode(const char *bytes, size_t size, uint32_t *character);

// The character that two UTF-16 units stand for together, or 0 if they are no such pair.
uint32_t tkr__join_surrogates(uint32_t high, uint32_t low);

// To lower case, for the Latin, Greek and Cyrillic alphabets. towlower follows the program's
// locale, and MinGW has no newlocale with which to give it another.
static inline uint32_t tkr__fold_case(uint32_t c) {
    if (c < 0xC0)
        return c >= 'A' && c <= 'Z' ? c + 0x20 : c;
    if (c <= 0xDE || (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F))
        return c + 0x20;
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177))
        return c | 1;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
        return c + (c & 1);
    return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

// The number in `width` bytes, at most 8.
static inline uint64_t tkr__read_unsigned(const void *bytes, size_t width, bool is_big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | ((const uint8_t *)bytes)[is_big_endian ? i : width - 1 - i];
    return number;
}

// The value of a hexadecimal digit, or -1.
int tkr__hex_digit(char c);

#endif
