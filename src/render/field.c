// The value of a uniform for one object is what tkr__plan_resolve gives. Here are the fast paths to
// the same result, which need no chain.
#include "render/field.h"

#include "base/compiler.h"
#include "world/pool.h"

static void read_plainly(const struct inner_uniform *inner, struct instance instance,
                         union word *value) {
    tkr__plan_resolve(instance.batch->plan->full, inner->uniform,
                      tkr__batch_chain(instance.batch, instance.place), value);
}

static void read_models(const struct inner_uniform *inner, const struct instance *instances,
                        size_t count, union word *values, size_t stride) {
    for (size_t i = 0; i < count;) {
        const struct batch *batch = instances[i].batch;
        const struct matrix *matrices = batch->group->matrices;
        if (batch->group->sets_computed) {
            read_plainly(inner, instances[i], values + i * stride);
            i++;
            continue;
        }
        for (union word *value = values + i * stride; i < count && instances[i].batch == batch;
             i++, value += stride)
            memcpy(value, &matrices[instances[i].place], sizeof *matrices);
    }
}

// A lit shader usually turns its normals by this matrix.
static void read_inverses(const struct inner_uniform *inner, const struct instance *instances,
                          size_t count, union word *values, size_t stride) {
    for (size_t i = 0; i < count; i++, values += stride) {
        const struct group *group = instances[i].batch->group;
        if (group->sets_computed) {
            read_plainly(inner, instances[i], values);
            continue;
        }
        const mat4s inverse = glms_mat4_inv(tkr__matrix_load(&group->matrices[instances[i].place]));
        memcpy(values, inverse.raw, sizeof inverse.raw);
    }
}

// An array, or a member that the object computes.
static void read_elements(const struct inner_uniform *inner, struct instance instance,
                          union word *value) {
    const struct batch *batch = instance.batch;
    const struct uniform *uniform = &batch->plan->inner->program->uniforms.items[inner->uniform];
    const struct provider_ref object = tkr__group_ref(batch->group, instance.place);
    const size_t words = inner->words / uniform->length;
    tkr__words_copy(value, batch->words + inner->offset, inner->words);
    for (uint32_t i = 0; i < uniform->length; i++, value += words) {
        const struct cell *cell = tkr__cell_if_set(*object.values, inner->object->slot, i);
        if (cell && cell->count < words)
            tkr__words_copy(value, uniform->defaults + i * words, words);
        tkr__source_read(inner->object, &object, i, value, words);
    }
}

// The objects' values are scattered over the heap. Asking for many before reading any lets the
// waits for memory overlap.
static void read_cells(const struct inner_uniform *inner, const struct instance *instances,
                       size_t count, union word *values, size_t stride) {
    const struct slot *slot = inner->object->slot;
    const struct cell *cells[SPAN_SIZE];
    for (size_t i = 0; i < count; i++) {
        struct values *own =
            tkr__object_values(instances[i].batch->group->rows[instances[i].place]);
        cells[i] = own ? tkr__cell(own, slot, 0) : NULL;
        PREFETCH(cells[i]);
    }
    const size_t words = inner->words;
    for (size_t i = 0; i < count; i++, values += stride) {
        const size_t set = cells[i] ? cells[i]->count : 0;
        if (set == 0)
            tkr__words_copy(values, instances[i].batch->words + inner->offset, words);
        else if (set >= words)
            tkr__words_copy(values, cells[i]->words, words);
        else // such as a colour without alpha
            read_elements(inner, instances[i], values);
    }
}

// For objects of one pool's batch, at most a span of them. Likewise it asks for all first.
static void read_materials(const struct inner_uniform *inner, const struct instance *instances,
                           size_t count, union word *values, size_t stride) {
    const struct batch *batch = instances->batch;
    const union word *defaults =
        batch->plan->inner->program->uniforms.items[inner->uniform].defaults;
    const bool is_plain =
        inner->winner == INNER_WINS && !inner->material->is_array &&
        (!inner->object || (!batch->group->has_values && inner->object->computed == NOT_COMPUTED));
    const struct cell *cells[SPAN_SIZE];
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = batch->group->rows[instances[i].place];
        cells[i] = tkr__cell(tkr__pooled.items[row].values, inner->material, 0);
        PREFETCH(cells[i]);
    }
    const size_t words = inner->words;
    for (size_t i = 0; i < count; i++, values += stride) {
        const size_t set = is_plain ? cells[i]->count : 0;
        if (set == 0) {
            read_plainly(inner, instances[i], values);
            continue;
        }
        if (set < words)
            tkr__words_copy(values, defaults, words);
        tkr__words_copy(values, cells[i]->words, set < words ? set : words);
    }
}

// For objects whose materials, if they have their own, do not differ in that uniform.
static void read_alike(const struct inner_uniform *inner, const struct instance *instances,
                       size_t count, union word *values, size_t stride) {
    const struct value_source *object = inner->object;
    if (inner->winner != INNER_WINS)
        for (size_t i = 0; i < count; i++)
            read_plainly(inner, instances[i], values + i * stride);
    else if (inner->is_model)
        read_models(inner, instances, count, values, stride);
    else if (!object)
        for (size_t i = 0; i < count; i++)
            tkr__words_copy(values + i * stride, instances[i].batch->words + inner->offset,
                            inner->words);
    else if (object->computed == OBJECT_MODEL_MATRIX_INVERSE)
        read_inverses(inner, instances, count, values, stride);
    else if (object->computed != NOT_COMPUTED || object->slot->is_array)
        for (size_t i = 0; i < count; i++)
            read_elements(inner, instances[i], values + i * stride);
    else
        for (size_t i = 0; i < count; i += SPAN_SIZE)
            read_cells(inner, instances + i, count - i < SPAN_SIZE ? count - i : SPAN_SIZE,
                       values + i * stride, stride);
}

void tkr__field_read(const struct inner_uniform *inner, const struct instance *instances,
                     size_t count, union word *values, size_t stride) {
    if (!inner->member_bit || !instances->batch->plan->has_pools) {
        read_alike(inner, instances, count, values, stride);
        return;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        const struct batch *batch = instances[first].batch;
        while (end < count && end - first < SPAN_SIZE && instances[end].batch == batch)
            end++;
        if (tkr__differs_by_material(batch, inner))
            read_materials(inner, instances + first, end - first, values + first * stride, stride);
        else
            read_alike(inner, instances + first, end - first, values + first * stride, stride);
    }
}
