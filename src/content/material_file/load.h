// The steps of loading a material file that loading a scene file shares. `file` is where it lies.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_LOAD_H
#define TUKOR_CONTENT_MATERIAL_FILE_LOAD_H

#include "content/material_file/document.h"
#include "uniform/provider.h"

// Later messages will name this line of the file, as if a call had been made there. False if
// memory ran out.
bool tkr__report_at_line(const char *file, int line);

tkr_program tkr__document_load_program(const char *file, const struct document *document);
tkr_texture tkr__entry_load_texture(const char *file, const struct document_entry *entry);

// `*texture` is NULL for an entry of numbers.
struct input tkr__entry_input(const struct document_entry *entry, struct resource *const *texture);

// A value that no uniform takes is kept all the same, or the next save would lose it.
bool tkr__entry_store(struct values *values, const struct document_entry *entry,
                      const struct input *input);

// The file that a material was loaded from. NULL if there is none, or it has been changed since.
const char *tkr__material_unchanged_path(const struct provider *material);

#endif
