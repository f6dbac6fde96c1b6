// A field is a uniform whose value is wanted for many members of a batch. What they have in common
// is worked out once.
#ifndef TUKOR_RENDER_FIELD_H
#define TUKOR_RENDER_FIELD_H

#include "render/batch.h"

struct field {
    const struct group *group;
    size_t uniform;
    size_t words;
    const union word *defaults;
    const struct source *source; // the member's own; NULL if all get `shared`
    bool is_world_matrix;        // so the group has the values side by side already
    union word shared[MOST_WORDS];
};

// Whether two members could give a uniform different values that the shader reads.
bool tkr__uniform_varies(const struct batch *batch, size_t uniform);

// For a uniform of the batch's program that is neither an array nor a sampler.
void tkr__field_init(struct field *field, const struct batch *batch, size_t uniform);

// Writes the value of each selected member, `stride` words after that of the one before.
void tkr__field_read(const struct field *field, struct selection members, union word *values,
                     size_t stride);

static inline size_t tkr__uniform_index(const struct build *build, const struct uniform *uniform) {
    return (size_t)(uniform - build->interface->uniforms.items);
}

#endif
