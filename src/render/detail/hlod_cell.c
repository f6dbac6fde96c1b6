// The octree of cells. A cell lasts for as long as some object is in it.
#include "render/detail/hlod.h"

#include <utlist.h>

// Added to the number of a cell along each axis. It keeps numbers positive, and its low bits put
// zero well inside the cells of every tier, so that a flat world is not cut along its ground.
static const float origin = (1 << 22) + 0x15 + 0.5F;

static double cell_number(const struct hlod *hlod, const tkr_box *bounds, int axis) {
    const double center = ((double)bounds->min.raw[axis] + bounds->max.raw[axis]) / 2;
    return center / hlod->desc.cell_size + origin;
}

bool tkr__hlod_cell_can_hold(const struct hlod *hlod, const tkr_box *bounds) {
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        const double number = cell_number(hlod, bounds, axis);
        fits &= bounds->max.raw[axis] - bounds->min.raw[axis] <= hlod->desc.cell_size &&
                number >= 0 && number < 2 * origin;
    }
    return fits;
}

void tkr__hlod_cell_drop_proxy(struct hlod *hlod, struct hlod_cell *cell) {
    tkr__job_abandon(hlod->job, cell);
    ARRAY_EACH (struct piece, piece, &cell->pieces)
        tkr__piece_free(piece);
    ARRAY_FREE(&cell->pieces);
    hlod->info.bytes -= cell->bytes;
    cell->bytes = 0;
    cell->is_built = false;
}

static struct hlod_cell **siblings_of(struct hlod *hlod, struct hlod_cell *parent) {
    return parent ? &parent->children : &hlod->roots;
}

// Frees the cell, and those above it, if they are empty.
static void prune(struct hlod *hlod, struct hlod_cell *cell) {
    while (cell && cell->object_count == 0) {
        struct hlod_cell *parent = cell->parent;
        struct hlod_cell **siblings = siblings_of(hlod, parent);
        DL_DELETE(*siblings, cell);
        tkr__keyed_remove(&hlod->cells, &cell->keyed);
        ARRAY_FREE(&cell->rows);
        tkr__free(cell);
        cell = parent;
    }
}

static void start_key(const uint32_t numbers[3], int tier) {
    tkr__key_start();
    tkr__key_add((uintptr_t)tier);
    for (int axis = 0; axis < 3; axis++)
        tkr__key_add(numbers[axis] >> tier);
}

// NULL if memory ran out. A new one is empty, and must be filled or pruned.
static struct hlod_cell *cell_for(struct hlod *hlod, const uint32_t numbers[3], int tier) {
    start_key(numbers, tier);
    struct hlod_cell *cell = (struct hlod_cell *)tkr__keyed_find(hlod->cells);
    if (cell)
        return cell;
    const bool is_root = tier == TIER_COUNT - 1;
    struct hlod_cell *parent = is_root ? NULL : cell_for(hlod, numbers, tier + 1);
    cell = parent || is_root ? NEW(struct hlod_cell) : NULL;
    start_key(numbers, tier);
    if (!cell || !tkr__keyed_insert(&hlod->cells, &cell->keyed)) {
        tkr__free(cell);
        prune(hlod, parent);
        return NULL;
    }
    cell->tier = tier;
    cell->parent = parent;
    struct hlod_cell **siblings = siblings_of(hlod, parent);
    DL_APPEND(*siblings, cell);
    return cell;
}

bool tkr__hlod_cell_admit(struct hlod *hlod, uint32_t row, const tkr_box *bounds) {
    uint32_t numbers[3];
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] = (uint32_t)cell_number(hlod, bounds, axis);
    struct hlod_cell *lowest = cell_for(hlod, numbers, 0);
    if (!lowest || !ARRAY_PUSH(&lowest->rows, row)) {
        prune(hlod, lowest);
        return false;
    }
    hlod->objects.items[row].cell = lowest;
    hlod->objects.items[row].index = (uint32_t)lowest->rows.count - 1;
    hlod->info.mergeable++;
    for (struct hlod_cell *cell = lowest; cell; cell = cell->parent) {
        if (cell->object_count++ == 0)
            cell->bounds = *bounds;
        tkr__box_include(&cell->bounds, bounds);
        tkr__hlod_cell_drop_proxy(hlod, cell);
    }
    return true;
}

// The last row fills the gap.
void tkr__hlod_cell_dismiss(struct hlod *hlod, uint32_t row) {
    struct hlod_object *object = &hlod->objects.items[row];
    struct hlod_cell *lowest = object->cell;
    const uint32_t last = lowest->rows.items[--lowest->rows.count];
    lowest->rows.items[object->index] = last;
    hlod->objects.items[last].index = object->index;
    object->cell = NULL;
    hlod->info.mergeable--;
    for (struct hlod_cell *cell = lowest; cell; cell = cell->parent) {
        cell->object_count--;
        tkr__hlod_cell_drop_proxy(hlod, cell);
    }
    prune(hlod, lowest);
}
