// The WAV reader and the reader of Ogg pages. Their checksums keep changed data from stb_vorbis.
#include "harness.h"

#include "asset/sound.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct sound_data sound;
    const bool is_fine = tkr__sound_decode(&sound, "input", data, size);
    if (is_fine) {
        CHECK(sound.channels == 1 || sound.channels == 2);
        CHECK(sound.rate >= LOWEST_SAMPLE_RATE && sound.rate <= HIGHEST_SAMPLE_RATE);
        CHECK(sound.samples.count > 0 && sound.samples.count % (size_t)sound.channels == 0);
        ARRAY_FREE(&sound.samples);
    }
    end_run(is_fine);
    return 0;
}
