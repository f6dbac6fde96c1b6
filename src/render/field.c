#include "render/field.h"

// NULL if no member computes or sets it.
static const struct source *own_source(const struct batch *batch, size_t uniform) {
    const struct source *source = tkr__plan_source(batch->part.plan, uniform, batch->member);
    return source && (source->builtin != NO_BUILTIN || batch->group->has_values) ? source : NULL;
}

bool tkr__uniform_varies(const struct batch *batch, size_t uniform) {
    return batch->part.plan->program->uniforms.items[uniform].is_referenced &&
           own_source(batch, uniform);
}

void tkr__field_init(struct field *field, const struct batch *batch, size_t uniform) {
    const struct plan *plan = batch->part.plan;
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    *field = (struct field){
        .group = batch->group,
        .uniform = uniform,
        .words = tkr__type_words(declared->type),
        .defaults = declared->defaults,
        .source = own_source(batch, uniform),
    };

    // Ask the plan what a member gets that has set nothing.
    struct supplier *member = &batch->suppliers[batch->member];
    struct values *values = member->values;
    member->values = NULL;
    const struct source *winner = tkr__plan_winner(plan, uniform, 0, tkr__batch_chain(batch));
    if (winner && winner->supplier < batch->member)
        field->source = NULL;
    if (!winner || winner != field->source)
        tkr__plan_resolve(plan, uniform, tkr__batch_chain(batch), field->shared);
    member->values = values;

    field->is_world_matrix = field->source && field->source->builtin == OBJECT_MODEL_MATRIX &&
                             !batch->group->sets_builtin;
}

// A loop, since most values are too short to be worth a call of memcpy.
static inline void copy_words(union word *to, const union word *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i].as_uint = from[i].as_uint;
}

static inline void read_member(const struct field *field, uint32_t place, union word *value) {
    const struct source *source = field->source;
    struct values *values = tkr__objects.contents[field->group->rows[place]].values;
    const struct cell *cell = tkr__set_cell(values, source->slot, 0);
    if (cell && cell->count >= field->words) {
        copy_words(value, cell->words, field->words);
    } else if (cell || source->builtin != NO_BUILTIN) {
        const struct supplier member = tkr__group_supplier(field->group, place);
        copy_words(value, field->defaults, field->words);
        tkr__source_read(source, &member, 0, value, field->words);
    } else {
        copy_words(value, field->shared, field->words);
    }
}

void tkr__field_read(const struct field *field, struct selection members, union word *values,
                     size_t stride) {
    const struct matrix *matrices = field->group->matrices;
    if (field->is_world_matrix)
        for (size_t i = 0; i < members.count; i++)
            memcpy(values + i * stride, &matrices[tkr__selected(members, i)], sizeof *matrices);
    else if (field->source)
        for (size_t i = 0; i < members.count; i++)
            read_member(field, tkr__selected(members, i), values + i * stride);
    else
        for (size_t i = 0; i < members.count; i++)
            copy_words(values + i * stride, field->shared, field->words);
}
