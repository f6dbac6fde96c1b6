// Linking and walking transform parents and children.
#include "world/object.h"

#include "base/message.h"
#include "world/pose.h"

// The rows that are being emptied form a stack, linked by `next_known`.
void tkr__row_forget_known(uint32_t row) {
    struct hierarchy_node *hierarchy = tkr__objects.hierarchy;
    struct object_record *records = tkr__objects.records;
    records[row].flags &= ~(uint32_t)ROW_KNOWN;
    for (uint32_t top = row;;) {
        const uint32_t child = hierarchy[top].first_known;
        if (child != NO_ROW) {
            records[child].flags &= ~(uint32_t)(ROW_KNOWN | ROW_KNOWN_LISTED);
            hierarchy[top].first_known = hierarchy[child].next_known;
            // A row with no more children to visit need not wait on the stack.
            const bool is_done = top != row && hierarchy[top].first_known == NO_ROW;
            hierarchy[child].next_known = is_done ? hierarchy[top].next_known : top;
            top = child;
        } else if (top != row) {
            top = hierarchy[top].next_known;
        } else {
            return;
        }
    }
}

static void detach(uint32_t row) {
    struct hierarchy_node *hierarchy = tkr__objects.hierarchy;
    struct hierarchy_node *own = &hierarchy[row];
    if (own->parent == NO_ROW)
        return;
    if (tkr__row_has(row, ROW_KNOWN_LISTED))
        tkr__row_forget_known(own->parent);
    if (hierarchy[own->parent].first_child == row)
        hierarchy[own->parent].first_child = own->next == row ? NO_ROW : own->next;
    hierarchy[own->previous].next = own->next;
    hierarchy[own->next].previous = own->previous;
    *own = (struct hierarchy_node){NO_ROW, own->first_child, row, row, own->first_known, NO_ROW};
}

void tkr__hierarchy_attach(uint32_t row, uint32_t parent) {
    tkr__row_forget_known(row);
    detach(row);
    if (parent == NO_ROW)
        return;
    struct hierarchy_node *hierarchy = tkr__objects.hierarchy;
    tkr__objects.records[row].flags |= ROW_LINKED;
    tkr__objects.records[parent].flags |= ROW_LINKED;
    hierarchy[row].parent = parent;
    const uint32_t first = hierarchy[parent].first_child;
    if (first == NO_ROW) {
        hierarchy[parent].first_child = row;
        return;
    }
    hierarchy[row].next = first;
    hierarchy[row].previous = hierarchy[first].previous;
    hierarchy[hierarchy[row].previous].next = row;
    hierarchy[first].previous = row;
}

bool tkr__hierarchy_is_within(uint32_t row, uint32_t root) {
    if (tkr__objects.hierarchy[root].first_child == NO_ROW)
        return row == root;
    while (row != NO_ROW && row != root)
        row = tkr__objects.hierarchy[row].parent;
    return row == root;
}

uint32_t tkr__hierarchy_next_sibling(uint32_t row) {
    const struct hierarchy_node *own = &tkr__objects.hierarchy[row];
    const bool is_last =
        own->parent == NO_ROW || own->next == tkr__objects.hierarchy[own->parent].first_child;
    return is_last ? NO_ROW : own->next;
}

uint32_t tkr__hierarchy_next(uint32_t root, uint32_t row) {
    if (tkr__objects.hierarchy[row].first_child != NO_ROW)
        return tkr__objects.hierarchy[row].first_child;
    return tkr__hierarchy_skip(root, row);
}

uint32_t tkr__hierarchy_skip(uint32_t root, uint32_t row) {
    for (; row != root; row = tkr__objects.hierarchy[row].parent) {
        const uint32_t sibling = tkr__hierarchy_next_sibling(row);
        if (sibling != NO_ROW)
            return sibling;
    }
    return NO_ROW;
}

// ---- The public getters

tkr_object tkr_object_get_parent_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    const uint32_t parent = row == NO_ROW ? NO_ROW : tkr__objects.hierarchy[row].parent;
    return (tkr_object){parent == NO_ROW ? 0 : tkr__objects.records[parent].id};
}

size_t tkr_object_get_children_(tkr_site site, tkr_object object, tkr_object *children,
                                size_t capacity) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW || !REQUIRE(children || !capacity, "children is NULL"))
        return 0;
    size_t count = 0;
    for (uint32_t child = tkr__objects.hierarchy[row].first_child; child != NO_ROW;
         child = tkr__hierarchy_next_sibling(child), count++)
        if (count < capacity)
            children[count].id = tkr__hand_out(child);
    return count;
}
