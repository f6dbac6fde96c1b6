// Drawing with a build's probe: its shaders, changed so that their output answers a question.
#ifndef TUKOR_GPU_DRAW_PROBE_H
#define TUKOR_GPU_DRAW_PROBE_H

#include "glsl/probe.h"
#include "gpu/program/build.h"
#include "uniform/plan.h"

struct probe_question {
    enum probe_mode mode;
    uint32_t mark;     // for PROBE_IDENTITY: 24 bits, the lowest in red
    float least_alpha; // likewise: a fragment with less is discarded
};

// Commits and draws, within a pass whose pipeline state is set. False after a message.
bool tkr__probe_draw(struct build *build, const struct plan *plan, struct chain chain,
                     struct geometry *geometry, struct probe_question question);

#endif
