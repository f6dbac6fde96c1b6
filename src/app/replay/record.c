// TUKOR_RECORD: writes all that a run gets from outside as a script.
//
// A frame's lines reach the file whole, before the program sees the frame. So the recording of a
// run that crashes leads up to the crash.
#include "app/app.h"
#include "app/replay/replay.h"
#include "app/replay/script.h"
#include "base/message.h"
#include "base/platform/platform.h"

#include <math.h>

static struct recorder {
    FILE *stream;        // NULL unless a recording is in progress
    struct text lines;   // not yet written
    uint64_t next_frame; // the one that will see the events that come now
    double step;         // as last recorded
    tkr_size size;       // likewise
    float pixel_ratio;   // likewise
} recorder;

static void report_failure(void) {
    tkr__error(TKR_CODE_FILE_ACCESS,
               "cannot write the recording \"%s\" of TUKOR_RECORD; check that its folder exists, "
               "that you may write there, and that the disk has room",
               tkr__settings.record_path);
}

// A recording with a gap would replay wrongly, so it stops at the first failure.
static void write_lines(void) {
    const struct text *lines = &recorder.lines;
    const bool is_written =
        !lines->failed &&
        fwrite(tkr__text_view(lines), 1, lines->length, recorder.stream) == lines->length &&
        fflush(recorder.stream) == 0;
    if (!is_written && !lines->failed)
        report_failure();
    tkr__text_free(&recorder.lines);
    if (!is_written)
        tkr__record_close();
}

static bool is_same_file(const char *path, const char *other_path) {
    char *real = tkr__platform_real_path(path);
    char *other = real ? tkr__platform_real_path(other_path) : NULL;
    const bool is_same = other && strcmp(real, other) == 0;
    tkr__free(real);
    tkr__free(other);
    return is_same;
}

bool tkr__record_open(const struct settings *settings) {
    if (!settings->record_path)
        return true;
    if (settings->input_path && is_same_file(settings->record_path, settings->input_path)) {
        tkr__error(
            TKR_CODE_BAD_ENVIRONMENT,
            "TUKOR_RECORD would overwrite \"%s\", which TUKOR_INPUT replays; unset one of them",
            settings->record_path);
        return false;
    }
    recorder = (struct recorder){
        .stream = tkr__platform_open(settings->record_path, "wb"),
        .step = DEFAULT_TIME_STEP,
        .pixel_ratio = 1,
    };
    if (!recorder.stream) {
        report_failure();
        return false;
    }
    tkr__text_append(&recorder.lines, "# Input of a Tukor program. TUKOR_INPUT replays it.\n");
    tkr__record(&(struct event){EVENT_VERSION, .code = SCRIPT_VERSION});
    tkr__record(&(struct event){EVENT_RECORDED});
    return true;
}

void tkr__record_close(void) {
    if (recorder.stream)
        fclose(recorder.stream);
    tkr__text_free(&recorder.lines);
    recorder = (struct recorder){0};
}

void tkr__record(const struct event *event) {
    if (recorder.stream)
        tkr__script_write(&recorder.lines, recorder.next_frame, event);
}

double tkr__record_step(double seconds) {
    if (!recorder.stream || seconds == recorder.step)
        return seconds;
    const double microseconds =
        fmax(round(fmin(seconds, LONGEST_SCRIPT_STEP) * (double)MICROSECONDS_A_SECOND), 1);
    tkr__record(&(struct event){EVENT_STEP, .microseconds = (uint64_t)microseconds});
    recorder.step = microseconds / (double)MICROSECONDS_A_SECOND;
    return recorder.step;
}

void tkr__record_start_frame(void) {
    if (!recorder.stream)
        return;
    const tkr_size size = tkr_get_screen_size();
    const float pixel_ratio = tkr_get_pixel_ratio();
    if (size.width != recorder.size.width || size.height != recorder.size.height)
        tkr__record(&(struct event){EVENT_SIZE, .x = (float)size.width, .y = (float)size.height});
    if (pixel_ratio != recorder.pixel_ratio)
        tkr__record(&(struct event){EVENT_RATIO, .x = pixel_ratio});
    recorder.size = size;
    recorder.pixel_ratio = pixel_ratio;
    recorder.next_frame++;
    write_lines();
}

void tkr__record_end(void) {
    if (!recorder.stream)
        return;
    tkr__text_free(&recorder.lines); // no frame will see these
    tkr__script_write(&recorder.lines, tkr_get_frame_count(), &(struct event){EVENT_END});
    write_lines();
    tkr__record_close();
}
