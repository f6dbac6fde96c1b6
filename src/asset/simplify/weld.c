// Finding vertices that are the same, and those that are not used.
#include "asset/simplify/work.h"
#include "base/hash.h"

#include <float.h>

bool tkr__find_firsts(const uint64_t *keys, size_t count, uint32_t *firsts) {
    size_t size = 1;
    while (size < 2 * count)
        size *= 2;
    uint32_t *table = tkr__allocate(size, sizeof *table); // a key's number plus one
    if (!table)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t slot = (size_t)tkr__hash(HASH_INITIAL_STATE, &keys[i], sizeof *keys) & (size - 1);
        while (table[slot] && keys[table[slot] - 1] != keys[i])
            slot = (slot + 1) & (size - 1);
        if (!table[slot])
            table[slot] = i + 1;
        firsts[i] = table[slot] - 1;
    }
    tkr__free(table);
    return true;
}

bool tkr__find_firsts_in_grid(const struct simplification *work, float cell_size,
                              uint32_t *firsts) {
    enum {
        AXIS_BITS = 21
    };
    const struct triangle_soup *soup = work->soup;
    uint64_t *cells = tkr__allocate(soup->vertex_count, sizeof *cells);
    if (!cells)
        return false;
    // In doubles, where no difference of two floats overflows.
    double size = fmaxf(cell_size, FLT_MIN);
    for (int axis = 0; axis < 3; axis++)
        size = fmax(size, ldexp((double)work->high.raw[axis] - work->low.raw[axis], 1 - AXIS_BITS));
    for (size_t i = 0; i < soup->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double offset = (double)soup->positions[i].raw[axis] - work->low.raw[axis];
            cells[i] = cells[i] << AXIS_BITS | (uint64_t)(offset / size + 0.5);
        }
    }
    const bool ok = tkr__find_firsts(cells, soup->vertex_count, firsts);
    tkr__free(cells);
    return ok;
}

bool tkr__excerpt_of(const uint32_t *corners, size_t corner_count, size_t vertex_count,
                     struct excerpt *excerpt) {
    if (corner_count == 0)
        return true;
    uint32_t *places = tkr__allocate(vertex_count, sizeof *places); // plus one
    bool ok = places && ARRAY_RESERVE(&excerpt->corners, corner_count);
    for (size_t i = 0; ok && i < corner_count; i++) {
        if (!places[corners[i]]) {
            ok = ARRAY_PUSH(&excerpt->vertices, corners[i]);
            places[corners[i]] = (uint32_t)excerpt->vertices.count;
        }
        excerpt->corners.items[excerpt->corners.count++] = places[corners[i]] - 1;
    }
    tkr__free(places);
    return ok;
}

void tkr__excerpt_free(struct excerpt *excerpt) {
    ARRAY_FREE(&excerpt->vertices);
    ARRAY_FREE(&excerpt->corners);
}
