// Models far from their origin, such as surveys in map coordinates. A float has 7 digits, which at
// 5,000 km is half a metre. So their vertices are measured from a nearby point, and a node moves
// them back to their place.
#ifndef TUKOR_ASSET_MODEL_ORIGIN_H
#define TUKOR_ASSET_MODEL_ORIGIN_H

#include "asset/model.h"

// Three for each vertex, as the file has them.
typedef ARRAY(double) exact_positions;

// Whether a file that starts with this vertex is worth reading as doubles. Below this distance, a
// float is right to a thousandth of a unit.
static inline bool tkr__is_far_off(vec3s position) {
    return glms_vec3_max(glms_vec3_abs(position)) >= 8192;
}

// If the vertices are close together for their distance, this writes them to `positions` as seen
// from their middle, and returns that point. Otherwise it writes nothing and returns zero.
vec3s tkr__recentre(const exact_positions *exact, float *positions);

// Gives a note if the mesh is still far off, and so has lost detail.
void tkr__note_if_rounded(const struct model_data *model, const struct model_mesh *mesh);

// Moves the whole model by `offset`, without giving its root a transform.
bool tkr__model_shift(struct model_data *model, vec3s offset);

#endif
