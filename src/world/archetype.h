// An archetype is the provider node of all objects that have the same struct names and children.
// It never changes: an object that gains a component moves to another one.
#ifndef TUKOR_WORLD_ARCHETYPE_H
#define TUKOR_WORLD_ARCHETYPE_H

#include "uniform/provider.h"

struct archetype {
    struct provider provider; // has no values; each object has its own
    struct keyed keyed;
    // What its objects are grouped and drawn as. For one unedited mesh, that is an archetype shared
    // by all such meshes with the same material and geometry. Otherwise it is this one.
    struct archetype *look;
};

// In the order of the role's builtins.
enum object_builtin {
    OBJECT_MODEL_MATRIX,
    OBJECT_MODEL_MATRIX_INVERSE,
    OBJECT_POSITION
};

// Some archetype's look has changed, so some objects are in the wrong group.
extern bool tkr__looks_changed;

// Returns a new reference, or NULL after a message. `names` is NULL for "gameObject" alone.
struct archetype *tkr__archetype_for(const name_list *names, const provider_list *children);

// Makes it its own look.
void tkr__archetype_stand_alone(struct archetype *archetype);

#endif
