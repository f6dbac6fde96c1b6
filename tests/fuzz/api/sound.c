// Calls on sounds and voices.
#include "arguments.h"

#define SOUND ((tkr_sound){handle_from(SOUNDS)})
#define VOICE ((tkr_voice){handle_from(VOICES)})
#define OPTIONS \
    DESC(tkr_voice_options, OR_ZERO(POSITIVE), FLAG, FLAG, OR_EMPTY(tkr_object, OBJECT), POSITIVE)

static const char *sound_path(void) {
    if (is_odd())
        return path_to_read(IMAGE_FILE);
    return FLAG ? TEST_CASES "sounds/sox_16.wav" : TEST_CASES "sounds/ffmpeg.ogg";
}

static tkr_sound make_sound(void) {
    return tkr_sound_new(DESC(tkr_sound_desc, OR_NULL(floats(2 * COUNT)), COUNT,
                              is_odd() ? 3 : (int)below(3), OR_ZERO(integer_between(1000, 9000))));
}

CALL(1, keep(SOUNDS, (FLAG ? tkr_sound_load(sound_path()) : make_sound()).id));
CALL(1, tkr_sound_decode(TEXT, OR_NULL("RIFF....WAVEdata"), below(16)), tkr_sound_get_info(SOUND));
CALL(2, keep(VOICES,
             (FLAG ? tkr_sound_play(SOUND) : tkr_sound_play_with(SOUND, FRACTION, OPTIONS)).id));
CALL(1, FLAG ? tkr_sound_stop(SOUND) : tkr_voice_stop(VOICE), tkr_voice_is_playing(VOICE));
CALL(1, tkr_voice_set_paused(VOICE, FLAG), tkr_voice_set_loop(VOICE, FLAG),
     tkr_voice_set_volume(VOICE, FRACTION), tkr_voice_set_pitch(VOICE, POSITIVE));
CALL(1, tkr_set_master_volume(FRACTION), tkr_set_listener(CAMERA));
