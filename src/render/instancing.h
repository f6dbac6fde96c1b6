// Whether objects can be drawn in one instanced call, and the record that each of them then needs.
// A record has a field for each uniform in which they differ.
#ifndef TUKOR_RENDER_INSTANCING_H
#define TUKOR_RENDER_INSTANCING_H

#include "gpu/draw/instance_buffer.h"
#include "render/batch.h"

enum {
    FEWEST_INSTANCED = 4 // below this, separate draws cost less
};

// Objects of one bucket that are drawn one after another.
struct run {
    const struct batch *batch; // of the first
    const struct instance
        *instances; // NULL for all objects of that batch, as they lie in the group
    size_t count;
    bool is_mixed;                     // there are other batches too
    const struct proxy_batch *proxies; // pieces of proxies to draw in place of objects, or NULL
};

static inline struct instance tkr__run_instance(const struct run *run, size_t index) {
    return run->instances ? run->instances[index] : (struct instance){run->batch, (uint32_t)index};
}

// The records of one run, which stay on the GPU from frame to frame.
struct instance_cache {
    struct instance_buffer buffer;
    uint64_t recipe;        // a hash of all that the records depend on, apart from the batches
    stamp updated_at;       // 0 if the buffer must be filled anew
    size_t count, capacity; // of records
    const struct instance *instances; // that they were made for, in a view's list
    stamp listed_at;                  // when that list was made
};

// The variant of the program that can draw the run. Otherwise NULL, and `*obstacle` is static text.
struct variant *tkr__run_variant(const struct run *run, const char **obstacle);

// NULL if nothing keeps that variant from drawing the batch.
const char *tkr__instancing_obstacle(const struct batch *batch, const struct variant *variant);

// A hash of what goes into the records without coming from the batches.
uint64_t tkr__records_recipe(const struct variant *variant, const struct batch *batch);

// Writes a record for each instance. All of their batches have the same plan.
void tkr__records_read(const struct variant *variant, const struct instance *instances,
                       size_t count, union word *records);

// Brings the cache up to date, sending only what changed. False if memory ran out.
bool tkr__instances_update(struct instance_cache *cache, const struct variant *variant,
                           const struct run *run, stamp changed_at);

#endif
