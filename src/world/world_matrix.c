// Computing the world matrices of the objects that moved.
#include "world/transform.h"

#include "base/call.h"
#include "base/compiler.h"
#include "math/transform.h"
#include "world/camera.h"
#include "world/object.h"
#include "world/pose.h"

enum {
    JOBS_AT_ONCE = 64
};

// Composes the objects that stand alone, which is most of them, and leaves the rest on the list.
static size_t compose_simple(void) {
    const struct object_table table = tkr__objects;
    struct composition jobs[JOBS_AT_ONCE];
    struct composition *job = jobs;
    size_t left = 0;
    for (size_t i = 0; i < table.moved.count; i++) {
        const uint32_t row = table.moved.rows[i];
        struct object_record record = table.records[row];
        if ((record.flags & (ROW_LINKED | ROW_MIRRORS | ROW_TRACKED)) || !record.group) {
            if ((record.flags & (ROW_LINKED | ROW_MIRRORS)) || !record.group) {
                table.moved.rows[left++] = row;
                continue;
            }
            tkr__row_mark_displaced(row);
            record.flags |= ROW_DISPLACED;
        }
        table.records[row].flags = record.flags & ~(uint32_t)ROW_MOVED;
        *job = (struct composition){&table.transforms[row], &record.group->matrices[record.place]};
        PREFETCH(job->transform);
        PREFETCH_FOR_WRITE(job->matrix->columns[3]);
        tkr__group_mark_changed(record.group, record.place);
        if (++job == jobs + JOBS_AT_ONCE) {
            tkr__compose_many(jobs, JOBS_AT_ONCE);
            job = jobs;
        }
    }
    if (job == jobs + 1) // as in a loop that moves and draws one object at a time
        tkr__compose(jobs->transform, jobs->matrix);
    else
        tkr__compose_many(jobs, (size_t)(job - jobs));
    tkr__objects.moved.count = left;
    return table.moved.count - left;
}

// The parent's matrix is up to date.
static inline void compose_world(uint32_t row) {
    const uint32_t parent = tkr__objects.hierarchy[row].parent;
    struct matrix *world = tkr__world_matrix(row);
    tkr__compose(&tkr__objects.transforms[row], world);
    if (parent != NO_ROW)
        *world = tkr__matrix_mul(tkr__world_matrix(parent), world);
    if (tkr__row_has(row, ROW_CARRIES))
        tkr__view_mark_changed();
}

// The parent is up to date.
static void compose_in_hierarchy(uint32_t row) {
    struct object_record *record = &tkr__objects.records[row];
    const tkr_transform *transform = &tkr__objects.transforms[row];
    const uint32_t parent = tkr__objects.hierarchy[row].parent;
    compose_world(row);
    tkr__group_mark_changed(record->group, record->place);
    tkr__row_mark_displaced(row);
    if ((record->flags & ROW_JOINT) && (record->flags & ROW_MOVED))
        tkr__pose_hooks->note_moved(row);

    struct group_key key = record->group->key;
    key.is_mirrored = tkr__scale_mirrors(transform->scale);
    record->flags &= ~(uint32_t)(ROW_MOVED | (key.is_mirrored ? 0 : ROW_MIRRORS));
    if (parent != NO_ROW) {
        ASSERT(!tkr__row_has(parent, ROW_MOVED));
        key.is_mirrored ^= tkr__object_group(parent)->key.is_mirrored;
    }
    if (key.is_mirrored != record->group->key.is_mirrored)
        tkr__group_join(row, key);
}

static uint32_t highest_moved(uint32_t row) {
    uint32_t highest = row;
    for (; row != NO_ROW; row = tkr__objects.hierarchy[row].parent)
        if (tkr__objects.records[row].flags & ROW_MOVED)
            highest = row;
    return highest;
}

// As tkr__hierarchy_next, but it passes over dormant rows and all below them.
static uint32_t next_awake(uint32_t root, uint32_t row) {
    row = tkr__hierarchy_next(root, row);
    while (row != NO_ROW && tkr__row_has(row, ROW_DORMANT))
        row = tkr__hierarchy_skip(root, row);
    return row;
}

