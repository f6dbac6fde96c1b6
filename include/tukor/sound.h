/** @file
 * Sounds and music: `tkr_sound_play(tkr_sound_load("coin.wav"))`.
 *
 * A *sound* is a recording. A *voice* is one playing of it, so a sound can have many voices at
 * once. When a voice ends, its handle becomes stale. The tkr_voice calls ignore a stale or empty
 * voice without a message, so you never need to ask whether it has ended.
 *
 * If Tukor is headless, finds no sound device, or was built without OpenAL, nothing is heard. Every
 * call still succeeds, and voices still last as long as they would have been heard.
 */
#ifndef TUKOR_SOUND_H
#define TUKOR_SOUND_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** Samples in memory. If you destroy a sound, its voices play on. */
TKR_HANDLE_(tkr_sound);
/** One playing of a sound. */
TKR_HANDLE_(tkr_voice);

/**
 * Loads a WAV or Ogg Vorbis file. The whole file is decoded at once.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_SOUND, TKR_CODE_LIMIT,
 * TKR_CODE_BAD_ARGUMENT. After an error, tkr_ok returns false for the sound, and playing it does
 * nothing.
 */
TKR_API tkr_sound tkr_sound_load_(tkr_site site, const char *path);
#define tkr_sound_load(...) tkr_sound_load_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a sound from the `size` bytes of a sound file that is in memory. Messages use `name` as the
 * name of the file. `name` may be NULL.
 *
 * Errors: TKR_CODE_BAD_SOUND, TKR_CODE_LIMIT, TKR_CODE_BAD_ARGUMENT.
 */
TKR_API tkr_sound tkr_sound_decode_(tkr_site site, const char *name, const void *bytes,
                                    size_t size);
#define tkr_sound_decode(...) tkr_sound_decode_(TKR_HERE, __VA_ARGS__)

/** A sound to make from numbers. A *frame* is one sample of each channel. */
typedef struct tkr_sound_desc {
    /// From -1 to 1; numbers beyond that are clipped. For stereo, left and right take turns.
    const float *samples;
    size_t frame_count; ///< At least 1.
    int channels;       ///< 1 or 2. Default: 1.
    int rate;           ///< Frames in a second, from 1,000 to 768,000. Default: 44,100.
} tkr_sound_desc;

/**
 * Makes a sound from samples, which are copied.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, also for a sample that is not finite.
 */
TKR_API tkr_sound tkr_sound_new_(tkr_site site, const tkr_sound_desc *desc);
#define tkr_sound_new(...) tkr_sound_new_(TKR_HERE, __VA_ARGS__)

/** Information about a sound. */
typedef struct tkr_sound_info {
    double duration;    ///< In seconds, at a pitch of 1.
    size_t frame_count; ///< How many samples each channel has.
    int channels;       ///< 1 or 2. A file with more is mixed into 2.
    int rate;           ///< Frames in a second.
} tkr_sound_info;

/**
 * Describes a sound.
 *
 * Errors: only a bad handle. The result is then all zero.
 */
TKR_API tkr_sound_info tkr_sound_get_info_(tkr_site site, tkr_sound sound);
#define tkr_sound_get_info(...) tkr_sound_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Plays a sound once, as it was recorded. You do not have to keep or destroy the voice.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_voice tkr_sound_play_(tkr_site site, tkr_sound sound);
#define tkr_sound_play(...) tkr_sound_play_(TKR_HERE, __VA_ARGS__)

/** How a voice starts. */
typedef struct tkr_voice_options {
    float pitch; ///< See tkr_voice_set_pitch. Default: 1.
    bool loop;   ///< It starts again whenever it ends.
    /// It stands still during tkr_set_paused, and its pitch follows the time scale. By default it
    /// ignores both, as music and the sounds of a menu should.
    bool follow_time;
    /// The sound comes from this object, and moves with it; see tkr_set_listener. If the object is
    /// destroyed, a voice that loops ends, and any other plays on where the object last was.
    tkr_object object;
    /// Within this distance of the object, the voice has its full volume. At twice the distance it
    /// has half of it, and so on. Default: 5.
    float radius;
} tkr_voice_options;

/**
 * Plays a sound at a volume, with options. Pass NULL to use the default options.
 *
 * Errors: those of tkr_voice_set_volume and tkr_voice_set_pitch; TKR_CODE_BAD_ARGUMENT if the
 * radius is negative or not finite.
 */
TKR_API tkr_voice tkr_sound_play_with_(tkr_site site, tkr_sound sound, float volume,
                                       const tkr_voice_options *options);
#define tkr_sound_play_with(...) tkr_sound_play_with_(TKR_HERE, __VA_ARGS__)

/**
 * Ends every voice of a sound.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_sound_stop_(tkr_site site, tkr_sound sound);
#define tkr_sound_stop(...) tkr_sound_stop_(TKR_HERE, __VA_ARGS__)

/**
 * Ends a voice.
 *
 * Errors: none.
 */
TKR_API void tkr_voice_stop_(tkr_site site, tkr_voice voice);
#define tkr_voice_stop(...) tkr_voice_stop_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a voice has neither ended nor been paused with tkr_voice_set_paused. The answer
 * comes from Tukor's clock, so it changes by itself only in tkr_frame. tkr_ok is true for a paused
 * voice too.
 *
 * Errors: none.
 */
TKR_API bool tkr_voice_is_playing_(tkr_site site, tkr_voice voice);
#define tkr_voice_is_playing(...) tkr_voice_is_playing_(TKR_HERE, __VA_ARGS__)

/**
 * Pauses a voice, or lets it go on from where it was.
 *
 * Errors: none.
 */
TKR_API void tkr_voice_set_paused_(tkr_site site, tkr_voice voice, bool paused);
#define tkr_voice_set_paused(...) tkr_voice_set_paused_(TKR_HERE, __VA_ARGS__)

/**
 * Turns looping on or off. When you turn it off, the voice plays on to the end of its sound.
 *
 * Errors: none.
 */
TKR_API void tkr_voice_set_loop_(tkr_site site, tkr_voice voice, bool loop);
#define tkr_voice_set_loop(...) tkr_voice_set_loop_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the number that the samples are multiplied by: 0 is silent, and 1 is as recorded.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless the volume is from 0 to 10.
 */
TKR_API void tkr_voice_set_volume_(tkr_site site, tkr_voice voice, float volume);
#define tkr_voice_set_volume(...) tkr_voice_set_volume_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the speed of a voice: at 2, it is an octave higher and lasts half as long.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless the pitch is from 0.01 to 10.
 */
TKR_API void tkr_voice_set_pitch_(tkr_site site, tkr_voice voice, float pitch);
#define tkr_voice_set_pitch(...) tkr_voice_set_pitch_(TKR_HERE, __VA_ARGS__)

/**
 * Sets a volume that multiplies those of all voices. It starts at 1.
 *
 * Errors: those of tkr_voice_set_volume.
 */
TKR_API void tkr_set_master_volume_(tkr_site site, float volume);
#define tkr_set_master_volume(...) tkr_set_master_volume_(TKR_HERE, __VA_ARGS__)

/**
 * Chooses the camera from which voices on objects are heard. The listener moves and turns with it,
 * and stays where it last was if the camera is destroyed. Until you choose one, such voices sound
 * as if they had no object, and there is a note.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_set_listener_(tkr_site site, tkr_camera camera);
#define tkr_set_listener(...) tkr_set_listener_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
