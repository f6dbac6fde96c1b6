// The decoders of sound files, and what they share.
#ifndef TUKOR_ASSET_SOUND_DECODERS_H
#define TUKOR_ASSET_SOUND_DECODERS_H

#include "asset/sound.h"

#include <tukor/api.h>

enum {
    MOST_CHANNELS = 8
};

struct sound_decoder {
    const char *name; // of the file, for messages
    const uint8_t *bytes;
    size_t size;
    struct sound_data *sound;
    const char *sides; // for each channel of the file: 'L', 'R', or 'C' for both
};

// All of these return false after a message.
bool tkr__wav_decode(struct sound_decoder *decoder);
bool tkr__ogg_decode(struct sound_decoder *decoder);

// `pages` are those of one Vorbis stream, and their checksums are right.
bool tkr__vorbis_decode(struct sound_decoder *decoder, const uint8_t *pages, size_t size);

// The fault is worded to follow the file's name.
bool tkr__sound_refuse(const struct sound_decoder *decoder, const char *format, ...)
    TKR_PRINTF_(2, 3);

// Sets the format. `layouts` has the `sides` for each number of channels from 1 on.
bool tkr__sound_start(struct sound_decoder *decoder, uint32_t channels, uint32_t rate,
                      const char *const layouts[MOST_CHANNELS]);

// Makes room for more frames, which tkr__sound_add_frame then takes one by one.
bool tkr__sound_reserve(const struct sound_decoder *decoder, size_t frames);
void tkr__sound_add_frame(const struct sound_decoder *decoder, const float levels[MOST_CHANNELS]);

#endif
