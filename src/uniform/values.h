// The values that were set on one provider, packed as its layout says. A provider holds NULL until
// its first set, and the block moves when the layout changes, hence the `struct values **`.
#ifndef TUKOR_UNIFORM_VALUES_H
#define TUKOR_UNIFORM_VALUES_H

#include "base/assert.h"
#include "uniform/pending.h"

// One element of a member. Words past `count` come from the default of whichever program is drawn.
struct cell {
    uint16_t count;         // of words that are set; 0 if there is no value
    uint16_t was_committed; // noted only for a member whose programs disagree on its type
    union word words[];
};

enum {
    CELL_HEADER_WORDS = 1
};

struct values {
    struct layout *layout;         // holds a reference
    struct pending_value *pending; // values for names that the layout lacks
    bool has_unreported;           // one of those may deserve a warning
    bool allows_unknown;           // see tkr_allow_unknown
    bool sets_computed;            // a member that the provider computes is, or was, set by hand
    bool is_in_model;              // of a spawned model's root or part, so a set has more to do
    union word words[];            // the cells
};

// Stores a value under a name such as "solidColor" or "ramp[2]". A value that does not fit is
// reported, and changes nothing. One for an unknown name becomes pending. Both give false.
bool tkr__values_set(struct values *values, const char *name, const struct input *input);

// False if the name is unknown and no value was pending for it either.
bool tkr__values_unset(struct values *values, const struct path *path);

// Makes `*values` exist and follow `layout`, losing no value. False if memory ran out.
bool tkr__values_adopt(struct values **values, struct layout *layout);

// Sets in `copy` everything that was set in `original`, which may be NULL.
void tkr__values_copy(struct values *copy, struct values *original);

void tkr__values_free(struct values *values);

// Changes when a gathered member's value does. `values` may be NULL.
uint64_t tkr__values_hash(const struct values *values);

// Visits everything that was set, gathered or not, in an order that would set it all again.
typedef void (*value_visitor)(const struct path *path, const struct input *input, void *context);
void tkr__values_each(struct values *values, value_visitor visit, void *context);

// Warns of the names that are still unknown.
void tkr__values_report(struct values *values);

// ---- Cells

static inline struct cell *tkr__cell(struct values *values, const struct slot *slot,
                                     uint32_t element) {
    ASSERT(element < slot->length);
    ASSERT(slot->offset + slot->length * slot->stride <= values->layout->word_count);
    return (struct cell *)&values->words[slot->offset + element * slot->stride];
}

// NULL unless that element is set. Either pointer may be NULL.
static inline const struct cell *tkr__cell_if_set(struct values *values, const struct slot *slot,
                                                  uint32_t element) {
    if (!values || !slot || element >= slot->length)
        return NULL;
    const struct cell *cell = tkr__cell(values, slot, element);
    return cell->count ? cell : NULL;
}

bool tkr__slot_is_set(struct values *values, const struct slot *slot);

// The one writer of cells: every value that is ever stored comes through here, already converted.
static inline void tkr__cell_write(struct values *values, const struct slot *slot, uint32_t element,
                                   const void *words, size_t count) {
    ASSERT(count + CELL_HEADER_WORDS <= slot->stride);
    struct cell *cell = tkr__cell(values, slot, element);
    tkr__words_copy(cell->words, words, count);
    cell->count = (uint16_t)count;
    if (slot->computed != NOT_COMPUTED && count > 0)
        values->sets_computed = true;
}

#endif
