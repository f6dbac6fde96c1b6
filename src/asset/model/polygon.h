// Cutting faces into triangles. They may be concave, have corners in the middle of an edge, and
// have holes that are joined to the outline by a slit.
#ifndef TUKOR_ASSET_MODEL_POLYGON_H
#define TUKOR_ASSET_MODEL_POLYGON_H

#include "asset/model.h"

// Fill `vertices`, and reuse the whole from face to face. A zeroed one is ready.
struct polygon {
    index_array vertices;
    index_array triangles; // the result: places in `vertices`, three a triangle, wound as they are
    ARRAY(struct outline_corner) corners;
    ARRAY(struct sorted_corner) sorted;
    index_array queue;
};

// Fewer than three corners give no triangles. `model` is named if a limit is passed.
bool tkr__polygon_triangulate(struct polygon *polygon, const float *positions,
                              const struct model_data *model);

// Triangulates a face of `mesh` and appends it.
bool tkr__polygon_add_to_mesh(struct polygon *polygon, struct model_mesh *mesh,
                              const struct model_data *model);

void tkr__polygon_free(struct polygon *polygon);

#endif
