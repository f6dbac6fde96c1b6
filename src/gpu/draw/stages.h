// Draws and dispatches that need more than a plain draw call: those of programs with further
// stages, with storage blocks or images, or with a capture.
#ifndef TUKOR_GPU_DRAW_STAGES_H
#define TUKOR_GPU_DRAW_STAGES_H

#include "gpu/program/build.h"
#include "uniform/plan.h"

// Finds the buffer or texture for each of the build's memory bindings. It is part of committing.
void tkr__stages_commit(struct build *build, const struct plan *plan, struct chain chain);

// Draws so many instances of the bound geometry with the build, whose values are committed. A draw
// that the driver would refuse is reported and left out.
void tkr__stages_draw(const struct build *build, const struct geometry *geometry, size_t instances);

// Runs a compute shader whose values are committed. False after a message.
bool tkr__stages_dispatch(const struct build *build, const int groups[3]);

#endif