static size_t compose_hierarchies(void) {
    size_t composed = 0;
    for (size_t i = 0; i < tkr__objects.moved.count; i++) {
        struct object_record *record = &tkr__objects.records[tkr__objects.moved.rows[i]];
        if (!record->group || (record->flags & ROW_DORMANT))
            record->flags &= ~(uint32_t)ROW_MOVED;
        if (!(record->flags & ROW_MOVED))
            continue;
        const uint32_t root = highest_moved(tkr__objects.moved.rows[i]);
        for (uint32_t row = root; row != NO_ROW; row = next_awake(root, row), composed++)
            compose_in_hierarchy(row);
    }
    tkr__objects.moved.count = 0;
    return composed;
}

size_t tkr__compose_world_matrices(void) {
    if (tkr__objects.moved.count == 0 || tkr__call.in_callback)
        return 0; // in a callback, a draw is reading the groups
    const size_t composed = compose_simple();
    return composed + (tkr__objects.moved.count > 0 ? compose_hierarchies() : 0);
}

size_t tkr__update_world_matrices(void) {
    if (tkr__objects.needs_regrouping && !tkr__call.in_callback)
        tkr__objects_regroup();
    return tkr__compose_world_matrices();
}

// ---- Reading one matrix between updates

// Lists each row under its parent, going up to a known parent or the root. Returns the last row.
static uint32_t list_unknown_ancestors(uint32_t row) {
    struct hierarchy_node *hierarchy = tkr__objects.hierarchy;
    for (uint32_t parent; (parent = hierarchy[row].parent) != NO_ROW; row = parent) {
        if (!tkr__row_has(row, ROW_KNOWN_LISTED)) {
            tkr__row_set(row, ROW_KNOWN_LISTED, true);
            hierarchy[row].next_known = hierarchy[parent].first_known;
            hierarchy[parent].first_known = row;
        }
        if (tkr__row_has(parent, ROW_KNOWN))
            break;
    }
    return row;
}

// The rows stay on the `moved` list, so the next update still tells their groups of the change.
FLATTEN const struct matrix *tkr__compose_for_read(uint32_t row) {
    if (tkr__call.in_callback || !(tkr__row_has(row, ROW_LINKED) || tkr__row_has(row, ROW_MOVED)))
        return tkr__world_matrix(row);
    // The list of an unknown row was empty, so it now holds just the way back down.
    for (uint32_t next = list_unknown_ancestors(row); next != NO_ROW;
         next = tkr__objects.hierarchy[next].first_known) {
        compose_world(next);
        tkr__row_set(next, ROW_KNOWN, true);
    }
    ASSERT(tkr__row_has(row, ROW_KNOWN));
    return tkr__world_matrix(row);
}

struct matrix tkr__matrix_below(uint32_t root, uint32_t row) {
    struct matrix product = IDENTITY_MATRIX;
    for (; row != root; row = tkr__objects.hierarchy[row].parent) {
        struct matrix own;
        tkr__compose(&tkr__objects.transforms[row], &own);
        product = tkr__matrix_mul(&own, &product);
    }
    return product;
}

// ---- Matrices set by hand

static const struct cell *matrix_set_by_hand(struct values *values) {
    if (!values || !values->sets_computed)
        return NULL;
    ARRAY_EACH (const struct slot, slot, &values->layout->slots)
        if (slot->computed == OBJECT_MODEL_MATRIX)
            return tkr__cell_if_set(values, slot, 0);
    return NULL;
}

const struct matrix *tkr__model_matrix(const struct group *group, uint32_t place,
                                       struct matrix *storage) {
    const struct cell *cell =
        group->sets_computed ? matrix_set_by_hand(tkr__object_values(group->rows[place])) : NULL;
    if (!cell)
        return &group->matrices[place];
    *storage = IDENTITY_MATRIX;
    memcpy(storage, cell->words, cell->count * sizeof *cell->words);
    return storage;
}
