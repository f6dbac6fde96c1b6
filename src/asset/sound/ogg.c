// The pages of an Ogg file. stb_vorbis checks no checksum and knows only one stream, so it is given
// just the pages of the Vorbis stream, and only if all of them are there and whole.
#include "asset/signature.h"
#include "asset/sound/decoders.h"
#include "base/io/encoding.h"
#include "base/message.h"

// Places in the header of a page. The sizes of its segments follow that, and then the segments.
enum {
    PAGE_FLAGS = 5,
    PAGE_STREAM = 14,
    PAGE_NUMBER = 18,
    PAGE_CHECKSUM = 22,
    PAGE_SEGMENT_COUNT = 26,
    PAGE_HEADER_SIZE = 27,
};

enum {
    STARTS_STREAM = 2,
    ENDS_STREAM = 4,
};

struct ogg_page {
    const uint8_t *bytes;
    size_t header_size; // with the sizes of the segments
    size_t size;
};

struct ogg_stream {
    ARRAY(uint8_t) pages;
    uint32_t id;
    uint32_t next_page; // its number
    bool has_ended;
    uint32_t checksums[256]; // of each byte alone
};

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04C11DB7 : 0);
    }
}

static uint32_t field_of(struct ogg_page page, size_t place) {
    return (uint32_t)tkr__read_unsigned(page.bytes + place, 4, false);
}

static bool has_right_checksum(const struct ogg_stream *stream, struct ogg_page page) {
    uint32_t sum = 0;
    for (size_t i = 0; i < page.size; i++) {
        const bool is_checksum = i >= PAGE_CHECKSUM && i < PAGE_SEGMENT_COUNT;
        sum = sum << 8 ^ stream->checksums[sum >> 24 ^ (is_checksum ? 0 : page.bytes[i])];
    }
    return sum == field_of(page, PAGE_CHECKSUM);
}

// False if the file ends before the page does.
static bool measure_page(const struct sound_decoder *decoder, size_t offset,
                         struct ogg_page *page) {
    const size_t rest = decoder->size - offset;
    page->bytes = decoder->bytes + offset;
    if (rest < PAGE_HEADER_SIZE)
        return false;
    page->size = page->header_size = PAGE_HEADER_SIZE + (size_t)page->bytes[PAGE_SEGMENT_COUNT];
    for (size_t i = PAGE_HEADER_SIZE; i < page->header_size && i < rest; i++)
        page->size += page->bytes[i];
    return page->size <= rest;
}

static bool starts_with(struct ogg_page page, const char *mark) {
    return page.bytes[PAGE_FLAGS] & STARTS_STREAM &&
           tkr__bytes_match(page.bytes, page.size, page.header_size, mark);
}

static bool take_page(const struct sound_decoder *decoder, struct ogg_stream *stream,
                      struct ogg_page page) {
    if (stream->pages.count == 0 && starts_with(page, "OpusHead"))
        return tkr__sound_refuse(decoder, "it is Ogg Opus; convert it to Ogg Vorbis or WAV");
    if (stream->pages.count == 0 && starts_with(page, "\1vorbis")) {
        stream->id = field_of(page, PAGE_STREAM);
        stream->next_page = field_of(page, PAGE_NUMBER);
    } else if (stream->pages.count == 0 || field_of(page, PAGE_STREAM) != stream->id) {
        return true;
    }
    if (field_of(page, PAGE_NUMBER) != stream->next_page++)
        return tkr__sound_refuse(decoder, "it is damaged, since a part of it is missing");
    if (!ARRAY_RESERVE(&stream->pages, stream->pages.count + page.size))
        return false;
    memcpy(stream->pages.items + stream->pages.count, page.bytes, page.size);
    stream->pages.count += page.size;
    stream->has_ended = page.bytes[PAGE_FLAGS] & ENDS_STREAM;
    return true;
}

// What follows the stream may be a tag, the rest of a video, or another sound.
static void check_ending(const struct sound_decoder *decoder, const struct ogg_stream *stream,
                         size_t offset) {
    struct ogg_page next;
    if (!stream->has_ended)
        tkr__warning(TKR_CODE_BAD_SOUND, "the sound \"%s\" has no end mark, so it may be cut short",
                     decoder->name);
    else if (measure_page(decoder, offset, &next) && starts_with(next, "\1vorbis"))
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "the file \"%s\" has several sounds in a row, and only the first is loaded",
                     decoder->name);
}

static bool collect_pages(const struct sound_decoder *decoder, struct ogg_stream *stream) {
    size_t offset = 0;
    while (offset < decoder->size && !stream->has_ended) {
        struct ogg_page page;
        if (!measure_page(decoder, offset, &page))
            return tkr__sound_refuse(decoder, "it is cut short; download or save it again");
        if (!has_right_checksum(stream, page))
            return tkr__sound_refuse(decoder, "it is damaged, since a checksum is wrong; download "
                                              "or save it again");
        if (!take_page(decoder, stream, page))
            return false;
        offset += page.size;
    }
    if (stream->pages.count == 0)
        return tkr__sound_refuse(decoder, "it is an Ogg file with no Vorbis sound in it");
    check_ending(decoder, stream, offset);
    return true;
}

bool tkr__ogg_decode(struct sound_decoder *decoder) {
    struct ogg_stream stream = {0};
    make_checksum_table(stream.checksums);
    const bool is_decoded = collect_pages(decoder, &stream) &&
                            tkr__vorbis_decode(decoder, stream.pages.items, stream.pages.count);
    ARRAY_FREE(&stream.pages);
    return is_decoded;
}
