// Storing a provider's values, and carrying them over when its layout changes.
#include "uniform/values.h"

#include "base/call.h"
#include "base/hash.h"
#include "uniform/diagnose.h"

static bool write_element(struct values *values, struct element element, const struct input *input);

// ---- Setting

bool tkr__values_set(struct values *values, const char *name, const struct input *input) {
    const struct path path = tkr__path_parse(name);
    const struct element element = tkr__layout_find(values->layout, &path);
    if (!element.slot) {
        const struct pending_value *pending =
            tkr__pending_store(&values->pending, &path, input, tkr__call.site);
        values->has_unreported |= pending && !pending->is_reported;
        return false;
    }
    if (!write_element(values, element, input)) {
        tkr__report_wrong_type(tkr__call.site, element, input);
        return false;
    }
    if (values->pending) {
        const struct path replaced = tkr__path_of_element(element.slot->member, element.index);
        tkr__pending_drop(&values->pending, &replaced, false);
    }
    if (element.slot->active_length == 0 && !values->allows_unknown)
        tkr__note_optimized_out(element.slot);
    return true;
}

static void clear_cell(struct values *values, const struct slot *slot, uint32_t element) {
    const struct cell *cell = tkr__cell_if_set(values, slot, element);
    if (cell && tkr__type_is_sampler(slot->type))
        tkr__release(tkr__words_texture(cell->words));
    if (cell)
        tkr__cell_write(values, slot, element, "", 0);
}

static void clear_slot(struct values *values, const struct slot *slot) {
    for (uint32_t element = 0; element < slot->length; element++)
        clear_cell(values, slot, element);
}

// Converts the input to the slot's type and fills its cells. False if it does not fit.
static bool write_slot(struct values *values, const struct slot *slot, uint32_t element,
                       const struct input *input) {
    if (!slot->was_written)
        tkr__layout_note_write(values->layout, slot);
    const size_t each = tkr__input_per_element(input, slot, element);
    if (each == 0 || tkr__input_first_inexact(input, slot->type->scalar) < input->count)
        return false;
    for (size_t first = 0; first < input->count && element < slot->length; first += each) {
        union word words[MOST_WORDS] = {0};
        const size_t count = tkr__input_convert(input, slot->type->scalar, first, each, words);
        if (input->shape == INPUT_TEXTURES) {
            tkr__retain(input->textures[first]);
            clear_cell(values, slot, element);
        }
        tkr__cell_write(values, slot, element++, words, count);
    }
    return true;
}

// Where programs disagree on the type, nobody knows yet which of them this provider will serve. So
// the value goes to each type that takes it, and the others forget their older one.
static bool write_element(struct values *values, struct element element,
                          const struct input *input) {
    const struct slot *accepting = element.slot;
    while (accepting && !write_slot(values, accepting, element.index, input))
        accepting = accepting->next_type;
    for (const struct slot *slot = element.slot; accepting && slot; slot = slot->next_type)
        if (slot != accepting && !write_slot(values, slot, element.index, input))
            clear_slot(values, slot);
    return accepting != NULL;
}

bool tkr__slot_is_set(struct values *values, const struct slot *slot) {
    for (uint32_t element = 0; slot && element < slot->length; element++)
        if (tkr__cell_if_set(values, slot, element))
            return true;
    return false;
}

bool tkr__values_unset(struct values *values, const struct path *path) {
    const struct element element = tkr__layout_find(values->layout, path);
    for (const struct slot *slot = element.slot; slot; slot = slot->next_type) {
        if (element.is_whole)
            clear_slot(values, slot);
        else
            clear_cell(values, slot, element.index);
    }
    const bool was_pending = tkr__pending_drop(&values->pending, path, path->index == NO_INDEX);
    return element.slot || was_pending;
}

void tkr__values_report(struct values *values) {
    if (!values->has_unreported || values->allows_unknown || values->layout->has_failed_program)
        return;
    values->has_unreported = false;
    for (struct pending_value *pending = values->pending; pending; pending = pending->next) {
        if (pending->site && !pending->is_reported)
            tkr__report_unknown(pending->site, values->layout, &pending->path);
        pending->is_reported = true;
    }
}

// ---- Going through all values

