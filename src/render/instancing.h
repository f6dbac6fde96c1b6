// Whether a batch can be instanced, and the per-instance records that it then needs.
#ifndef TUKOR_RENDER_INSTANCING_H
#define TUKOR_RENDER_INSTANCING_H

#include "render/field.h"

enum {
    MOST_FIELDS = 32 // no driver has more attributes
};

// How to fill the records of one batch. A record has a field for each uniform of `gameObject`.
struct records {
    const struct variant *variant;
    struct field_reader fields[MOST_FIELDS];
    size_t size; // of one, in bytes
    struct instance_buffer *buffer;
};

// NULL if there is none. The text is static.
const char *tkr__instancing_obstacle(const struct batch *batch);

// Returns a hash of what goes into the records without coming from the objects.
uint64_t tkr__records_start(struct records *records, const struct batch *batch);
void tkr__records_read(const struct records *records, struct selection objects, union word *words);

// A buffer with a record for each visible object, in the order in which they are drawn. Only what
// changed since this viewer last saw the batch is sent. NULL if memory ran out.
const struct instance_buffer *tkr__instances_update(const struct batch *batch, tkr_id viewer);

#endif
