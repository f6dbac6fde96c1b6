// Committing: sending a chain's values to a program.
#ifndef TUKOR_GPU_DRAW_COMMIT_H
#define TUKOR_GPU_DRAW_COMMIT_H

#include "gpu/program/build.h"
#include "uniform/plan.h"

// Makes one of the build's executables current and gives every uniform its value. A value that
// the program still has is not sent again. False after a message: skip the draw.
bool tkr__commit(struct build *build, struct executable *executable, const struct plan *plan,
                 struct chain chain);

// The same for the plain executable, if only the listed uniforms can differ from those of its last
// commit. They must include every sampler.
bool tkr__commit_some(struct build *build, const struct plan *plan, struct chain chain,
                      const uint32_t *uniforms, size_t count);

// Changes one uniform after a commit. False after a message.
bool tkr__commit_value(struct build *build, struct executable *executable, size_t uniform,
                       const union word *value);

// The same for a value that is too likely to be new to be worth comparing. It is no sampler, and in
// no block.
void tkr__commit_new_value(const struct build *build, struct executable *executable, size_t uniform,
                           const union word *value);

#endif
