// The pages of an Ogg file. stb_vorbis checks no checksum and knows only one stream, so it is given
// just the pages of the Vorbis stream, and only if all of them are there and whole.
#include "asset/signature.h"
#include "asset/sound/decoders.h"
#include "base/io/encoding.h"
#include "base/message.h"

// Places in the header of a page. The sizes of its segments follow that, and then the segments.
enum {
    PAGE_VERSION = 4,
    PAGE_FLAGS = 5,
    PAGE_STREAM = 14,
    PAGE_NUMBER = 18,
    PAGE_CHECKSUM = 22,
    PAGE_SEGMENT_COUNT = 26,
    PAGE_HEADER_SIZE = 27,
};

enum {
    CONTINUES_PACKET = 1,
    STARTS_STREAM = 2,
    ENDS_STREAM = 4,
};

enum {
    FULL_SEGMENT = 255, // a packet ends with a segment that is smaller
    PACKET_MARK_SIZE = 7,
    MOST_COMMENTS = 1 << 16,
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
    ARRAY(uint8_t) comments; // the second packet, which starts on the second page
    bool has_all_comments;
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

// ---- Comments. stb_vorbis trusts their lengths, and would write wherever those lead.

static bool refuse_comments(const struct sound_decoder *decoder) {
    return tkr__sound_refuse(decoder, "its tags are damaged; save it again");
}

static bool collect_comments(const struct sound_decoder *decoder, struct ogg_stream *stream,
                             struct ogg_page page) {
    if ((page.bytes[PAGE_FLAGS] & CONTINUES_PACKET) != (stream->comments.count > 0) ||
        page.bytes[PAGE_VERSION] != 0 || !tkr__bytes_match(page.bytes, page.size, 0, "OggS") ||
        page.size == page.header_size)
        return refuse_comments(decoder);
    size_t size = 0;
    for (size_t i = PAGE_HEADER_SIZE; i < page.header_size && !stream->has_all_comments; i++) {
        size += page.bytes[i];
        stream->has_all_comments = page.bytes[i] < FULL_SEGMENT;
    }
    if (!ARRAY_RESERVE(&stream->comments, stream->comments.count + size + 1))
        return false;
    memcpy(stream->comments.items + stream->comments.count, page.bytes + page.header_size, size);
    stream->comments.count += size;
    return true;
}

// After its mark, the packet has the encoder's name, a count, and so many texts. Each text starts
// with its length.
static bool are_comments_whole(const struct ogg_stream *stream) {
    uint64_t offset = PACKET_MARK_SIZE;
    uint64_t count = 0;
    for (uint64_t i = 0; i < 2 + count; i++) {
        if (offset + 4 > stream->comments.count || count > MOST_COMMENTS)
            return false;
        const uint64_t number = tkr__read_unsigned(stream->comments.items + offset, 4, false);
        count = i == 1 ? number : count;
        offset += 4 + (i == 1 ? 0 : number);
    }
    return offset < stream->comments.count;
}

// ---- The stream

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
    const bool has_comments = stream->pages.count > 0 && !stream->has_all_comments;
    if ((has_comments && !collect_comments(decoder, stream, page)) ||
        !ARRAY_RESERVE(&stream->pages, stream->pages.count + page.size))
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
    if (stream->has_all_comments && !are_comments_whole(stream))
        return refuse_comments(decoder);
    if (!stream->has_all_comments)
        return tkr__sound_refuse(decoder, "it is cut short; download or save it again");
    check_ending(decoder, stream, offset);
    return true;
}

bool tkr__ogg_decode(struct sound_decoder *decoder) {
    struct ogg_stream stream = {0};
    make_checksum_table(stream.checksums);
    const bool is_decoded = collect_pages(decoder, &stream) &&
                            tkr__vorbis_decode(decoder, stream.pages.items, stream.pages.count);
    ARRAY_FREE(&stream.pages);
    ARRAY_FREE(&stream.comments);
    return is_decoded;
}
