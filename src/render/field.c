// Reading one uniform's value for many objects.
#include "render/field.h"

// NULL if no object computes or sets it.
static const struct value_source *own_source(const struct batch *batch, size_t uniform) {
    const struct value_source *source =
        tkr__plan_source(batch->item.plan, uniform, batch->object_link);
    return source && (source->computed != NOT_COMPUTED || batch->group->has_values) ? source : NULL;
}

bool tkr__uniform_varies(const struct batch *batch, size_t uniform) {
    return tkr__uniform_matters(&batch->item.plan->program->uniforms.items[uniform]) &&
           own_source(batch, uniform);
}

void tkr__field_init(struct field_reader *field, const struct batch *batch, size_t uniform) {
    const struct plan *plan = batch->item.plan;
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    *field = (struct field_reader){
        .group = batch->group,
        .uniform = uniform,
        .words = tkr__type_words(declared->type),
        .defaults = declared->defaults,
        .source = own_source(batch, uniform),
    };

    // Ask the plan what an object gets that has set nothing.
    struct provider_ref *object = &batch->refs[batch->object_link];
    struct values **values = object->values;
    struct values *none = NULL;
    object->values = &none;
    const struct value_source *winner = tkr__plan_winner(plan, uniform, 0, tkr__batch_chain(batch));
    if (winner && field->source && winner < field->source)
        field->source = NULL;
    if (!winner || winner != field->source)
        tkr__plan_resolve(plan, uniform, tkr__batch_chain(batch), field->shared);
    object->values = values;

    field->is_world_matrix = field->source && field->source->computed == OBJECT_MODEL_MATRIX &&
                             !batch->group->sets_computed;
}

static void read_computed(const struct field_reader *field, uint32_t place, union word *value) {
    const struct provider_ref object = tkr__group_ref(field->group, place);
    tkr__source_read(field->source, &object, 0, value, field->words);
}

// The objects' values are scattered over the heap. Asking for many before reading any lets the
// waits for memory overlap.
static void read_own(const struct field_reader *field, struct selection objects, union word *values,
                     size_t stride) {
    const struct slot *slot = field->source->slot;
    const uint32_t *rows = field->group->rows;

    const struct cell *cells[SPAN_SIZE];
    for (size_t i = 0; i < objects.count; i++) {
        struct values *own = slot ? tkr__object_values(rows[tkr__selected(objects, i)]) : NULL;
        ASSERT(!own || own->layout == field->group->key.archetype->provider.layout);
        cells[i] = own ? tkr__cell(own, slot, 0) : NULL;
        __builtin_prefetch(cells[i]);
    }
    const size_t words = field->words;
    for (size_t i = 0; i < objects.count; i++) {
        union word *value = values + i * stride;
        const size_t count = cells[i] ? cells[i]->count : 0;
        if (count > 0) {
            if (count < words) // such as a colour without alpha
                tkr__words_copy(value, field->defaults, words);
            tkr__words_copy(value, cells[i]->words, count < words ? count : words);
        } else if (field->source->computed == NOT_COMPUTED) {
            tkr__words_copy(value, field->shared, words);
        } else {
            read_computed(field, tkr__selected(objects, i), value);
        }
    }
}

void tkr__field_read(const struct field_reader *field, struct selection objects, union word *values,
                     size_t stride) {
    const struct matrix *matrices = field->group->matrices;
    if (field->is_world_matrix)
        for (size_t i = 0; i < objects.count; i++)
            memcpy(values + i * stride, &matrices[tkr__selected(objects, i)], sizeof *matrices);
    else if (field->source)
        for (size_t i = 0; i < objects.count; i += SPAN_SIZE)
            read_own(field, tkr__select(objects, i, SPAN_SIZE), values + i * stride, stride);
    else
        for (size_t i = 0; i < objects.count; i++)
            tkr__words_copy(values + i * stride, field->shared, field->words);
}
