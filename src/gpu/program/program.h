// A program: the provider at the bottom of the tree, which outlasts its builds.
#ifndef TUKOR_GPU_PROGRAM_PROGRAM_H
#define TUKOR_GPU_PROGRAM_PROGRAM_H

#include "gpu/program/build.h"
#include "gpu/watch.h"
#include "uniform/provider.h"

#include <tukor/explain.h>

// A program's own copy of what it was made from, so that it can be made again.
struct recipe {
    symbol paths[STAGE_COUNT]; // NULL if none was given
    symbol names[STAGE_COUNT]; // for messages: the path, or where the text came from; or NULL
    symbol name;               // of all together
    char *texts[STAGE_COUNT];  // NULL if the stage is read from its path
    ARRAY(symbol) defines;
    ARRAY(tkr_alias) aliases;
    tkr_watch watched;   // of symbols; its expression is NULL if nothing is watched
    ARRAY(symbol) files; // on disk, that a change to would matter
};

struct program {
    struct provider provider; // while its resource is `failed`, the build is a placeholder
    struct recipe recipe;     // what a reload builds from
    struct build *build;      // the last one that linked
    struct watch watch;       // reloads it when one of its files is saved
    bool is_override;         // some material with it has been given to tkr_override

    struct program *posed;    // its twin, of which only the id and the build are set; may be NULL
    bool has_tried_posing;    // since it was last built
    struct program *original; // NULL unless it is a copy that is reloaded with another
    ARRAY(struct program *) copies; // those whose original it is; they hold no references
};

// NULL, with a message, for a bad handle.
static inline struct program *tkr__program_resolve(tkr_program handle) {
    return (struct program *)tkr__resolve(handle.id, KIND_PROGRAM);
}

// A description that has these stages, and nothing else.
tkr_program_desc tkr__describe_stages(const char *const paths[STAGE_COUNT],
                                      char *const texts[STAGE_COUNT]);

// Builds it again from its files. On failure, which is reported, it stays as it was.
bool tkr__program_reload(struct program *program);

// Makes `copy` follow the reloads and the new aliases of `original`. False if memory ran out.
bool tkr__program_add_copy(struct program *original, struct program *copy);

// Reads the recipe's files as they are now, or with `unposed`, those shaders once more. NULL only
// if memory ran out.
struct shaders *tkr__recipe_load(const struct recipe *recipe, const struct shaders *unposed);

// The program that draws a posed object in its place. It is built when it is first wanted. If that
// fails, which is reported, the result is the program itself.
const struct program *tkr__program_posed(struct program *program);
void tkr__program_drop_posed(struct program *program);

// From now on every mesh gathers from it.
void tkr__program_mark_override(struct program *program);

#endif
