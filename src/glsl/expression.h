// What can be read from an expression without knowing its type: its value if it is constant, and
// the part of a variable that it names, as in "lights[i].power.x" or "(gameObject).tint".
#ifndef TUKOR_GLSL_EXPRESSION_H
#define TUKOR_GLSL_EXPRESSION_H

#include "glsl/unit.h"

// A name counts if it refers to a const variable. Uncertain tokens, floats and results that need
// more than 32 bits give only a guess, unless && or || makes them irrelevant.
struct constant tkr__evaluate(struct token_span expression);

enum {
    UNIFORM_NAME_CAPACITY = 1024
};

// If a member's name comes next, extends the span over it and returns it; else NULL. Indices on
// the way are stepped over.
const struct token *tkr__access_next_member(struct token_span *access);

// The part of a variable that an expression names by members alone, before any index or swizzle.
struct member_path {
    struct token_span tokens;
    const struct variable *part;      // the variable itself, or a member at any depth
    char name[UNIFORM_NAME_CAPACITY]; // "gameObject.look.tint"; in a block, starts with its name
};

// `use` names a variable. False if the path is too long.
bool tkr__member_path(struct member_path *path, const struct token *use);

// Writes what `name` stands for. A name that is too long comes out empty.
void tkr__resolve_alias(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                        const tkr_alias *aliases, size_t alias_count);

// Whether `name` is `prefix` or a member or element of it.
static inline bool path_is_within(const char *name, const char *prefix) {
    return starts_with(name, prefix) && strchr(".[", name[strlen(prefix)]);
}

#endif
