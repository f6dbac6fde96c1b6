// A program's own copy of what it was made from, so that it can be made again.
#ifndef TUKOR_GPU_PROGRAM_RECIPE_H
#define TUKOR_GPU_PROGRAM_RECIPE_H

#include "gpu/program/build.h"

#include <tukor/program.h>

struct recipe {
    symbol paths[STAGE_COUNT]; // NULL if none was given
    symbol names[STAGE_COUNT]; // for messages: the path, or where the text came from
    symbol name;               // of both together
    char *texts[STAGE_COUNT];
    ARRAY(symbol) defines;
    ARRAY(tkr_alias) aliases;
    ARRAY(symbol) files; // on disk, that a change to would matter
};

// False after a message. The recipe must be freed either way.
bool tkr__recipe_init(struct recipe *recipe, const tkr_program_desc *desc);
bool tkr__recipe_add_alias(struct recipe *recipe, tkr_alias alias);
void tkr__recipe_free(struct recipe *recipe);

// Reads the files as they are now, and links them. NULL after a message.
struct build *tkr__recipe_build(struct recipe *recipe);

// What a program that failed draws with: magenta, through the usual matrices.
struct build *tkr__stand_in_build(const char *name);

#endif
