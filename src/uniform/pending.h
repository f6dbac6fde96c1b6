// Values that no gathered member can take at present. They wait, oldest first, for a program that
// brings their uniform.
#ifndef TUKOR_UNIFORM_PENDING_H
#define TUKOR_UNIFORM_PENDING_H

#include "uniform/input.h"

struct pending_value {
    struct pending_value *next;
    struct path path;   // both point into `data`
    struct input input; // numbers are held as doubles
    tkr_site site;      // of the set; NULL for a value that once had a member
    bool is_reported;   // as unknown
    double data[];      // the numbers or the textures, then the name
};

// Copies the value to the end of the list, in place of what the same site last gave that name.
struct pending_value *tkr__pending_store(struct pending_value **list, const struct path *path,
                                         const struct input *input, tkr_site site);

// Drops the values that start where `path` does, or with `whole_member`, anywhere in its member.
// False if there were none.
bool tkr__pending_drop(struct pending_value **list, const struct path *path, bool whole_member);

// Unlinks and frees `*link`.
void tkr__pending_remove(struct pending_value **link);

#endif
