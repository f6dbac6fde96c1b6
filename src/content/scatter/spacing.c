#include "content/scatter/spacing.h"

#include "base/hash.h"
#include "content/scatter/exact.h"

struct spaced_point {
    double point[3];
    uint32_t previous; // in its bucket, counted from 1
};

bool tkr__spacing_init(struct spacing *spacing, double distance, size_t most_points) {
    *spacing = (struct spacing){distance, most_points + 1};
    if (distance == 0)
        return true;
    spacing->buckets = tkr__allocate(spacing->bucket_count, sizeof *spacing->buckets);
    spacing->points = spacing->buckets ? tkr__allocate(most_points, sizeof *spacing->points) : NULL;
    return spacing->points != NULL;
}

void tkr__spacing_free(struct spacing *spacing) {
    tkr__free(spacing->buckets);
    tkr__free(spacing->points);
}

// Cells are twice the distance wide, so the corners of a cube around a point find all that matter.
static uint32_t *bucket_at(const struct spacing *spacing, const double point[3],
                           const double steps[3]) {
    double cell[3];
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = floor((point[axis] / spacing->distance + steps[axis]) / 2) + 0.0; // never -0
    const uint64_t hash = tkr__hash(HASH_INITIAL_STATE, cell, sizeof cell);
    return &spacing->buckets[hash % spacing->bucket_count];
}

static bool is_crowded(const struct spacing *spacing, uint32_t latest, const double point[3]) {
    for (; latest; latest = spacing->points[latest - 1].previous) {
        const double *other = spacing->points[latest - 1].point;
        double apart[] = {other[0] - point[0], other[1] - point[1], other[2] - point[2]};
        if (tkr__normalize(apart) < spacing->distance)
            return true;
    }
    return false;
}

bool tkr__spacing_admit(struct spacing *spacing, const double point[3]) {
    if (spacing->distance == 0)
        return true;
    for (int corner = 0; corner < 8; corner++) {
        const double steps[] = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        if (is_crowded(spacing, *bucket_at(spacing, point, steps), point))
            return false;
    }
    uint32_t *bucket = bucket_at(spacing, point, (const double[3]){0});
    spacing->points[spacing->count] =
        (struct spaced_point){{point[0], point[1], point[2]}, *bucket};
    *bucket = ++spacing->count;
    return true;
}
