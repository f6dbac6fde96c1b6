// Keeps points a least distance apart, with a hashed grid.
#ifndef TUKOR_CONTENT_SCATTER_SPACING_H
#define TUKOR_CONTENT_SCATTER_SPACING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct spacing {
    double distance;
    size_t bucket_count;
    uint32_t *buckets; // the latest point of each, counted from 1
    struct spaced_point *points;
    uint32_t count;
};

// A distance of 0 costs nothing. False if memory ran out; free it either way.
bool tkr__spacing_init(struct spacing *spacing, double distance, size_t most_points);
void tkr__spacing_free(struct spacing *spacing);

// Takes the point in, unless it is too near to another.
bool tkr__spacing_admit(struct spacing *spacing, const double point[3]);

#endif
