// What the steps of the instancing rewrite share. rewrite.c says how they fit together.
#ifndef TUKOR_GLSL_INSTANCING_REWRITE_H
#define TUKOR_GLSL_INSTANCING_REWRITE_H

#include "glsl/unit.h"

enum {
    PREFIX_CAPACITY = 8
};

// A uniform that varies between instances, or that an index may choose in place of one that does.
struct field_candidate {
    const struct declared_uniform *uniform;
    bool is_field; // its value comes from the instance's record
    // As each stage declares it; NULL if it is no field, or the stage does not read it.
    const struct variable *declarations[STAGE_COUNT];
    bool has_varying; // the vertex stage passes it on to the fragment stage
    size_t offset;    // in words, within a record
};

// The candidates whose names differ only in their indices: "lights[0].color", "lights[1].color".
// A struct that has any in it, such as "lights", is listed as an empty series.
struct series {
    size_t first;    // its candidates lie side by side, in the order of their indices
    size_t count;    // of candidates
    bool is_indexed; // by a variable somewhere, so all of them are fields
};

struct rewrite {
    const struct shaders *shaders;
    const struct instancing_request *request;
    ARRAY(struct field_candidate) candidates;
    struct dictionary series_names; // "lights.color", numbered as the series are
    ARRAY(struct series) series;
    char prefix[PREFIX_CAPACITY]; // of every added name; none of the shaders' own starts with it
    bool uses_texture;            // the records are in a texture, and not in attributes
    bool passes_record;           // the fragment stage reads that texture too
    size_t record_words;
    const char *obstacle; // the first that was met
};

static inline void note_obstacle(struct rewrite *rewrite, const char *obstacle) {
    if (!rewrite->obstacle)
        rewrite->obstacle = obstacle;
}

static inline bool is_read(const struct field_candidate *candidate) {
    return candidate->declarations[STAGE_VERTEX] || candidate->declarations[STAGE_FRAGMENT];
}

static inline size_t candidate_number(const struct rewrite *rewrite,
                                      const struct field_candidate *candidate) {
    return (size_t)(candidate - rewrite->candidates.items);
}

// ---- fields.c

// Lists the candidates and their series.
void tkr__rewrite_find_candidates(struct rewrite *rewrite);

// NULL if nothing that varies has this name, or lies within it.
struct series *tkr__rewrite_series(const struct rewrite *rewrite, const char *name);

// Once it is known what each stage reads: chooses attributes or a texture, and lays out a record.
void tkr__rewrite_place_fields(struct rewrite *rewrite);

// ---- uses.c

// Appends the stage's code, with each use of a field replaced, and notes which fields it reads.
void tkr__rewrite_code(struct rewrite *rewrite, enum stage stage, struct text *code);

// ---- prelude.c

// Appends all that must come before the stage's code.
void tkr__rewrite_prelude(const struct rewrite *rewrite, enum stage stage, struct text *text);

// Appends an expression that reads a field which is no array. A bool comes as an int.
void tkr__rewrite_field(const struct rewrite *rewrite, const struct field_candidate *field,
                        enum stage stage, struct text *code);

// Appends the start of a call that reads an element of a field from the texture. The caller adds
// any further offset, and the closing parenthesis.
void tkr__rewrite_open_fetch(const struct rewrite *rewrite, const struct field_candidate *field,
                             size_t offset, struct text *code);

// Appends the statements with which the vertex stage's main must start.
void tkr__rewrite_varyings(const struct rewrite *rewrite, struct text *code);

#endif
