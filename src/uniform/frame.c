// Computes the members of `scene`.
#include "uniform/frame.h"

#include "base/state.h"

#include <time.h>

enum frame_member {
    TIME,
    TIME_STEP,
    FRAME,
    FRAME_AS_FLOAT,
    RESOLUTION,
    CURSOR,
    SHADERTOY_MOUSE,
    SHADERTOY_DATE,
};

const struct computed_member tkr__frame_members[FRAME_MEMBER_COUNT] = {
    [TIME] = {"time", "float"},
    [TIME_STEP] = {"timeStep", "float", COMPUTED_LAST},
    [FRAME] = {"frame", "int", COMPUTED_LAST},
    [FRAME_AS_FLOAT] = {"frame", "float", COMPUTED_LAST},
    [RESOLUTION] = {"resolution", "vec2", COMPUTED_LAST},
    [CURSOR] = {"cursor", "vec2", COMPUTED_LAST},
    [SHADERTOY_MOUSE] = {"shadertoyMouse", "vec4", COMPUTED_LAST},
    [SHADERTOY_DATE] = {"shadertoyDate", "vec4", COMPUTED_LAST},
};

// The end of the last drag and then its start, from the bottom left. z is negative unless the
// button is down, and w is negative unless it has just gone down.
static void compute_mouse(float value[4]) {
    const struct drag *drag = &tkr__state.drag;
    if (!drag->has_started)
        return;
    const float height = (float)tkr__state.viewport[1];
    value[0] = drag->end[0];
    value[1] = height - drag->end[1];
    value[2] = drag->is_held ? drag->start[0] : -drag->start[0];
    value[3] = (height - drag->start[1]) * (drag->is_new ? 1.0F : -1.0F);
}

// The year, the month from 0, the day from 1, and the seconds since midnight.
static void compute_date(float value[4]) {
    const time_t now = time(NULL);
    const struct tm *date = localtime(&now); // NOLINT(concurrency-mt-unsafe): only draws call it
    if (!date)
        return;
    value[0] = (float)(date->tm_year + 1900);
    value[1] = (float)date->tm_mon;
    value[2] = (float)date->tm_mday;
    value[3] = (float)((date->tm_hour * 60 + date->tm_min) * 60 + date->tm_sec);
}

void tkr__compute_frame_member(const struct provider_ref *ref, size_t member, float value[16]) {
    (void)ref;
    memset(value, 0, 4 * sizeof *value);
    const int32_t frame = (int32_t)((tkr__state.frame - tkr__state.loading_screens) & INT32_MAX);
    switch ((enum frame_member)member) {
    case TIME:
        value[0] = (float)tkr__state.time;
        break;
    case TIME_STEP:
        value[0] = (float)tkr__state.time_step;
        break;
    case FRAME:
        memcpy(value, &frame, sizeof frame);
        break;
    case FRAME_AS_FLOAT:
        value[0] = (float)frame;
        break;
    case RESOLUTION:
        value[0] = (float)tkr__state.viewport[0];
        value[1] = (float)tkr__state.viewport[1];
        break;
    case CURSOR:
        memcpy(value, tkr__state.cursor, sizeof tkr__state.cursor);
        break;
    case SHADERTOY_MOUSE:
        compute_mouse(value);
        break;
    case SHADERTOY_DATE:
        compute_date(value);
        break;
    }
}
