// What sets one kind of provider apart from the others.
#ifndef TUKOR_UNIFORM_ROLE_H
#define TUKOR_UNIFORM_ROLE_H

#include <tukor/reflect.h>

// A member that the provider works out itself, unless it is set by hand.
struct builtin {
    const char *member;
    const char *type; // a float type; a vec4 also serves narrower vectors
};

// One provider's part in a draw.
struct supplier {
    const struct provider *provider; // for an object, the archetype that it shares
    struct values *values;           // NULL if nothing was ever set
    tkr_id id;
};

struct role {
    tkr_provider_kind kind;
    bool gathers_all; // from every program, and not only from those below it
    bool draws;       // even with no children
    const struct builtin *builtins;
    size_t builtin_count;
    void (*compute)(const struct supplier *supplier, size_t builtin, float value[16]);
};

enum {
    NO_BUILTIN = -1
};

#endif
