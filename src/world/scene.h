// A scene: a provider that also holds objects, and owns its lights and systems.
#ifndef TUKOR_WORLD_SCENE_H
#define TUKOR_WORLD_SCENE_H

#include "uniform/provider.h"

struct scene {
    struct provider provider;   // its objects are not among the children
    struct group *groups;       // of its objects; a utlist.h list, oldest first
    struct dependent changes;   // the head of their list by latest change, with some that have gone
    struct resource *index;     // what spatial/ keeps of them; it goes with the scene
    struct resource *colliders; // likewise, of its objects' colliders
    struct resource *queue;     // what render/ keeps from draw to draw; it goes with the scene
    struct resource *hlod;      // likewise, the merged proxies; NULL unless they were asked for
    struct resource *origin;    // what content/ keeps of its file and its prefabs; may be NULL
    bool is_detached;           // see tkr__detached_scene
};

// NULL, with a message, for a bad handle.
static inline struct scene *tkr__scene_resolve(tkr_scene handle) {
    return (struct scene *)tkr__resolve(handle.id, KIND_SCENE);
}

// A hidden scene for the objects that are in none. NULL if memory ran out.
struct scene *tkr__detached_scene(void);

#endif
