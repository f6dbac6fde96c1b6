// Values on a spawned model. One that is set on the root is copied to every part that has no value
// of its own, so drawing and instancing treat parts like any other object.
#ifndef TUKOR_PROVIDER_PARTS_H
#define TUKOR_PROVIDER_PARTS_H

#include "provider/provider.h"

// Whether it is the root of parts, or one of them. The functions below are for those alone.
static inline bool tkr__is_in_model(uint32_t row) {
    return row != NO_ROW && (tkr__row_has(row, ROW_PART) || tkr__row_has(row, ROW_HAS_PARTS));
}

// Whether a value that is set on the root is copied to this part.
bool tkr__part_takes_from_root(uint32_t part, const struct path *path);

// As tkr__values_set, on an object whose values are up to date.
bool tkr__model_set(uint32_t row, const char *name, const struct input *input);

// A part gets the root's value again. False if no object of the model knows the name.
bool tkr__model_unset(uint32_t row, const struct path *path);

// A root often has no mesh, and so no members. This turns an access to an unknown one of its
// members into an access to a part that has it.
void tkr__model_redirect(struct member_access *access);

#endif
