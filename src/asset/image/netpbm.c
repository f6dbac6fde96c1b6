// PGM and PPM, binary and plain: what a first ray tracer writes.
#include "asset/image/decoders.h"
#include "base/memory.h"

enum {
    SAMPLE_LIMIT = 65535,
    NUMBER_LIMIT = 1 << 30,
};

struct netpbm {
    const uint8_t *at;
    const uint8_t *end;
    bool is_binary;
    int channel_count;
    int64_t maximum;
};

static bool is_space(uint8_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool tkr__netpbm_recognise(const struct encoded_image *file) {
    if (file->size < 3 || file->bytes[0] != 'P')
        return false;
    const uint8_t variant = file->bytes[1];
    return variant == '2' || variant == '3' || variant == '5' || variant == '6';
}

// -1 if there is none.
static int64_t read_decimal(struct netpbm *reader) {
    for (bool in_comment = false; reader->at < reader->end; reader->at++) {
        in_comment =
            *reader->at == '#' || (in_comment && *reader->at != '\n' && *reader->at != '\r');
        if (!in_comment && !is_space(*reader->at))
            break;
    }
    const uint8_t *start = reader->at;
    int64_t number = 0;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++) {
        if (number < NUMBER_LIMIT)
            number = number * 10 + (*reader->at - '0');
    }
    return reader->at > start ? number : -1;
}

static int bytes_per_sample(const struct netpbm *reader) {
    return reader->is_binary && reader->maximum > UINT8_MAX ? 2 : 1;
}

static int64_t read_sample(struct netpbm *reader) {
    if (!reader->is_binary)
        return read_decimal(reader);
    int64_t sample = 0;
    for (int i = 0; i < bytes_per_sample(reader); i++)
        sample = sample << 8 | *reader->at++;
    return sample;
}

static bool read_pixel(struct netpbm *reader, uint8_t rgba[4]) {
    for (int channel = 0; channel < reader->channel_count; channel++) {
        const int64_t sample = read_sample(reader);
        if (sample < 0 || sample > reader->maximum)
            return false;
        rgba[channel] = (uint8_t)((sample * UINT8_MAX + reader->maximum / 2) / reader->maximum);
    }
    if (reader->channel_count == 1)
        rgba[1] = rgba[2] = rgba[0];
    rgba[3] = UINT8_MAX;
    return true;
}

bool tkr__netpbm_decode(const struct encoded_image *file, struct image *image) {
    const uint8_t variant = file->bytes[1];
    struct netpbm reader = {
        .at = file->bytes + 2,
        .end = file->bytes + file->size,
        .is_binary = variant >= '5',
        .channel_count = variant == '3' || variant == '6' ? 3 : 1,
    };
    const int64_t width = read_decimal(&reader);
    const int64_t height = read_decimal(&reader);
    reader.maximum = read_decimal(&reader);
    if (reader.at == reader.end)
        return tkr__image_refuse_truncated(file);
    if (reader.maximum < 1 || reader.maximum > SAMPLE_LIMIT || !is_space(*reader.at))
        return tkr__image_refuse_damaged(file, "bad header");
    if (!tkr__image_check_size(file, width, height, false))
        return false;

    const int64_t least_size = width * height * reader.channel_count * bytes_per_sample(&reader);
    // One character ends the header, or two where it was written on Windows.
    const bool has_crlf =
        reader.end - reader.at == least_size + 2 && reader.at[0] == '\r' && reader.at[1] == '\n';
    reader.at += has_crlf ? 2 : 1;
    if (reader.end - reader.at < least_size)
        return tkr__image_refuse_truncated(file);

    const size_t pixel_count = (size_t)(width * height);
    *image = (struct image){(int)width, (int)height, tkr__allocate(pixel_count, 4), NULL};
    for (size_t i = 0; image->rgba && i < pixel_count; i++) {
        if (!read_pixel(&reader, image->rgba + 4 * i))
            return tkr__image_refuse_damaged(file, "a sample is missing or over the maximum");
    }
    return image->rgba != NULL;
}
