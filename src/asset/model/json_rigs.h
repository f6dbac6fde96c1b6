// The bones and animations of the course's JSON models. A model is of use without them, so damage
// in them gives a warning, and only the damaged part is left out.
#ifndef TUKOR_ASSET_MODEL_JSON_RIGS_H
#define TUKOR_ASSET_MODEL_JSON_RIGS_H

#include "asset/model.h"
#include "base/io/json.h"

// Call it once the meshes and the nodes are there. False if memory ran out or a limit was passed.
bool tkr__json_read_rigs(struct model_data *model, const struct json *json);

// Reads 16 numbers, row by row, that end in 0, 0, 0, 1. False, with no message, for anything else.
bool tkr__json_read_matrix(const struct json_value *array, struct matrix *matrix);

// Its "name", or "".
const char *tkr__json_name_of(const struct json_value *object);

#endif
