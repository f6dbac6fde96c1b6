// The changes that animation/ makes to objects.
#include "world/pose.h"

#include "world/object.h"
#include "world/transform.h"

const struct pose_hooks *tkr__pose_hooks;

void tkr__object_set_dormant(uint32_t row, bool is_dormant) {
    tkr__row_set(row, ROW_DORMANT, is_dormant);
    tkr__object_pass_down_visibility(row);
    if (!is_dormant)
        tkr__row_mark_moved(row);
}

bool tkr__object_set_reach(uint32_t row, struct reach *reach) {
    struct group_key key = tkr__object_group(row)->key;
    key.reach = reach;
    return tkr__group_join(row, key);
}

const tkr_transform *tkr__object_transform(uint32_t row) {
    return &tkr__objects.transforms[row];
}

void tkr__object_set_transform(uint32_t row, const tkr_transform *transform) {
    const tkr_object object = {tkr__object_id(row)};
    const tkr_transform old = tkr__objects.transforms[row];
    uint32_t moved_row = NO_ROW;
    struct row_list moved = {&moved_row};
    tkr__transforms_write(&object, 1, transform, &old, &moved);
    if (tkr__row_has(row, ROW_KNOWN) && tkr__row_has(row, ROW_MOVED))
        tkr__row_forget_known(row);
    moved.moves_known = false; // which spares a search through all that have moved
    tkr__transforms_finish(&moved);
}
