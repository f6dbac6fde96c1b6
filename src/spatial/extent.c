// Computing extents, four numbers at a time.
#include "spatial/extent.h"

#include "math/float4.h"

enum {
    PREFETCH_DISTANCE = 24
};

struct wide_extent {
    float4 lowest, highest;
    float4 x, y, z; // the longest axes
};

static inline struct wide_extent no_lanes(void) {
    return (struct wide_extent){float4_all(INFINITY), float4_all(-INFINITY), float4_all(0),
                                float4_all(0), float4_all(0)};
}

static inline struct extent extent_of(struct wide_extent lanes) {
    struct extent extent;
    float4_store(extent.lowest, lanes.lowest);
    float4_store(extent.highest, lanes.highest);
    float4_store(extent.longest[0], lanes.x);
    float4_store(extent.longest[1], lanes.y);
    float4_store(extent.longest[2], lanes.z);
    return extent;
}

// This runs for every object that moved.
struct extent tkr__extent_of_matrices(const struct matrix *matrices, size_t count) {
    struct wide_extent all = no_lanes();
    for (const struct matrix *matrix = matrices; matrix < matrices + count; matrix++) {
        __builtin_prefetch(matrix + PREFETCH_DISTANCE);
        all.x = float4_max(float4_abs(float4_load(matrix->columns[0])), all.x);
        all.y = float4_max(float4_abs(float4_load(matrix->columns[1])), all.y);
        all.z = float4_max(float4_abs(float4_load(matrix->columns[2])), all.z);
        all.lowest = float4_min(float4_load(matrix->columns[3]), all.lowest);
        all.highest = float4_max(float4_load(matrix->columns[3]), all.highest);
    }
    return extent_of(all);
}

struct extent tkr__extent_of_extents(const struct extent *extents, size_t count) {
    struct wide_extent all = no_lanes();
    for (const struct extent *extent = extents; extent < extents + count; extent++) {
        all.x = float4_max(float4_load(extent->longest[0]), all.x);
        all.y = float4_max(float4_load(extent->longest[1]), all.y);
        all.z = float4_max(float4_load(extent->longest[2]), all.z);
        all.lowest = float4_min(float4_load(extent->lowest), all.lowest);
        all.highest = float4_max(float4_load(extent->highest), all.highest);
    }
    return extent_of(all);
}
