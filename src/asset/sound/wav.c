// WAV files. One is a list of chunks, each with a name and a size, of which two matter here.
#include "asset/signature.h"
#include "asset/sound/decoders.h"
#include "base/io/encoding.h"

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    PLAIN_FORMAT_SIZE = 16,
    EXTENSIBLE_FORMAT_SIZE = 40,
    // A program that writes to a pipe cannot know the size, and gives at least this instead.
    UNKNOWN_SIZE = 0x7FFF0000,
};

enum wav_encoding {
    WAV_INTEGER = 1,
    WAV_FLOAT = 3,
    WAV_A_LAW = 6,
    WAV_MU_LAW = 7,
    WAV_EXTENSIBLE = 0xFFFE, // the true encoding follows later
};

struct wav_chunk {
    size_t start; // of its contents; 0 if the file has no such chunk
    size_t size;
};

struct wav_reader {
    struct sound_decoder *decoder;
    bool is_big_endian;
    struct wav_chunk format, data;
    struct wav_chunk sizes; // `ds64`, where an RF64 file has the true size of `data`
    uint32_t encoding;
    size_t channels;
    size_t sample_size; // in bytes
};

static uint64_t number_at(const struct wav_reader *wav, size_t offset, size_t width) {
    return tkr__read_unsigned(wav->decoder->bytes + offset, width, wav->is_big_endian);
}

static bool has_name(const struct wav_reader *wav, size_t offset, const char *name) {
    return tkr__bytes_match(wav->decoder->bytes, wav->decoder->size, offset, name);
}

// ---- Chunks

// A recorder that was interrupted leaves the sizes of an empty file in the header.
static uint64_t size_of_data(const struct wav_reader *wav, size_t start, uint64_t stated) {
    const size_t rest = wav->decoder->size - start;
    if (wav->sizes.size >= 16 && stated == UINT32_MAX && number_at(wav, wav->sizes.start + 8, 8))
        return number_at(wav, wav->sizes.start + 8, 8);
    const bool was_interrupted = stated == 0 && number_at(wav, 4, 4) < start;
    return stated >= UNKNOWN_SIZE || was_interrupted ? rest : stated;
}

static bool find_chunks(struct wav_reader *wav) {
    const struct sound_decoder *file = wav->decoder;
    size_t offset = FILE_HEADER_SIZE;
    while (!(wav->format.start && wav->data.start) && offset + CHUNK_HEADER_SIZE <= file->size) {
        const size_t start = offset + CHUNK_HEADER_SIZE;
        const bool is_data = has_name(wav, offset, "data");
        const uint64_t stated = number_at(wav, offset + 4, 4);
        const uint64_t size = is_data ? size_of_data(wav, start, stated) : stated;
        if (size > file->size - start)
            return tkr__sound_refuse(file, "it is cut short or damaged, since a part of it goes "
                                           "past its end; download or save it again");
        const struct wav_chunk chunk = {start, (size_t)size};
        if (is_data)
            wav->data = chunk;
        else if (has_name(wav, offset, "fmt "))
            wav->format = chunk;
        else if (has_name(wav, offset, "ds64"))
            wav->sizes = chunk;
        offset = start + chunk.size;
        // A zero should follow a chunk of odd size, but some programs leave it out.
        if (size % 2 == 1 && offset < file->size && file->bytes[offset] < 'A')
            offset++;
    }
    return (wav->format.size >= PLAIN_FORMAT_SIZE && wav->data.start) ||
           tkr__sound_refuse(file, "it is cut short or damaged, since its %s missing",
                             wav->format.size >= PLAIN_FORMAT_SIZE ? "samples are" : "format is");
}

static bool fits_encoding(const struct wav_reader *wav) {
    if (wav->encoding == WAV_INTEGER)
        return wav->sample_size >= 1 && wav->sample_size <= 4;
    if (wav->encoding == WAV_FLOAT)
        return wav->sample_size == 4 || wav->sample_size == 8;
    return (wav->encoding == WAV_A_LAW || wav->encoding == WAV_MU_LAW) && wav->sample_size == 1;
}

