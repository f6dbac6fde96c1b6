// Decodes text. No library call does this on every target: MinGW has no iconv, MultiByteToWideChar
// reads no UTF-32, and neither reads a file that mixes UTF-8 with Windows-1252.
#include "base/io/encoding.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    LAST_CHARACTER = 0x10FFFF,
    DOS_END_OF_FILE = 0x1A,
    SNIFFED_BYTES = 4096,
    BLOCK_SIZE = 64,
};

// ---- Single characters

static bool is_character(uint32_t value) {
    return value <= LAST_CHARACTER && (value < 0xD800 || value > 0xDFFF);
}

static size_t utf8_length(uint32_t character) {
    return 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

size_t tkr__utf8_encode(uint32_t character, char bytes[UTF8_MAX_LENGTH]) {
    static const uint8_t first_byte_marks[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (!is_character(character))
        character = REPLACEMENT_CHARACTER;
    const size_t length = utf8_length(character);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(first_byte_marks[length - 1] | character);
    return length;
}

size_t tkr__utf8_decode(const char *bytes, size_t size, uint32_t *character) {
    const uint8_t first = size ? (uint8_t)bytes[0] : 0xFF;
    const size_t length = 1U + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    if (length > size || (first & 0xC0) == 0x80 || first >= 0xF8)
        return 0;
    uint32_t value = length == 1 ? first : first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    *character = value;
    return is_character(value) && utf8_length(value) == length ? length : 0;
}

uint32_t tkr__join_surrogates(uint32_t high, uint32_t low) {
    if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10)
        return 0;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

int tkr__hex_digit(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'a' && c <= 'f')
        return c - 'a' + 10;
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

// The code page is Latin-1 but for these.
static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t from_0x80[] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
    };
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

// ---- Reading characters in any encoding

struct text_decoder {
    const uint8_t *at;
    const uint8_t *end;
    size_t unit_size; // 1, 2 or 4
    bool is_big_endian;
};

static size_t bytes_left(const struct text_decoder *decoder) {
    return (size_t)(decoder->end - decoder->at);
}

static uint32_t peek_unit(const struct text_decoder *decoder) {
    if (bytes_left(decoder) < decoder->unit_size)
        return 0;
    return (uint32_t)tkr__read_unsigned(decoder->at, decoder->unit_size, decoder->is_big_endian);
}

// A byte that is not part of valid UTF-8 is read as Windows-1252, since files that passed through
// two editors mix both.
static uint32_t next_character(struct text_decoder *decoder) {
    uint32_t character = 0;
    if (decoder->unit_size == 1) {
        const size_t length =
            tkr__utf8_decode((const char *)decoder->at, bytes_left(decoder), &character);
        if (length == 0)
            return from_windows_1252(*decoder->at++);
        decoder->at += length;
        return character;
    }
    character = peek_unit(decoder);
    decoder->at += decoder->unit_size;
    const uint32_t joined = tkr__join_surrogates(character, peek_unit(decoder));
    if (joined)
        decoder->at += decoder->unit_size;
    return joined ? joined : character;
}

// Source text is mostly ASCII, so wide text with no mark shows itself by its small units.
static bool looks_right(struct text_decoder decoder) {
    if (peek_unit(&decoder) == BYTE_ORDER_MARK)
        return true;
    if (bytes_left(&decoder) > SNIFFED_BYTES)
        decoder.end = decoder.at + SNIFFED_BYTES;
    const size_t unit_count = bytes_left(&decoder) / decoder.unit_size;
    size_t ascii_count = 0;
    for (size_t i = 0; i < unit_count; i++, decoder.at += decoder.unit_size) {
        const uint32_t unit = peek_unit(&decoder);
        ascii_count += unit >= '\t' && unit < 0x7F;
    }
    return ascii_count * 2 > unit_count;
}

static struct text_decoder detect_encoding(const struct file *file) {
    const uint8_t *start = (const uint8_t *)file->bytes;
    for (size_t unit_size = 4; unit_size > 1; unit_size /= 2) {
        for (int order = 0; order < 2; order++) {
            const struct text_decoder wide = {start, start + file->size, unit_size, order == 1};
            if (looks_right(wide))
                return wide;
        }
    }
    return (struct text_decoder){start, start + file->size, 1, false};
}

// ---- Whole texts

static bool needs_care(uint8_t byte) {
    return (byte == '\0') | (byte == '\r') | (byte == DOS_END_OF_FILE) | (byte >= 0x80);
}

// The fast path: how many of the next bytes need no conversion.
static size_t count_plain_bytes(const struct text_decoder *decoder) {
    const size_t size = decoder->unit_size == 1 ? bytes_left(decoder) : 0;
    size_t count = 0;
    // A block with no early exit compiles to vector instructions.
    for (; count + BLOCK_SIZE <= size; count += BLOCK_SIZE) {
        uint8_t found = 0;
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            found |= needs_care(decoder->at[count + i]);
        if (found)
            break;
    }
    while (count < size && !needs_care(decoder->at[count]))
        count++;
    return count;
}

// "\r\r\n" is what a second conversion to Windows line ends leaves: it is one line end too.
static void finish_line_end(struct text_decoder *decoder) {
    struct text_decoder ahead = *decoder;
    if (peek_unit(&ahead) == '\r')
        ahead.at += ahead.unit_size;
    if (peek_unit(&ahead) == '\n')
        decoder->at = ahead.at + ahead.unit_size;
}

// False if the data is not text.
static bool convert(struct text_decoder *decoder, struct text *text) {
    while (bytes_left(decoder) >= decoder->unit_size && !text->failed) {
        const size_t plain_count = count_plain_bytes(decoder);
        tkr__text_append_span(text, (const char *)decoder->at, plain_count);
        decoder->at += plain_count;
        if (decoder->at == decoder->end)
            break;

        uint32_t character = next_character(decoder);
        const bool is_end_mark = character == '\0' || character == DOS_END_OF_FILE;
        // Joining files leaves byte order marks in the middle.
        if (character == BYTE_ORDER_MARK || (is_end_mark && decoder->at == decoder->end))
            continue;
        if (character == '\0')
            return false;
        if (character == '\r') {
            finish_line_end(decoder);
            character = '\n';
        }
        char bytes[UTF8_MAX_LENGTH];
        tkr__text_append_span(text, bytes, tkr__utf8_encode(character, bytes));
    }
    return true;
}

static bool refuse(const struct file *file, const char *cause) {
    tkr__report_in_file(file->path, 0, TKR_ERROR, TKR_CODE_BAD_TEXT,
                        "%s; save it as plain text in UTF-8", cause);
    return false;
}

bool tkr__text_decode(struct file *file) {
    static const char rich_text_start[] = "{\\rtf";
    if (file->size >= strlen(rich_text_start) &&
        memcmp(file->bytes, rich_text_start, strlen(rich_text_start)) == 0)
        return refuse(file, "this file is rich text (RTF)");

    struct text_decoder decoder = detect_encoding(file);
    if (count_plain_bytes(&decoder) == file->size)
        return true;
    if (file->size % decoder.unit_size != 0)
        return refuse(file, "this file looks like UTF-16 or UTF-32, but ends inside a character");

    struct text text = {0};
    if (!convert(&decoder, &text) && !text.failed) {
        tkr__text_free(&text);
        return refuse(file, "this file holds binary data, not text");
    }
    const size_t size = text.length;
    char *bytes = tkr__text_take(&text);
    if (!bytes)
        return false;
    tkr__free(file->bytes);
    file->bytes = bytes;
    file->size = size;
    return true;
}
