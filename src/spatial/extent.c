// Computing extents, four numbers at a time.
#include "spatial/extent.h"

#include "base/compiler.h"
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
        PREFETCH(matrix + PREFETCH_DISTANCE);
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

// ---- The boxes of single objects

static inline void store_axes(float axes[3][SPAN_SIZE], size_t index, float4 vector) {
    float numbers[4];
    float4_store(numbers, vector);
    axes[0][index] = numbers[0];
    axes[1][index] = numbers[1];
    axes[2][index] = numbers[2];
}

void tkr__box_around_each(const tkr_box *local, const struct matrix *matrices, size_t count,
                          struct span_boxes *boxes) {
    const vec3s middle = tkr__box_center(local);
    const vec3s half = tkr__box_half_size(local);
    const float4 center[] = {float4_all(middle.x), float4_all(middle.y), float4_all(middle.z)};
    const float4 reach[] = {float4_all(half.x), float4_all(half.y), float4_all(half.z)};
    for (size_t i = 0; i < count; i++) {
        const struct matrix *matrix = &matrices[i];
        const float4 axes[] = {float4_load(matrix->columns[0]), float4_load(matrix->columns[1]),
                               float4_load(matrix->columns[2])};
        const float4 sizes[] = {float4_abs(axes[0]), float4_abs(axes[1]), float4_abs(axes[2])};
        store_axes(boxes->centers, i,
                   float4_add(float4_dot(axes, center), float4_load(matrix->columns[3])));
        store_axes(boxes->half_sizes, i, float4_dot(sizes, reach));
    }
    // outside_plane reads four boxes at a time.
    for (size_t i = count; i % 4 != 0; i++) {
        store_axes(boxes->centers, i, float4_all(0));
        store_axes(boxes->half_sizes, i, float4_all(0));
    }
}

uint64_t tkr__boxes_near(const struct span_boxes *boxes, size_t count, const tkr_box *region) {
    const float4 minus_one = float4_all(-1);
    const float4 slack = float4_all(1 + 1e-4F); // for the rounding of the boxes
    tkr_box loose = *region;
    tkr__box_loosen(&loose);
    uint64_t apart = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float4 high = float4_all(loose.max.raw[axis]);
        const float4 negated_low = float4_all(-loose.min.raw[axis]);
        for (size_t i = 0; i < count; i += 4) {
            const float4 center = float4_load(&boxes->centers[axis][i]);
            const float4 nearer_side = float4_min(float4_add(center, negated_low),
                                                  float4_add(float4_mul(center, minus_one), high));
            const float4 reach = float4_mul(float4_load(&boxes->half_sizes[axis][i]), slack);
            apart |= (uint64_t)float4_negatives(float4_add(nearer_side, reach)) << i;
        }
    }
    return ~apart & tkr__first_bits(count);
}
