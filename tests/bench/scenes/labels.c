// A label at the place of each cube. The baseline lays out no text: it is one bare draw for each.
#include "cubes.h"

#include <stdio.h>

struct labels {
    const struct crowd *crowd;
    tkr_camera camera;
    char texts[][32];
};

static void *start(const struct workload *workload) {
    const struct crowd *crowd = &workload->crowd;
    struct labels *self = bench_allocate(1, sizeof *self + crowd->count * sizeof *self->texts);
    self->crowd = crowd;
    self->camera = cube_camera_new(workload);
    for (size_t i = 0; i < crowd->count; i++)
        snprintf(self->texts[i], sizeof *self->texts, "unit %04zu", i);
    return self;
}

static double run_frame(void *state, int frame) {
    const struct labels *self = state;
    tkr_camera_look_at(self->camera, crowd_eye(self->crowd, frame), GLMS_VEC3_ZERO);
    for (size_t i = 0; i < self->crowd->count; i++)
        tkr_text_draw_label(self->camera, self->crowd->cubes[i].home, NULL, self->texts[i]);
    return 0;
}

static const struct side tukor_labels = {start, run_frame};
const struct pair label_pair = {&plain_cubes, &tukor_labels, .picture = DRAWS_MORE_WITH_TUKOR};
