// Playing through OpenAL. Sources are placed relative to the listener and fade by their volume
// alone, so that every implementation of OpenAL sounds alike.
#include "app/settings.h"
#include "app/sound/speaker.h"
#include "base/platform/platform.h"
#include "base/state.h"

#include <AL/al.h>
#include <AL/alc.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

enum {
    MOST_SOURCES = 128,        // OpenAL Soft prints a warning if its own limit of 256 is passed
    LOWEST_DEVICE_RATE = 8000, // some browsers accept no rates beyond these
    HIGHEST_DEVICE_RATE = 96000,
};

static const float loudest = 100; // a voice's volume times the master volume

static struct speaker {
    ALCdevice *device;   // NULL unless Tukor has opened it
    ALCcontext *context; // likewise
    bool has_tried;      // to open the device
    bool is_ready;       // a context is current
    int source_count;
} speaker;

// ---- The device

#ifdef __EMSCRIPTEN__
// A browser refuses to play until the user has clicked, touched or typed.
EM_JS(int, tkr__page_may_play, (void),
      { return !navigator.userActivation || navigator.userActivation.hasBeenActive; })
#define MAY_PLAY() tkr__page_may_play()
#define HIDE_STDERR() (-1) // a browser's OpenAL prints nothing
#else
#define MAY_PLAY() true
#define HIDE_STDERR() tkr__platform_hide_stderr()
#endif

static void close_device(void) {
    if (speaker.context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(speaker.context);
    }
    if (speaker.device)
        alcCloseDevice(speaker.device);
    speaker = (struct speaker){0};
}

// With no sound card, OpenAL and the libraries below it print a page of complaints.
static bool open_device(void) {
    const int errors = HIDE_STDERR();
    speaker.device = alcOpenDevice(NULL);
    speaker.context = speaker.device ? alcCreateContext(speaker.device, NULL) : NULL;
    tkr__platform_restore_stderr(errors);
    if (!speaker.context || !alcMakeContextCurrent(speaker.context))
        return false;
    alListenerfv(AL_ORIENTATION, (const float[]){0, 0, -1, 0, 1, 0}); // Emscripten has no default
    return true;
}

// A context that the application has made current is used as it is, even in a headless run.
static bool has_device(void) {
    if (!speaker.has_tried && MAY_PLAY()) {
        AT_CLOSE(close_device);
        speaker.has_tried = true;
        speaker.is_ready = alcGetCurrentContext() || (!tkr__settings.headless && open_device());
    }
    return speaker.is_ready;
}

// ---- Buffers

static int device_rate(const struct sound_data *sound) {
    return (int)glm_clamp((float)sound->rate, LOWEST_DEVICE_RATE, HIGHEST_DEVICE_RATE);
}

static ALuint make_buffer(const int16_t *samples, size_t count, int channels, int rate) {
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(count * sizeof *samples), rate);
    return buffer;
}

static ALuint make_mono_buffer(const struct sound_data *sound) {
    const size_t frames = sound->samples.count / 2;
    int16_t *mono = tkr__allocate(frames, sizeof *mono);
    if (!mono)
        return 0;
    for (size_t i = 0; i < frames; i++)
        mono[i] = (int16_t)((sound->samples.items[2 * i] + sound->samples.items[2 * i + 1]) / 2);
    const ALuint buffer = make_buffer(mono, frames, 1, device_rate(sound));
    tkr__free(mono);
    return buffer;
}

static ALuint find_buffer(const struct sound_data *sound, struct speaker_buffers *buffers,
                          bool has_direction) {
    if (has_direction && sound->channels == 2)
        return buffers->mono = buffers->mono ? buffers->mono : make_mono_buffer(sound);
    if (!buffers->recorded)
        buffers->recorded = make_buffer(sound->samples.items, sound->samples.count, sound->channels,
                                        device_rate(sound));
    return buffers->recorded;
}

void tkr__speaker_free_buffers(struct speaker_buffers *buffers) {
    if (buffers->recorded)
        alDeleteBuffers(1, &buffers->recorded);
    if (buffers->mono)
        alDeleteBuffers(1, &buffers->mono);
    *buffers = (struct speaker_buffers){0};
}

// ---- Sources

bool tkr__speaker_prepare(struct speaker_source *source, const struct sound_data *sound,
                          struct speaker_buffers *buffers, bool has_direction, double seconds) {
    if (!has_device() || speaker.source_count == MOST_SOURCES)
        return false;
    const ALuint buffer = find_buffer(sound, buffers, has_direction);
    if (buffer)
        alGenSources(1, &source->name);
    if (!source->name)
        return false;
    speaker.source_count++;
    source->pitch_scale = (float)sound->rate / (float)device_rate(sound);
    alSourcei(source->name, AL_BUFFER, (ALint)buffer);
    alSourcei(source->name, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(source->name, AL_ROLLOFF_FACTOR, 0);
    alSourcef(source->name, AL_MAX_GAIN, loudest);
    if (seconds > 0)
        alSourcei(source->name, AL_SAMPLE_OFFSET, (ALint)(seconds * sound->rate));
    return true;
}

static ALint state_of(const struct speaker_source *source) {
    ALint state = AL_STOPPED;
    if (source->name)
        alGetSourcei(source->name, AL_SOURCE_STATE, &state);
    return state;
}

// The device may reach the end before Tukor's clock does. Playing would then start it again.
void tkr__speaker_update(const struct speaker_source *source,
                         const struct source_settings *settings) {
    if (!source->name)
        return;
    ALint loops = AL_FALSE;
    alGetSourcei(source->name, AL_LOOPING, &loops);
    if ((loops != AL_FALSE) != settings->loops) // in a browser, setting it moves the end
        alSourcei(source->name, AL_LOOPING, settings->loops);
    alSourcef(source->name, AL_GAIN, settings->volume);
    alSourcef(source->name, AL_PITCH, settings->pitch * source->pitch_scale);
    alSourcefv(source->name, AL_POSITION, settings->direction.raw);
    const ALint state = state_of(source);
    if (settings->is_paused && state == AL_PLAYING)
        alSourcePause(source->name);
    if (!settings->is_paused && state != AL_PLAYING && (state != AL_STOPPED || settings->loops))
        alSourcePlay(source->name);
}

bool tkr__speaker_is_sounding(const struct speaker_source *source) {
    return state_of(source) == AL_PLAYING;
}

void tkr__speaker_stop(struct speaker_source *source) {
    if (!source->name)
        return;
    alSourceStop(source->name);
    alDeleteSources(1, &source->name);
    source->name = 0;
    speaker.source_count--;
}
