// The files of a model. It was written on some other computer, so the paths in it are only hints.
#ifndef TUKOR_ASSET_MODEL_FILES_H
#define TUKOR_ASSET_MODEL_FILES_H

#include "asset/model.h"
#include "base/io/file.h"

// Looks near the file `owner`, forgiving backslashes, letter case, percent escapes and folders
// that were left behind. Sets `*found` to a new string or NULL. False only if memory ran out.
bool tkr__model_search(struct model_data *model, const char *owner, const char *reference,
                       char **found);

// Finds, reads and records a file that the model cannot do without.
bool tkr__model_read_companion(struct model_data *model, const char *reference, struct file *file);

// Sets the path of each picture from `first` on that is not embedded, or warns that it is missing.
bool tkr__model_find_images(struct model_data *model, size_t first, const char *owner);

// Records a file for tkr__model_data_is_current, before it is decoded. False if memory ran out.
bool tkr__model_note_input(struct model_data *model, const struct file *file);

// Compares as the file systems of Windows and macOS do, near enough: whatever the case, and
// whether an accent is part of its letter or follows it.
bool tkr__names_match(const char *first, const char *second);

#endif
