// Finding the parts of a spawned model, and remembering what was set on each part itself.
#include "world/parts.h"

#include "base/memory.h"
#include "world/object.h"

#include <string.h>

struct own_member {
    struct own_member *next;
    struct path path; // of `name`
    char name[];
};

void tkr__parts_adopt(uint32_t root) {
    tkr__row_set(root, ROW_SPAWNED, true);
    for (uint32_t row = root; (row = tkr__hierarchy_next(root, row)) != NO_ROW;) {
        tkr__row_set(row, ROW_SPAWNED, true);
        tkr__row_set(row, ROW_PART, true);
        tkr__row_set(root, ROW_HAS_PARTS, true);
    }
}

static uint32_t first_part_from(uint32_t sibling) {
    while (sibling != NO_ROW && !tkr__row_has(sibling, ROW_PART))
        sibling = tkr__hierarchy_next_sibling(sibling);
    return sibling;
}

uint32_t tkr__part_next(uint32_t root, uint32_t row) {
    if (!tkr__row_has(root, ROW_HAS_PARTS))
        return NO_ROW;
    uint32_t next = first_part_from(tkr__objects.hierarchy[row].first_child);
    for (; next == NO_ROW && row != root; row = tkr__objects.hierarchy[row].parent)
        next = first_part_from(tkr__hierarchy_next_sibling(row));
    return next;
}

bool tkr__part_is_hidden(uint32_t root, uint32_t row) {
    if (!tkr__object_group(row)->key.is_hidden)
        return false;
    while (row != root && !tkr__row_has(row, ROW_HIDDEN))
        row = tkr__objects.hierarchy[row].parent;
    return row != root;
}

uint32_t tkr__part_root(uint32_t row) {
    while (tkr__row_has(row, ROW_PART)) {
        row = tkr__objects.hierarchy[row].parent;
        ASSERT(row != NO_ROW);
    }
    return row;
}

void tkr__part_will_move(uint32_t row, uint32_t parent) {
    if (!tkr__row_has(row, ROW_PART) ||
        (parent != NO_ROW && tkr__part_root(parent) == tkr__part_root(row)))
        return;
    tkr__row_set(row, ROW_PART, false);
    tkr__row_set(row, ROW_HAS_PARTS, true);
}

// ---- Own members

bool tkr__part_owns(uint32_t row, const struct path *path) {
    for (const struct own_member *own = tkr__objects.details[row].own_members; own; own = own->next)
        if (tkr__paths_share_member(&own->path, path))
            return true;
    return false;
}

bool tkr__part_own(uint32_t row, const struct path *path) {
    if (tkr__part_owns(row, path))
        return true;
    const size_t size = strlen(path->text) + 1;
    struct own_member *own = tkr__allocate(1, sizeof *own + size);
    if (!own)
        return false;
    own->path = *path;
    own->path.text = memcpy(own->name, path->text, size);
    own->next = tkr__objects.details[row].own_members;
    tkr__objects.details[row].own_members = own;
    return true;
}

void tkr__part_disown(uint32_t row, const struct path *path) {
    for (struct own_member **link = &tkr__objects.details[row].own_members; *link;) {
        struct own_member *own = *link;
        if (path && !tkr__paths_share_member(&own->path, path)) {
            link = &own->next;
            continue;
        }
        *link = own->next;
        tkr__free(own);
    }
}
