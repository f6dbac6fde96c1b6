// The triangles of an object and its transform children, to draw random points from.
#ifndef TUKOR_CONTENT_SCATTER_SURFACE_H
#define TUKOR_CONTENT_SCATTER_SURFACE_H

#include "base/array.h"

#include <stdint.h>

struct spot {
    double point[3];
    double normal[3]; // of length 1
};

struct surface {
    ARRAY(struct patch) patches;
    ARRAY(struct facet) facets;
    ARRAY(size_t) slice_starts; // the facets at equal steps of area, from the first to the last
    double lowest_normal;       // the y below which a triangle is too steep
    double area;                // of all triangles, steep ones too
    bool has_failed;
};

// Set `lowest_normal` and zero the rest. False if memory ran out.
bool tkr__surface_measure(struct surface *surface, uint32_t root);
void tkr__surface_free(struct surface *surface);

// There is at least one facet.
struct spot tkr__surface_sample(const struct surface *surface, uint64_t *random);

#endif