static void visit_cell(const struct cell *cell, const struct slot *slot, const struct path *path,
                       value_visitor visit, void *context) {
    if (tkr__type_is_sampler(slot->type)) {
        struct resource *texture = tkr__words_texture(cell->words);
        visit(path,
              &(struct input){
                  .shape = INPUT_TEXTURES, .count = 1, .textures = &texture, .sampler = slot->type},
              context);
        return;
    }
    double numbers[MOST_WORDS];
    for (size_t i = 0; i < cell->count; i++)
        numbers[i] = tkr__word_number(cell->words[i], slot->type->scalar);
    struct input input = {.count = cell->count, .doubles = numbers, .rows = slot->type->rows};
    if (tkr__type_is_matrix(slot->type))
        input.shape = cell->count == tkr__type_scalars(slot->type) ? INPUT_COLUMNS : INPUT_FLAT;
    input.may_be_cut = tkr__type_is_float_vector(slot->type);
    visit(path, &input, context);
}

static void visit_cells(struct values *values, value_visitor visit, void *context) {
    ARRAY_EACH (const struct slot, slot, &values->layout->slots) {
        for (uint32_t element = 0; element < slot->length; element++) {
            const struct cell *cell = tkr__cell_if_set(values, slot, element);
            if (!cell)
                continue;
            const struct path path =
                tkr__path_of_element(slot->member, slot->is_array ? element : NO_INDEX);
            visit_cell(cell, slot, &path, visit, context);
        }
    }
}

// What is pending is older than any cell that it overlaps.
void tkr__values_each(struct values *values, value_visitor visit, void *context) {
    if (!values)
        return;
    for (const struct pending_value *pending = values->pending; pending; pending = pending->next)
        visit(&pending->path, &pending->input, context);
    visit_cells(values, visit, context);
}

// ---- Changing layout

static void apply_pending(struct values *values) {
    for (struct pending_value **link = &values->pending; *link;) {
        struct pending_value *pending = *link;
        const struct element element = tkr__layout_find(values->layout, &pending->path);
        if (element.slot && write_element(values, element, &pending->input)) {
            tkr__pending_remove(link);
            continue;
        }
        if (element.slot && pending->site) {
            tkr__report_wrong_type(pending->site, element, &pending->input);
            pending->site = NULL;
        }
        link = &pending->next;
    }
}

static void carry_over(const struct path *path, const struct input *input, void *context) {
    struct values *values = context;
    // A member may have turned from an array into a single value.
    struct path first = *path;
    if (first.index == 0)
        first.index = NO_INDEX;
    const struct element element = tkr__layout_find(values->layout, &first);
    if (element.slot && write_element(values, element, input))
        return;
    tkr__pending_store(&values->pending, &first, input, NULL);
    if (element.slot)
        tkr__note_new_type(element.slot);
}

bool tkr__values_adopt(struct values **values, struct layout *layout) {
    struct values *old = *values;
    if (old && old->layout == layout)
        return true;
    struct values *fresh =
        tkr__allocate(1, sizeof *fresh + layout->word_count * sizeof(union word));
    if (!fresh)
        return false;
    tkr__retain(&layout->resource);
    fresh->layout = layout;
    *values = fresh;
    if (!old)
        return true;

    fresh->has_unreported = old->has_unreported;
    fresh->allows_unknown = old->allows_unknown;
    fresh->is_in_model = old->is_in_model;
    fresh->pending = old->pending;
    old->pending = NULL;
    apply_pending(fresh);
    visit_cells(old, carry_over, fresh);
    tkr__values_free(old);
    return true;
}

void tkr__values_copy(struct values *copy, struct values *original) {
    copy->allows_unknown = original && original->allows_unknown;
    tkr__values_each(original, carry_over, copy);
}

uint64_t tkr__values_hash(const struct values *values) {
    if (!values)
        return HASH_INITIAL_STATE;
    const uintptr_t layout = (uintptr_t)values->layout;
    return tkr__hash(tkr__hash(HASH_INITIAL_STATE, &layout, sizeof layout), values->words,
                     values->layout->word_count * sizeof *values->words);
}

void tkr__values_free(struct values *values) {
    if (!values)
        return;
    ARRAY_EACH (const struct slot, slot, &values->layout->slots)
        if (tkr__type_is_sampler(slot->type))
            clear_slot(values, slot);
    while (values->pending)
        tkr__pending_remove(&values->pending);
    tkr__release(&values->layout->resource);
    tkr__free(values);
}
