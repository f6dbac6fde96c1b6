// A fast path in front of tkr__values_set, for loops that set a few numbers on every object in
// every frame. It changes no result, so a first reading can skip this file.
//
// It takes only the common case: a plain name, and numbers that the member can hold as they are.
// For that it needs to parse and hash nothing, and it is inlined into each setter.
#ifndef TUKOR_UNIFORM_FAST_SET_H
#define TUKOR_UNIFORM_FAST_SET_H

#include "uniform/values.h"

#include <float.h>
#include <math.h>

// Names are short and mostly differ at once, so this beats a call of strcmp.
static inline bool fast_is_same_name(const char *a, const char *b) {
    if (a == b)
        return true;
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

static inline const struct slot *fast_find(const struct layout *layout, const char *name) {
    const struct slot *slot = layout->slots.items;
    for (size_t left = layout->scanned_count; left > 0; left--, slot++)
        if (fast_is_same_name(slot->member, name))
            return slot;
    return NULL;
}

// Whether the input is one element of the member, or the start of a vector.
static inline bool fast_fits(const struct slot *slot, const struct input *input) {
    if (input->count != slot->fast_size)
        return input->count < slot->fast_size && !tkr__type_is_matrix(slot->type) &&
               input->shape != INPUT_COLUMNS;
    return input->shape != INPUT_COLUMNS || input->rows == slot->type->rows;
}

// The input as words of that scalar type, or NULL if converting it takes more care.
static inline const void *fast_words(const struct input *input, enum scalar scalar, float room[4]) {
    if (input->format != FORMAT_DOUBLE) {
        static const enum scalar own[] = {
            [FORMAT_FLOAT] = SCALAR_FLOAT, [FORMAT_INT] = SCALAR_INT, [FORMAT_UINT] = SCALAR_UINT};
        return own[input->format] == scalar ? input->floats : NULL;
    }
    if (scalar != SCALAR_FLOAT || input->count > 4)
        return NULL;
    for (size_t i = 0; i < input->count; i++) {
        if (!(fabs(input->doubles[i]) <= FLT_MAX))
            return NULL;
        room[i] = (float)input->doubles[i];
    }
    return room;
}

// Returns the slot that it wrote to, or NULL if the value must take the plain path.
__attribute__((always_inline)) static inline const struct slot *
tkr__values_try_fast(struct values *values, const char *name, const struct input *input) {
    const struct slot *slot = values->pending ? NULL : fast_find(values->layout, name);
    float room[4];
    const void *words =
        slot && fast_fits(slot, input) ? fast_words(input, slot->type->scalar, room) : NULL;
    if (!words)
        return NULL;
    tkr__cell_write(values, slot, 0, words, input->count);
    return slot;
}

// Does what tkr__values_set does.
__attribute__((always_inline)) static inline bool
tkr__values_set_fast(struct values *values, const char *name, struct input input) {
    if (input.shape != INPUT_TEXTURES && tkr__values_try_fast(values, name, &input))
        return true;
    const struct input copy = input; // so that only this branch needs the input in memory
    return tkr__values_set(values, name, &copy);
}

#endif
