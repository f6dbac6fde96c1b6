// An archetype is the provider node of all objects that have the same struct names and children.
// An object that gains or loses a child moves to another archetype.
#ifndef TUKOR_WORLD_ARCHETYPE_H
#define TUKOR_WORLD_ARCHETYPE_H

#include "uniform/provider.h"

struct archetype {
    struct provider provider; // has no values; each object has its own
    struct keyed keyed;       // by its names and children
    // What its objects are grouped and drawn as. For one unedited mesh, that is an archetype shared
    // by all such meshes with the same material and geometry. Otherwise it is this one.
    struct archetype *canonical;
    struct material *stand_in; // its mesh's material if it is a pool's, or NULL; see pool.h
    bool is_outdated;          // a destroyed child has left it, so its objects must move to another
};

// What an object computes.
enum object_member {
    OBJECT_MODEL_MATRIX,
    OBJECT_MODEL_MATRIX_INVERSE,
    OBJECT_POSITION,
    OBJECT_NORMAL_MATRIX, // shaders derive this and the two products that follow it
    OBJECT_POSE = OBJECT_NORMAL_MATRIX + 3, // for the posed twins of programs only
};

// Returns a new reference, or NULL after a message. `names` is NULL for "gameObject" alone.
struct archetype *tkr__archetype_for(const name_list *names, const provider_list *children);

// Likewise for one mesh of these two. That mesh is a private one, which nobody can edit.
struct geometry;
struct archetype *tkr__archetype_of_mesh(struct provider *material, struct geometry *geometry);

// Makes it its own canonical archetype.
void tkr__archetype_stand_alone(struct archetype *archetype);

#endif
