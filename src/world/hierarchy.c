#include "world/hierarchy.h"

static void detach(uint32_t row) {
    struct family *families = tkr__objects.families;
    struct family *own = &families[row];
    if (own->parent == NO_ROW)
        return;
    if (families[own->parent].first_child == row)
        families[own->parent].first_child = own->next == row ? NO_ROW : own->next;
    families[own->previous].next = own->next;
    families[own->next].previous = own->previous;
    *own = (struct family){NO_ROW, own->first_child, row, row};
}

void tkr__family_attach(uint32_t row, uint32_t parent) {
    detach(row);
    if (parent == NO_ROW)
        return;
    struct family *families = tkr__objects.families;
    tkr__objects.seats[row].flags |= ROW_LINKED;
    tkr__objects.seats[parent].flags |= ROW_LINKED;
    families[row].parent = parent;
    const uint32_t first = families[parent].first_child;
    if (first == NO_ROW) {
        families[parent].first_child = row;
        return;
    }
    families[row].next = first;
    families[row].previous = families[first].previous;
    families[families[row].previous].next = row;
    families[first].previous = row;
}

bool tkr__family_is_within(uint32_t row, uint32_t root) {
    if (tkr__objects.families[root].first_child == NO_ROW)
        return row == root;
    while (row != NO_ROW && row != root)
        row = tkr__objects.families[row].parent;
    return row == root;
}

uint32_t tkr__family_next_sibling(uint32_t row) {
    const struct family *own = &tkr__objects.families[row];
    const bool is_last =
        own->parent == NO_ROW || own->next == tkr__objects.families[own->parent].first_child;
    return is_last ? NO_ROW : own->next;
}

uint32_t tkr__family_next(uint32_t root, uint32_t row) {
    if (tkr__objects.families[row].first_child != NO_ROW)
        return tkr__objects.families[row].first_child;
    for (; row != root; row = tkr__objects.families[row].parent) {
        const uint32_t sibling = tkr__family_next_sibling(row);
        if (sibling != NO_ROW)
            return sibling;
    }
    return NO_ROW;
}
