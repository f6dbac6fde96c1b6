// What text needs to know of Unicode.
#ifndef TUKOR_EFFECTS_TEXT_UNICODE_H
#define TUKOR_EFFECTS_TEXT_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FIRST_BYTE_OF_MARKS = 0xCC // in UTF-8, no combining mark starts with a lower byte
};

uint32_t tkr__next_composed(const char **text);

// Reads one character and moves `*text` past it. A letter and the accents that follow it become
// one character, if Unicode has one for them. What is not UTF-8 gives U+FFFD. The text must not be
// at its end.
static inline uint32_t tkr__next_character(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    if (bytes[0] >= 0x80 || bytes[1] >= FIRST_BYTE_OF_MARKS)
        return tkr__next_composed(text);
    ++*text;
    return bytes[0];
}

// It takes room, but has no shape. Some of these forbid a line break.
static inline bool is_space(uint32_t c) {
    return c == ' ' || c == 0xA0 || (c >= 0x2000 && (c <= 0x200A || c == 0x202F || c == 0x3000));
}

// It takes no room: a soft hyphen, a joiner, a mark of direction, a variation or byte order mark.
static inline bool is_invisible(uint32_t c) {
    return c == '\r' || c == 0xAD ||
           (c >= 0x200B &&
            (c <= 0x200F || c == 0x2060 || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF));
}

// Whether a line may end between two characters.
bool tkr__may_break_between(uint32_t before, uint32_t after);

#endif
