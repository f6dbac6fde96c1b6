// stb_vorbis, private to this file and fenced in. It takes all of its memory from one block.
#include "asset/fence.h"
#include "asset/sound/decoders.h"
#include "base/compiler.h"

#include <stdlib.h>

enum {
    WORKING_MEMORY = 1 << 22 // in bytes; a usual file needs a twentieth of it
};

static void check_assertion(bool condition) {
    if (!condition)
        tkr__fence_leave(OUTCOME_DAMAGED);
}

#define STB_VORBIS_NO_CRT
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#undef NULL // it defines this again
#undef assert
#define assert check_assertion
#undef alloca
#define alloca(size) NULL

// Its functions cannot be made static, and a program may have its own copy of them.
#define stb_vorbis_close tkr__stb_vorbis_close
#define stb_vorbis_get_comment tkr__stb_vorbis_get_comment
#define stb_vorbis_get_error tkr__stb_vorbis_get_error
#define stb_vorbis_get_file_offset tkr__stb_vorbis_get_file_offset
#define stb_vorbis_get_frame_float tkr__stb_vorbis_get_frame_float
#define stb_vorbis_get_info tkr__stb_vorbis_get_info
#define stb_vorbis_get_sample_offset tkr__stb_vorbis_get_sample_offset
#define stb_vorbis_get_samples_float tkr__stb_vorbis_get_samples_float
#define stb_vorbis_get_samples_float_interleaved tkr__stb_vorbis_get_samples_float_interleaved
#define stb_vorbis_open_memory tkr__stb_vorbis_open_memory
#define stb_vorbis_seek tkr__stb_vorbis_seek
#define stb_vorbis_seek_frame tkr__stb_vorbis_seek_frame
#define stb_vorbis_seek_start tkr__stb_vorbis_seek_start
#define stb_vorbis_stream_length_in_samples tkr__stb_vorbis_stream_length_in_samples
#define stb_vorbis_stream_length_in_seconds tkr__stb_vorbis_stream_length_in_seconds

// A warning in a system header is shown if it is at a name that we have defined.
ALLOW_SIGN_CONVERSIONS
ALLOW_UNUSED_FUNCTIONS
ALLOW_MAYBE_UNINITIALIZED         // in its seeking, which we never call
    ALLOW_INTEGERS_AS_POINTERS    // with its NULL of 0, which is an error from gcc 14 on
#if __has_include(<stb_vorbis.h>) // Debian's name for it
#include <stb_vorbis.h>
#else
#include <stb_vorbis.c> // NOLINT(bugprone-suspicious-include)
#endif

    struct vorbis_job {
    struct sound_decoder *decoder;
    const uint8_t *pages;
    size_t size;
};

static void add_frames(const struct sound_decoder *decoder, float *const *channels,
                       int channel_count, int frames) {
    if (!tkr__sound_reserve(decoder, (size_t)frames))
        tkr__fence_leave(OUTCOME_REPORTED);
    float levels[MOST_CHANNELS] = {0};
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < channel_count; i++)
            levels[i] = channels[i][frame];
        tkr__sound_add_frame(decoder, levels);
    }
}

// The block also holds the file's comments, which may include a large picture. stb_vorbis_close is
// not needed, since the fence frees the block.
static void decode(void *data) {
    static const char *const layouts[] = {"C",     "LR",     "LCR",     "LRLR",
                                          "LCRLR", "LCRLRC", "LCRLRCC", "LCRLRLRC"};
    const struct vorbis_job *job = data;
    const size_t room = WORKING_MEMORY + job->size;
    const stb_vorbis_alloc memory = {tkr__fence_resize(NULL, room), (int)room};
    stb_vorbis *stream = stb_vorbis_open_memory(job->pages, (int)job->size, NULL, &memory);
    check_assertion(stream != NULL);
    if (!tkr__sound_start(job->decoder, (uint32_t)stream->channels, stream->sample_rate, layouts))
        tkr__fence_leave(OUTCOME_REPORTED);
    // A packet may give no frames, so only the end of the pages is the end of the sound.
    while (!stream->eof) {
        float **channels = NULL;
        const int frames = stb_vorbis_get_frame_float(stream, NULL, &channels);
        check_assertion(frames >= 0 && (stream->eof || (channels && !stream->error)));
        add_frames(job->decoder, channels, stream->channels, frames);
    }
}

bool tkr__vorbis_decode(struct sound_decoder *decoder, const uint8_t *pages, size_t size) {
    const enum fence_outcome outcome =
        tkr__fence_run(decode, &(struct vorbis_job){decoder, pages, size});
    if (outcome == OUTCOME_DAMAGED)
        tkr__sound_refuse(decoder, "its Vorbis data is damaged, or is from a very old encoder; "
                                   "save it again");
    return outcome == OUTCOME_DONE;
}
