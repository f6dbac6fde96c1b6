// The record of which files made a model, from which tkr__model_data_is_current works.
#ifndef TUKOR_ASSET_MODEL_INPUTS_H
#define TUKOR_ASSET_MODEL_INPUTS_H

#include "asset/model.h"
#include "base/io/file.h"

// Call it before the bytes are decoded or parsed. False if memory ran out.
bool tkr__model_note_input(struct model_data *model, const struct file *file);

// Like tkr__find_companion, and notes a file that is not there.
bool tkr__model_search(struct model_data *model, const char *owner, const char *reference,
                       char **found);

void tkr__model_free_inputs(struct model_data *model);

#endif
