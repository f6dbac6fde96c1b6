#ifndef TUKOR_WORLD_SCENE_H
#define TUKOR_WORLD_SCENE_H

#include "uniform/provider.h"

// Its objects are in its groups, and not among its provider's children.
struct scene {
    struct provider provider;
    struct group *groups;   // a utlist.h list, oldest first
    struct resource *queue; // render/'s, kept from draw to draw
    bool is_limbo;
};

// NULL, with a message, for a bad handle.
static inline struct scene *tkr__scene_resolve(tkr_scene handle) {
    return (struct scene *)tkr__resolve(handle.id, KIND_SCENE);
}

// A hidden scene for the objects that are in none. NULL if memory ran out.
struct scene *tkr__limbo(void);

#endif
