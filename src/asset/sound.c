// Choosing the decoder for a sound file, and collecting its frames.
#include "asset/signature.h"
#include "asset/sound/decoders.h"
#include "base/assert.h"
#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

bool tkr__sound_refuse(const struct sound_decoder *decoder, const char *format, ...) {
    char fault[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    tkr__error(TKR_CODE_BAD_SOUND, "cannot load the sound \"%s\": %s", decoder->name, fault);
    return false;
}

bool tkr__sound_start(struct sound_decoder *decoder, uint32_t channels, uint32_t rate,
                      const char *const layouts[MOST_CHANNELS]) {
    if (channels < 1 || channels > MOST_CHANNELS)
        return tkr__sound_refuse(decoder, "it has %u channels, and Tukor reads from 1 to %d",
                                 (unsigned)channels, MOST_CHANNELS);
    if (rate < LOWEST_SAMPLE_RATE || rate > HIGHEST_SAMPLE_RATE)
        return tkr__sound_refuse(decoder, "its sample rate is %u Hz, and Tukor reads from %d to %d",
                                 (unsigned)rate, LOWEST_SAMPLE_RATE, HIGHEST_SAMPLE_RATE);
    if (channels > 2)
        tkr__note(TKR_CODE_UNSUPPORTED, "the %u channels of the sound \"%s\" are mixed into two",
                  (unsigned)channels, decoder->name);
    decoder->sides = layouts[channels - 1];
    decoder->sound->channels = channels == 1 ? 1 : 2;
    decoder->sound->rate = (int)rate;
    return true;
}

bool tkr__sound_reserve(const struct sound_decoder *decoder, size_t frames) {
    struct sound_data *sound = decoder->sound;
    const size_t channels = (size_t)sound->channels;
    if (frames <= (MOST_SAMPLES - sound->samples.count) / channels)
        return ARRAY_RESERVE(&sound->samples, sound->samples.count + frames * channels);
    tkr__error(TKR_CODE_LIMIT,
               "cannot load the sound \"%s\": it would take over 512 MB; shorten it",
               decoder->name);
    return false;
}

// The average of the channels that are not only on the other side.
static float mix_side(const char *sides, const float *levels, char other_side) {
    float sum = 0;
    float count = 0;
    for (size_t i = 0; sides[i]; i++) {
        if (sides[i] != other_side) {
            sum += levels[i];
            count++;
        }
    }
    return sum / count;
}

void tkr__sound_add_frame(const struct sound_decoder *decoder, const float levels[MOST_CHANNELS]) {
    struct sound_data *sound = decoder->sound;
    ASSERT(sound->samples.count + (size_t)sound->channels <= sound->samples.capacity);
    const bool is_mixed = decoder->sides[sound->channels] != '\0';
    for (int i = 0; i < sound->channels; i++)
        sound->samples.items[sound->samples.count++] =
            tkr__to_sample(is_mixed ? mix_side(decoder->sides, levels, "RL"[i]) : levels[i]);
}

static bool has_mark(const struct sound_decoder *decoder, size_t offset, const char *mark) {
    return tkr__bytes_match(decoder->bytes, decoder->size, offset, mark);
}

static const char *name_foreign_format(const struct sound_decoder *decoder) {
    static const struct {
        size_t offset;
        const char *mark, *name;
    } formats[] = {
        {0, "ID3", "MP3"},  {0, "\xFF\xFB", "MP3"}, {0, "\xFF\xF3", "MP3"}, {0, "fLaC", "FLAC"},
        {4, "ftyp", "M4A"}, {8, "AIF", "AIFF"},     {0, "MThd", "MIDI"},    {0, "\x1A\x45", "WebM"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_mark(decoder, formats[i].offset, formats[i].mark))
            return formats[i].name;
    return NULL;
}

static bool decode(struct sound_decoder *decoder) {
    if (has_mark(decoder, 8, "WAVE"))
        return tkr__wav_decode(decoder);
    if (has_mark(decoder, 0, "OggS"))
        return tkr__ogg_decode(decoder);
    const char *format = name_foreign_format(decoder);
    if (format)
        return tkr__sound_refuse(decoder, "it is in the %s format; convert it to WAV or Ogg Vorbis",
                                 format);
    const char *other =
        decoder->size == 0 ? "empty" : tkr__describe_wrong_file(decoder->bytes, decoder->size);
    return tkr__sound_refuse(decoder, "it is %s", other ? other : "not a WAV or Ogg Vorbis file");
}

bool tkr__sound_decode(struct sound_data *sound, const char *name, const void *bytes, size_t size) {
    *sound = (struct sound_data){0};
    struct sound_decoder decoder = {.name = name, .bytes = bytes, .size = size, .sound = sound};
    if (decode(&decoder) &&
        (sound->samples.count > 0 || tkr__sound_refuse(&decoder, "it has no samples")))
        return true;
    ARRAY_FREE(&sound->samples);
    return false;
}
