// The values that were set on one provider, packed as its layout says. A provider holds NULL until
// its first set, and the block moves when the layout changes, hence the `struct values **`.
#ifndef TUKOR_UNIFORM_VALUES_H
#define TUKOR_UNIFORM_VALUES_H

#include "uniform/kept.h"

// One element of a member. Words past `count` come from the default of whichever program is drawn.
struct cell {
    uint16_t count;  // 0 if it is not set
    uint16_t served; // it has been committed although the member has a rival type
    union word words[];
};
enum {
    CELL_HEADER_WORDS = 1
};

struct values {
    struct layout *layout;
    struct kept *kept;
    bool has_unreported; // something kept may deserve a warning
    bool allows_unknown;
    bool sets_builtin; // a member that the provider computes is, or was, set by hand
    union word words[];
};

static inline struct cell *tkr__cell(struct values *values, const struct slot *slot,
                                     uint32_t element) {
    return (struct cell *)&values->words[slot->offset + element * slot->stride];
}

// NULL unless that element is set. Either pointer may be NULL.
static inline const struct cell *tkr__set_cell(struct values *values, const struct slot *slot,
                                               uint32_t element) {
    if (!values || !slot || element >= slot->length)
        return NULL;
    const struct cell *cell = tkr__cell(values, slot, element);
    return cell->count ? cell : NULL;
}

bool tkr__slot_is_set(struct values *values, const struct slot *slot);

// Makes `*values` exist and follow `layout`, losing no value. False if memory ran out.
bool tkr__values_adopt(struct values **values, struct layout *layout);
void tkr__values_free(struct values *values);

// Changes when a gathered member's value does. `values` may be NULL.
uint64_t tkr__values_hash(const struct values *values);

// Stores a value for a gathered member. If it does not fit, reports that and changes nothing.
bool tkr__values_store(struct values *values, struct place place, const struct input *input);

// Holds on to a value for an unknown name.
void tkr__values_keep(struct values *values, const struct path *path, const struct input *input);

// False if the name is unknown and no value was kept for it either.
bool tkr__values_unset(struct values *values, const struct path *path);

// Visits everything that was set, gathered or not, in an order that would set it all again.
typedef void (*value_visitor)(const struct path *path, const struct input *input, void *context);
void tkr__values_each(struct values *values, value_visitor visit, void *context);

// Warns of the names that are still unknown.
void tkr__values_report(struct values *values);

#endif
