// A field is a uniform whose value is wanted for many objects of a batch. What they have in common
// is worked out once.
#ifndef TUKOR_RENDER_FIELD_H
#define TUKOR_RENDER_FIELD_H

#include "render/batch.h"

struct field_reader {
    const struct group *group;
    size_t uniform;                    // its index in the program's interface
    size_t words;                      // in one value
    const union word *defaults;        // the program's
    const struct value_source *source; // the object's own; NULL if all get `shared`
    bool is_world_matrix;              // so the group has the values side by side already
    union word shared[MOST_WORDS];     // what an object gets that has set nothing
};

// Whether two objects could give a uniform different values that the shader reads.
bool tkr__uniform_varies(const struct batch *batch, size_t uniform);

// For a uniform of the batch's program that is neither an array nor a sampler.
void tkr__field_init(struct field_reader *field, const struct batch *batch, size_t uniform);

// Writes the value of each selected object, `stride` words after that of the one before.
void tkr__field_read(const struct field_reader *field, struct selection objects, union word *values,
                     size_t stride);

static inline size_t tkr__uniform_index(const struct build *build, const struct uniform *uniform) {
    return (size_t)(uniform - build->interface->uniforms.items);
}

#endif
