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

// Most values are too short to be worth a call of memcpy.
static inline void copy_words(union word *to, const union word *from, size_t count) {
    if (count == 4)
        memcpy(to, from, 4 * sizeof *to);
    else if (count == 3)
        memcpy(to, from, 3 * sizeof *to);
    else if (count == 1)
        *to = *from;
    else
        memcpy(to, from, count * sizeof *to);
}

static void read_computed(const struct field *field, uint32_t place, union word *value) {
    const struct supplier member = tkr__group_supplier(field->group, place);
    tkr__source_read(field->source, &member, 0, value, field->words);
}

// The members' values are scattered over the heap. Asking for many before reading any lets the
// waits for memory overlap.
static void read_own(const struct field *field, struct selection members, union word *values,
                     size_t stride) {
    const struct slot *slot = field->source->slot;
    const uint32_t *rows = field->group->rows;
    const struct contents *contents = tkr__objects.contents;
    const struct cell *cells[SPAN_SIZE];
    for (size_t i = 0; i < members.count; i++) {
        struct values *own = slot ? contents[rows[tkr__selected(members, i)]].values : NULL;
        cells[i] = own ? tkr__cell(own, slot, 0) : NULL;
        __builtin_prefetch(cells[i]);
    }
    const size_t words = field->words;
    for (size_t i = 0; i < members.count; i++) {
        union word *value = values + i * stride;
        const size_t count = cells[i] ? cells[i]->count : 0;
        if (count > 0) {
            if (count < words) // such as a colour without alpha
                copy_words(value, field->defaults, words);
            copy_words(value, cells[i]->words, count < words ? count : words);
        } else if (field->source->builtin == NO_BUILTIN) {
            copy_words(value, field->shared, words);
        } else {
            read_computed(field, tkr__selected(members, i), value);
        }
    }
}

void tkr__field_read(const struct field *field, struct selection members, union word *values,
                     size_t stride) {
    const struct matrix *matrices = field->group->matrices;
    if (field->is_world_matrix)
        for (size_t i = 0; i < members.count; i++)
            memcpy(values + i * stride, &matrices[tkr__selected(members, i)], sizeof *matrices);
    else if (field->source)
        for (size_t i = 0; i < members.count; i += SPAN_SIZE)
            read_own(field, tkr__select(members, i, SPAN_SIZE), values + i * stride, stride);
    else
        for (size_t i = 0; i < members.count; i++)
            copy_words(values + i * stride, field->shared, field->words);
}
