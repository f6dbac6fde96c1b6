// The sound device of a build without OpenAL: there never is one.
#include "app/sound/speaker.h"

bool tkr__speaker_prepare(struct speaker_source *source, const struct sound_data *sound,
                          struct speaker_buffers *buffers, bool has_direction, double seconds) {
    (void)source;
    (void)sound;
    (void)buffers;
    (void)has_direction;
    (void)seconds;
    return false;
}

void tkr__speaker_update(const struct speaker_source *source,
                         const struct source_settings *settings) {
    (void)source;
    (void)settings;
}

bool tkr__speaker_is_sounding(const struct speaker_source *source) {
    (void)source;
    return false;
}

void tkr__speaker_stop(struct speaker_source *source) {
    (void)source;
}

void tkr__speaker_free_buffers(struct speaker_buffers *buffers) {
    (void)buffers;
}
