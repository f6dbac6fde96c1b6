// What is known of a value in the vertex shader, as far as gl_Position is concerned.
#ifndef TUKOR_GLSL_POSITION_H
#define TUKOR_GLSL_POSITION_H

#include "glsl/unit.h"

enum {
    FACTOR_LIMIT = 4
};

enum value_kind {
    VALUE_OTHER,
    VALUE_NUMBER,    // a scalar that is followed only for what it gives a constructor
    VALUE_POSITION,  // a vector that derives from vertexPosition
    VALUE_TRANSFORM, // a matrix with the object's or the camera's among its factors
    VALUE_MATRIX,    // any other matrix
};

struct value {
    enum value_kind kind;
    // If the value is exactly known, one of these spells it. Both are empty otherwise.
    char components[5];             // before any matrix: "xyzw" of vertexPosition, "0" and "1"
    char factors[FACTOR_LIMIT + 1]; // as written: p(osition), M(odel), V(iew), P(roj), C(amera: PV)
    bool drops_z;                   // of the factor p
    bool forces_w;
    unsigned sides; // a bit for each enum convention on which the position has met a transform
    uint32_t line;  // of the first such meeting
};

// What is known of a variable.
struct tracked {
    struct value value;
    unsigned write_count;
};

struct tracker {
    const struct unit *unit;
    const struct alias *aliases;
    size_t alias_count;
    struct tracked *variables; // by `number`; gl_Position is last
};

// NULL if the token names neither a variable nor gl_Position.
struct tracked *tkr__tracked(const struct tracker *tracker, const struct token *token);

struct value tkr__value_of(const struct tracker *tracker, struct token_span expression);
struct value tkr__value_multiply(struct value left, struct value right, uint32_t line);

// What is left to say of a value that has been changed in some unknown way.
struct value tkr__value_blur(struct value value);

// A value made of both, in some unknown way.
struct value tkr__value_mix(struct value a, struct value b);

#endif
