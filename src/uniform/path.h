// The names by which users mean members: "ramp", "ramp[2]", "fill[1].fade.steps[1]".
#ifndef TUKOR_UNIFORM_PATH_H
#define TUKOR_UNIFORM_PATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX

struct path {
    const char *text; // the whole name, terminated; not owned
    size_t length;    // of the member's part, before a final index
    uint32_t index;   // NO_INDEX if there is none
    unsigned hash;    // of the member's part
};

// Any text is a path; a malformed one simply names no member.
struct path tkr__path_parse(const char *text);

// An element of a member, which may itself end in brackets, as an array of arrays does.
struct path tkr__path_of_element(const char *member, uint32_t index);

bool tkr__paths_share_member(const struct path *a, const struct path *b);

// The element at which a value starts.
static inline uint32_t tkr__path_element(const struct path *path) {
    return path->index == NO_INDEX ? 0 : path->index;
}

// Whether a struct could be called so: an identifier, then any number of indices.
bool tkr__is_struct_name(const char *text);

#endif
