// Asks the processor for the memory that a coming lone draw will read. This changes no result.
//
// An object with a mesh and a material of its own is many small blocks, each found through the one
// before, so a long loop of draws would mostly wait for memory. Such a loop usually has the same
// order in every frame, so the blocks of the last frame are a good guess. A wrong or stale guess
// does no harm, because a prefetch reads nothing.
#include "base/compiler.h"
#include "base/state.h"
#include "render/lone.h"
#include "world/ref.h"

enum {
    FEWEST_DRAWS = 256, // so many fit in the processor's caches
    MOST_DRAWS = 1 << 17,
    DRAWS_AHEAD = 6,
    NODE_COUNT = 3, // an object's archetype, its mesh and its material
    MATERIAL_NODE = 2,
};

// What one draw read.
struct footprint {
    const void *nodes[NODE_COUNT];
    const void *children[NODE_COUNT]; // the list of each node
    const void *values;               // the material's
    const void *group, *matrix, *span;
};

static struct {
    ARRAY(struct footprint) footprints; // of the draws after the first FEWEST_DRAWS
    uint64_t frame;
    size_t draws; // in that frame
} loop;

static void reset(void) {
    ARRAY_FREE(&loop.footprints);
    memset(&loop, 0, sizeof loop);
}

PREFETCHER void prefetch(const struct footprint *footprint) {
    UNROLL(8)
    for (size_t i = 0; i < NODE_COUNT; i++) {
        tkr__prefetch(footprint->nodes[i],
                      i == MATERIAL_NODE ? sizeof(struct material) : sizeof(struct mesh));
        PREFETCH(footprint->children[i]);
    }
    tkr__prefetch(footprint->values, sizeof(struct values));
    tkr__prefetch(footprint->group, offsetof(struct group, first_serial));
    tkr__prefetch(footprint->matrix, sizeof(struct matrix));
    PREFETCH(footprint->span);
}

static void note(struct footprint *footprint, const struct provider_ref *refs) {
    const uint32_t row = tkr__ref_row(refs);
    const struct group *group = tkr__object_group(row);
    for (size_t i = 0; i < NODE_COUNT; i++) {
        footprint->nodes[i] = refs[i].provider;
        footprint->children[i] = refs[i].provider->children.items;
    }
    footprint->values = *refs[MATERIAL_NODE].values;
    footprint->group = group;
    footprint->matrix = &group->matrices[tkr__object_place(row)];
    footprint->span = &group->span_changed_at[tkr__object_place(row) / SPAN_SIZE];
}

bool tkr__lone_prefetch(struct chain chain) {
    if (loop.frame != tkr__state.frame)
        loop.draws = 0;
    loop.frame = tkr__state.frame;
    if (chain.count < NODE_COUNT || tkr__ref_row(chain.refs) == NO_ROW ||
        loop.draws == MOST_DRAWS || loop.draws++ < FEWEST_DRAWS)
        return true;
    const size_t place = loop.draws - FEWEST_DRAWS - 1;
    if (place == loop.footprints.count) {
        AT_CLOSE(reset);
        if (!ARRAY_PUSH(&loop.footprints, (struct footprint){0})) {
            loop.draws--;
            return false;
        }
    }
    note(&loop.footprints.items[place], chain.refs);
    if (place + DRAWS_AHEAD < loop.footprints.count)
        prefetch(&loop.footprints.items[place + DRAWS_AHEAD]);
    return true;
}
