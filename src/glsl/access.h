// How an expression reaches into a variable: "lights[i].power.x", or "(gameObject).tint".
#ifndef TUKOR_GLSL_ACCESS_H
#define TUKOR_GLSL_ACCESS_H

#include "glsl/unit.h"

enum {
    UNIFORM_NAME_CAPACITY = 1024
};

// Takes in the parentheses that hold nothing but this span, unless they are a call's.
void tkr__access_unwrap(struct token_span *access);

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
                        const struct alias *aliases, size_t alias_count);

// Whether `name` is `prefix` or a member or element of it.
static inline bool path_is_within(const char *name, const char *prefix) {
    return starts_with(name, prefix) && strchr(".[", name[strlen(prefix)]);
}

#endif
