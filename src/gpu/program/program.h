// A program: the provider at the bottom of the tree, which outlasts its builds.
#ifndef TUKOR_GPU_PROGRAM_PROGRAM_H
#define TUKOR_GPU_PROGRAM_PROGRAM_H

#include "gpu/program/recipe.h"
#include "gpu/watch.h"
#include "uniform/provider.h"

struct program {
    struct provider provider; // while its resource is `failed`, the build is a stand-in
    struct recipe recipe;
    struct build *build;
    struct watch watch;
    bool is_override; // some material with it has been given to tkr_override
};

// NULL, with a message, for a bad handle.
static inline struct program *tkr__program_resolve(tkr_program handle) {
    return (struct program *)tkr__resolve(handle.id, KIND_PROGRAM);
}

// Builds it again from its files. On failure, which is reported, it stays as it was.
bool tkr__program_reload(struct program *program);

// From now on every mesh gathers from it.
void tkr__program_mark_override(struct program *program);

#endif
