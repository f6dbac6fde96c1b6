// Vertex clustering: all points in one cell of a grid become one of them. It is rough, but it needs
// no library, and it joins parts that only touch or overlap.
#include "asset/simplify/work.h"
#include "base/hash.h"

// The vertex with the most surface around it stands for its cell, so walls outlast their trimmings.
static void choose_leaders(const struct simplification *work, const vertex_list *corners,
                           const uint32_t *cells, uint32_t *leaders) {
    ARRAY_EACH (const uint32_t, corner, corners)
        leaders[cells[*corner]] = *corner;
    ARRAY_EACH (const uint32_t, corner, corners) {
        uint32_t *leader = &leaders[cells[*corner]];
        if (glms_vec3_norm2(work->facing[*corner]) > glms_vec3_norm2(work->facing[*leader]))
            *leader = *corner;
    }
}

// The same for each way to write one triangle, but not for its back.
static uint64_t triangle_key(const uint32_t corners[3]) {
    int first = corners[1] < corners[0];
    if (corners[2] < corners[first])
        first = 2;
    const uint32_t turned[] = {corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]};
    return tkr__hash(HASH_INITIAL_STATE, turned, sizeof turned);
}

static bool drop_useless(vertex_list *corners) {
    const size_t count = corners->count / 3;
    uint64_t *keys = tkr__allocate(count, sizeof *keys);
    uint32_t *firsts = keys ? tkr__allocate(count, sizeof *firsts) : NULL;
    for (size_t i = 0; firsts && i < count; i++)
        keys[i] = triangle_key(&corners->items[3 * i]);
    const bool ok = firsts && tkr__find_firsts(keys, count, firsts);
    corners->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t *own = &corners->items[3 * i];
        if (firsts[i] != i || own[0] == own[1] || own[1] == own[2] || own[2] == own[0])
            continue;
        memmove(&corners->items[corners->count], own, 3 * sizeof *own);
        corners->count += 3;
    }
    tkr__free(keys);
    tkr__free(firsts);
    return ok;
}

bool tkr__cluster_points(const struct simplification *work, vertex_list *corners) {
    const size_t count = work->soup->vertex_count;
    uint32_t *cells = tkr__allocate(count, sizeof *cells);
    uint32_t *leaders = cells ? tkr__allocate(count, sizeof *leaders) : NULL;
    const bool ok = leaders && tkr__find_firsts_in_grid(work, work->max_error, cells);
    if (ok) {
        choose_leaders(work, corners, cells, leaders);
        ARRAY_EACH (uint32_t, corner, corners)
            *corner = leaders[cells[*corner]];
    }
    tkr__free(cells);
    tkr__free(leaders);
    return ok && drop_useless(corners);
}