static bool read_format(struct wav_reader *wav) {
    static const char *const layouts[] = {"C",     "LR",     "LRC",     "LRLR",
                                          "LRCLR", "LRCCLR", "LRCCCLR", "LRCCLRLR"};
    const size_t start = wav->format.start;
    const size_t frame_size = (size_t)number_at(wav, start + 12, 2);
    const size_t bits = (size_t)number_at(wav, start + 14, 2);
    wav->encoding = (uint32_t)number_at(wav, start, 2);
    if (wav->encoding == WAV_EXTENSIBLE && wav->format.size >= EXTENSIBLE_FORMAT_SIZE)
        wav->encoding = (uint32_t)number_at(wav, start + 24, 2);
    wav->channels = (size_t)number_at(wav, start + 2, 2);
    wav->sample_size = (bits + 7) / 8;
    if (!fits_encoding(wav))
        return tkr__sound_refuse(wav->decoder,
                                 "it is compressed, or has an unusual encoding (number %u, with %u "
                                 "bits); save it as 16-bit PCM or as Ogg Vorbis",
                                 (unsigned)wav->encoding, (unsigned)bits);
    if (frame_size != wav->channels * wav->sample_size)
        return tkr__sound_refuse(wav->decoder, "its header is damaged, since the size of a frame "
                                               "does not fit its channels and bits");
    return tkr__sound_start(wav->decoder, (uint32_t)wav->channels,
                            (uint32_t)number_at(wav, start + 4, 4), layouts);
}

// ---- Samples

static float from_float(uint64_t bits, size_t size) {
    const uint32_t narrow_bits = (uint32_t)bits;
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof narrow ? narrow : isnan(wide) ? 0 : (float)fmax(fmin(wide, 1), -1);
}

// The encodings of telephones have a sign, three bits of exponent and four of mantissa.
static float from_telephone(uint64_t byte, bool is_a_law) {
    const unsigned bits = (unsigned)byte ^ (is_a_law ? 0xD5 : 0xFF);
    const unsigned exponent = bits >> 4 & 7;
    const unsigned mantissa = 2 * (bits & 15) + 1;
    const unsigned magnitude = !is_a_law       ? ((mantissa + 32) << (exponent + 2)) - 132
                               : exponent == 0 ? mantissa << 3
                                               : (mantissa + 32) << (exponent + 2);
    return (bits & 0x80 ? -1.0F : 1.0F) * (float)magnitude / (INT16_MAX + 1);
}

// Single bytes count up from the lowest level. Longer integers are signed.
static float level_at(const struct wav_reader *wav, size_t offset) {
    const uint64_t bits = number_at(wav, offset, wav->sample_size);
    if (wav->encoding == WAV_FLOAT)
        return from_float(bits, wav->sample_size);
    if (wav->encoding != WAV_INTEGER)
        return from_telephone(bits, wav->encoding == WAV_A_LAW);
    const uint64_t half = UINT64_C(1) << (8 * wav->sample_size - 1);
    const uint64_t from_lowest = wav->sample_size == 1 ? bits : bits ^ half;
    return (float)((int64_t)from_lowest - (int64_t)half) / (float)half;
}

bool tkr__wav_decode(struct sound_decoder *decoder) {
    struct wav_reader wav = {.decoder = decoder};
    wav.is_big_endian = has_name(&wav, 0, "RIFX");
    if (!find_chunks(&wav) || !read_format(&wav))
        return false;
    const size_t frames = wav.data.size / (wav.channels * wav.sample_size);
    if (!tkr__sound_reserve(decoder, frames))
        return false;
    size_t offset = wav.data.start;
    for (size_t frame = 0; frame < frames; frame++) {
        float levels[MOST_CHANNELS] = {0};
        for (size_t i = 0; i < wav.channels; i++, offset += wav.sample_size)
            levels[i] = level_at(&wav, offset);
        tkr__sound_add_frame(decoder, levels);
    }
    return true;
}
