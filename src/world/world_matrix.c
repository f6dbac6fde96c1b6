#include "world/world_matrix.h"

#include "base/call.h"
#include "math/compose.h"
#include "world/hierarchy.h"

enum {
    JOBS_AT_ONCE = 64
};

static void regroup_by_look(void) {
    tkr__looks_changed = false;
    for (uint32_t row = 0; row < tkr__objects.count; row++) {
        const struct group *group = tkr__objects.seats[row].group;
        if (!group || group->key.look == tkr__objects.contents[row].archetype->look)
            continue;
        struct group_key key = group->key;
        key.look = tkr__objects.contents[row].archetype->look;
        tkr__looks_changed |= !tkr__group_join(row, key);
    }
}

// Composes the objects that stand alone, which is most of them, and leaves the rest on the list.
static size_t compose_simple(void) {
    const struct object_table table = tkr__objects;
    struct composition jobs[JOBS_AT_ONCE];
    struct composition *job = jobs;
    size_t left = 0;
    for (size_t i = 0; i < table.moved_count; i++) {
        const uint32_t row = table.moved[i];
        const struct seat seat = table.seats[row];
        if ((seat.flags & (ROW_LINKED | ROW_MIRRORS)) || !seat.group) {
            table.moved[left++] = row;
            continue;
        }
        table.seats[row].flags = seat.flags & ~(uint32_t)ROW_MOVED;
        *job = (struct composition){&table.transforms[row], &seat.group->matrices[seat.place]};
        __builtin_prefetch(job->transform);
        __builtin_prefetch(job->matrix->columns[3], 1);
        tkr__group_mark_changed(seat.group, seat.place);
        if (++job == jobs + JOBS_AT_ONCE) {
            tkr__compose_many(jobs, JOBS_AT_ONCE);
            job = jobs;
        }
    }
    tkr__compose_many(jobs, (size_t)(job - jobs));
    tkr__objects.moved_count = left;
    return table.moved_count - left;
}

// The parent is up to date.
static void compose_in_family(uint32_t row) {
    struct seat *seat = &tkr__objects.seats[row];
    const tkr_transform *transform = &tkr__objects.transforms[row];
    const uint32_t parent = tkr__objects.families[row].parent;
    struct matrix *world = tkr__world_matrix(row);
    tkr__compose(transform, world);
    tkr__group_mark_changed(seat->group, seat->place);

    struct group_key key = seat->group->key;
    key.is_mirrored = tkr__scale_mirrors(transform->scale);
    seat->flags &= ~(uint32_t)(ROW_MOVED | (key.is_mirrored ? 0 : ROW_MIRRORS));
    if (parent != NO_ROW) {
        const mat4s product =
            glms_mat4_mul(tkr__matrix_load(tkr__world_matrix(parent)), tkr__matrix_load(world));
        tkr__matrix_store(world, &product);
        key.is_mirrored ^= tkr__objects.seats[parent].group->key.is_mirrored;
    }
    if (key.is_mirrored != seat->group->key.is_mirrored)
        tkr__group_join(row, key);
}

static uint32_t highest_moved(uint32_t row) {
    uint32_t highest = row;
    for (; row != NO_ROW; row = tkr__objects.families[row].parent)
        if (tkr__objects.seats[row].flags & ROW_MOVED)
            highest = row;
    return highest;
}

static size_t compose_families(void) {
    size_t composed = 0;
    for (size_t i = 0; i < tkr__objects.moved_count; i++) {
        struct seat *seat = &tkr__objects.seats[tkr__objects.moved[i]];
        if (!seat->group)
            seat->flags = 0;
        if (!(seat->flags & ROW_MOVED))
            continue;
        const uint32_t root = highest_moved(tkr__objects.moved[i]);
        for (uint32_t row = root; row != NO_ROW; row = tkr__family_next(root, row), composed++)
            compose_in_family(row);
    }
    tkr__objects.moved_count = 0;
    return composed;
}

size_t tkr__world_settle(void) {
    if (tkr__call.in_callback)
        return 0; // a draw is reading the groups
    if (tkr__looks_changed)
        regroup_by_look();
    const size_t composed = compose_simple();
    return composed + compose_families();
}
