// What the two halves of the instancing rewrite share.
//
// Each member of gameObject that is read becomes an attribute, and a flat varying too if the
// fragment stage reads it. Every expression that names the member is replaced where it stands, so
// global initialisers and early returns need no care. The uniform's declaration stays, unused.
#ifndef TUKOR_GLSL_INSTANCING_H
#define TUKOR_GLSL_INSTANCING_H

#include "glsl/unit.h"

enum {
    FIELD_LIMIT = 32,
    GENERATED_NAME_CAPACITY = 32
};

struct field {
    const struct declared_uniform *uniform;
    char attribute[GENERATED_NAME_CAPACITY];
    char varying[GENERATED_NAME_CAPACITY];
    // The member as each stage declares it; NULL if the stage does not read it.
    const struct variable *declarations[STAGE_COUNT];
};

struct rewrite {
    const struct shaders *shaders;
    const struct instancing_request *request;
    struct field fields[FIELD_LIMIT];
    size_t field_count;
    const char *obstacle; // the first that was met
};

// Makes both texts, or notes an obstacle. False if memory ran out.
bool tkr__rewrite_shaders(struct rewrite *rewrite, char *texts[STAGE_COUNT]);

static inline void note_obstacle(struct rewrite *rewrite, const char *obstacle) {
    if (!rewrite->obstacle)
        rewrite->obstacle = obstacle;
}

#endif
