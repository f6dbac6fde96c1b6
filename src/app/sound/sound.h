// A sound, as its voices use it.
#ifndef TUKOR_APP_SOUND_SOUND_H
#define TUKOR_APP_SOUND_SOUND_H

#include "app/sound/speaker.h"
#include "base/resource.h"

#include <tukor/sound.h>

struct sound {
    struct resource resource; // each voice holds a reference
    struct sound_data data;
    struct speaker_buffers buffers; // the device's copies of the data
};

// NULL after a message.
struct sound *tkr__resolve_sound(tkr_sound handle);

static inline double tkr__sound_duration(const struct sound *sound) {
    return (double)sound->data.samples.count / sound->data.channels / sound->data.rate;
}

#endif
