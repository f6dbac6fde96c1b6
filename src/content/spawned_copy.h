// One spawned copy of a model or of a prefab. Its root remembers the objects that
// were made, so that a scene file can name the original and hold only what has changed since.
#ifndef TUKOR_CONTENT_SPAWNED_COPY_H
#define TUKOR_CONTENT_SPAWNED_COPY_H

#include "base/array.h"
#include "world/origin.h"

typedef ARRAY(tkr_id) id_list;

// What one spawn made, in the order of making. Any of the handles may be stale by now.
struct spawned {
    id_list parts; // the objects; the first is the root
    id_list lights, cameras;
};

struct spawned_copy {
    struct resource resource;  // has no handle; its root holds it
    struct resource *original; // a reference to a `struct model_origin` or a `struct library`
    bool is_prefab;            // so the original is a library
    struct spawned spawned;    // its lights and cameras are destroyed with it
};

// Takes over the lists, and empties `spawned`, even if memory runs out.
bool tkr__spawned_copy_new(struct resource *original, bool is_prefab, struct spawned *spawned);

// NULL unless the object is the root of one.
static inline struct spawned_copy *tkr__copy_at(uint32_t row) {
    return (struct spawned_copy *)tkr__object_origin(row, ORIGIN_COPY);
}

// Destroys those that are still live, and empties the list.
void tkr__destroy_all(id_list *handles);

void tkr__spawned_free(struct spawned *spawned);

#endif
