// The sound device. openal.c plays through OpenAL, and a build without that has silence.c instead.
//
// Nothing here reports a missing device. A voice that gets no source is simply not heard.
#ifndef TUKOR_APP_SOUND_SPEAKER_H
#define TUKOR_APP_SOUND_SPEAKER_H

#include "asset/sound.h"

#include <tukor/math.h>

// The device's names for its copies of a sound. Each is 0 until it is needed.
struct speaker_buffers {
    unsigned recorded;
    unsigned mono; // of a stereo sound, since only a mono one can have a direction
};

// What the device needs to play one voice.
struct speaker_source {
    unsigned name;     // 0 while the voice is not heard
    float pitch_scale; // makes up for a sample rate that the device would refuse
};

struct source_settings {
    vec3s direction; // in the camera's space; zero for none
    float volume;
    float pitch;
    bool loops;
    bool is_paused;
};

// Gets a source ready at `seconds` into the sound; tkr__speaker_update then starts it. The first
// call opens the device. False if there is no device or no free source, so ask again later.
bool tkr__speaker_prepare(struct speaker_source *source, const struct sound_data *sound,
                          struct speaker_buffers *buffers, bool has_direction, double seconds);

// These three do nothing, or return false, for a source that has not been prepared.
void tkr__speaker_update(const struct speaker_source *source,
                         const struct source_settings *settings);
bool tkr__speaker_is_sounding(const struct speaker_source *source);
void tkr__speaker_stop(struct speaker_source *source);

// No source may still use them.
void tkr__speaker_free_buffers(struct speaker_buffers *buffers);

#endif
