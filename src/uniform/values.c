#include "uniform/values.h"

#include "base/call.h"
#include "base/hash.h"
#include "uniform/diagnose.h"

// ---- Cells

static void clear_cell(struct cell *cell, const struct slot *slot) {
    if (cell->count && tkr__type_is_sampler(slot->type))
        tkr__release(tkr__words_texture(cell->words));
    cell->count = 0;
}

static void clear_slot(struct values *values, const struct slot *slot) {
    for (uint32_t element = 0; element < slot->length; element++)
        clear_cell(tkr__cell(values, slot, element), slot);
}

bool tkr__slot_is_set(struct values *values, const struct slot *slot) {
    for (uint32_t element = 0; slot && element < slot->length; element++)
        if (tkr__set_cell(values, slot, element))
            return true;
    return false;
}

static void write_texture(struct cell *cell, const struct slot *slot, struct resource *texture) {
    tkr__retain(texture);
    clear_cell(cell, slot);
    memcpy(cell->words, &texture, sizeof texture);
    cell->count = TEXTURE_WORDS;
}

static void write_numbers(struct cell *cell, enum scalar scalar, const struct input *input,
                          size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double number = tkr__input_number(input, first + i);
        if (scalar == SCALAR_FLOAT)
            cell->words[i].as_float = (float)number;
        else if (scalar == SCALAR_UINT)
            cell->words[i].as_uint = (uint32_t)number;
        else
            cell->words[i].as_int = (int32_t)number;
    }
    cell->count = (uint16_t)count;
}

static bool write_slot(struct values *values, const struct slot *slot, uint32_t element,
                       const struct input *input) {
    const size_t each = tkr__input_per_element(input, slot, element);
    if (each == 0 || tkr__input_first_inexact(input, slot->type->scalar) < input->count)
        return false;
    values->sets_builtin |= slot->builtin != NO_BUILTIN;
    for (size_t first = 0; first < input->count && element < slot->length; first += each) {
        struct cell *cell = tkr__cell(values, slot, element++);
        const size_t left = input->count - first;
        if (input->shape == INPUT_TEXTURES)
            write_texture(cell, slot, input->textures[first]);
        else
            write_numbers(cell, slot->type->scalar, input, first, left < each ? left : each);
    }
    return true;
}

// Where programs disagree on the type, nobody knows yet which of them this provider will serve. So
// the value goes to each type that takes it, and the others forget their older one.
static bool write_place(struct values *values, struct place place, const struct input *input) {
    if (!place.slot->rival)
        return write_slot(values, place.slot, place.element, input);
    const struct slot *taker = place.slot;
    while (taker && !write_slot(values, taker, place.element, input))
        taker = taker->rival;
    for (const struct slot *slot = place.slot; taker && slot; slot = slot->rival)
        if (slot != taker && !write_slot(values, slot, place.element, input))
            clear_slot(values, slot);
    return taker != NULL;
}

// ---- Setting

bool tkr__values_store(struct values *values, struct place place, const struct input *input) {
    if (!write_place(values, place, input)) {
        tkr__report_misfit(tkr__call.site, place, input);
        return false;
    }
    if (values->kept) {
        const struct path path = tkr__path_of_element(place.slot->uniform->member, place.element);
        tkr__kept_drop(&values->kept, &path, false);
    }
    if (place.slot->active_length == 0 && !values->allows_unknown)
        tkr__note_optimized_out(place.slot);
    return true;
}

void tkr__values_keep(struct values *values, const struct path *path, const struct input *input) {
    const struct kept *kept = tkr__kept_store(&values->kept, path, input, tkr__call.site);
    values->has_unreported |= kept && !kept->is_reported;
}

bool tkr__values_unset(struct values *values, const struct path *path) {
    const struct place place = tkr__layout_find(values->layout, path);
    for (const struct slot *slot = place.slot; slot; slot = slot->rival) {
        if (place.is_whole)
            clear_slot(values, slot);
        else if (place.element < slot->length)
            clear_cell(tkr__cell(values, slot, place.element), slot);
    }
    const bool was_kept = tkr__kept_drop(&values->kept, path, path->index == NO_INDEX);
    return place.slot || was_kept;
}

void tkr__values_report(struct values *values) {
    if (!values->has_unreported || values->allows_unknown || values->layout->has_failed_program)
        return;
    values->has_unreported = false;
    for (struct kept *kept = values->kept; kept; kept = kept->next) {
        if (kept->site && !kept->is_reported)
            tkr__report_unknown(kept->site, values->layout, &kept->path);
        kept->is_reported = true;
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
        input.shape = cell->count == tkr__type_components(slot->type) ? INPUT_COLUMNS : INPUT_FLAT;
    input.may_be_cut = tkr__type_is_float_vector(slot->type);
    visit(path, &input, context);
}

static void visit_cells(struct values *values, value_visitor visit, void *context) {
    ARRAY_EACH (const struct slot, slot, &values->layout->slots) {
        for (uint32_t element = 0; element < slot->length; element++) {
            const struct cell *cell = tkr__set_cell(values, slot, element);
            if (!cell)
                continue;
            const struct path path =
                tkr__path_of_element(slot->uniform->member, slot->is_array ? element : NO_INDEX);
            visit_cell(cell, slot, &path, visit, context);
        }
    }
}

// What is kept is older than any cell that it overlaps.
void tkr__values_each(struct values *values, value_visitor visit, void *context) {
    if (!values)
        return;
    for (const struct kept *kept = values->kept; kept; kept = kept->next)
        visit(&kept->path, &kept->input, context);
    visit_cells(values, visit, context);
}

// ---- Changing layout

static void apply_kept(struct values *values) {
    for (struct kept **link = &values->kept; *link;) {
        struct kept *kept = *link;
        const struct place place = tkr__layout_find(values->layout, &kept->path);
        if (place.slot && write_place(values, place, &kept->input)) {
            tkr__kept_remove(link);
            continue;
        }
        if (place.slot && kept->site) {
            tkr__report_misfit(kept->site, place, &kept->input);
            kept->site = NULL;
        }
        link = &kept->next;
    }
}

static void carry_over(const struct path *path, const struct input *input, void *context) {
    struct values *values = context;
    // A member may have turned from an array into a single value.
    struct path first = *path;
    if (first.index == 0)
        first.index = NO_INDEX;
    const struct place place = tkr__layout_find(values->layout, &first);
    if (place.slot && write_place(values, place, input))
        return;
    tkr__kept_store(&values->kept, &first, input, NULL);
    if (place.slot)
        tkr__note_new_type(place.slot);
}

bool tkr__values_adopt(struct values **values, struct layout *layout) {
    struct values *old = *values;
    if (old && old->layout == layout)
        return true;
    struct values *new = tkr__allocate(1, sizeof *new + layout->word_count * sizeof(union word));
    if (!new)
        return false;
    tkr__retain(&layout->resource);
    new->layout = layout;
    *values = new;
    if (!old)
        return true;

    new->has_unreported = old->has_unreported;
    new->allows_unknown = old->allows_unknown;
    new->kept = old->kept;
    old->kept = NULL;
    apply_kept(new);
    visit_cells(old, carry_over, new);
    tkr__values_free(old);
    return true;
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
    while (values->kept)
        tkr__kept_remove(&values->kept);
    tkr__release(&values->layout->resource);
    tkr__free(values);
}
