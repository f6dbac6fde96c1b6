// The steps of saving a material file that saving a scene file shares.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_SAVE_H
#define TUKOR_CONTENT_MATERIAL_FILE_SAVE_H

#include "base/io/json_writer.h"
#include "gpu/texture/texture.h"
#include "world/material.h"

struct material_writer {
    struct json_writer writer;
    const char *path; // of the file
    const char *what; // the kind of file, for messages
    // Writes the texture of the member `path`.
    void (*write_texture)(struct material_writer *save, const char *key, const struct path *path,
                          struct texture *texture);
    struct values *values; // being written
    size_t kept_left;      // values still to be visited before the gathered ones
    struct text key;       // of the entry being written
    size_t entry_count;    // in the set being written
    bool needs_version_2;  // something was written that version 1 of material files lacks
};

void tkr__write_path(struct material_writer *save, const char *key, const char *path);

// These three write nothing for the default: the first word, `by_default`, or no strings.
void tkr__write_word(struct material_writer *save, const char *key, const char *const words[],
                     unsigned index);
void tkr__write_flag(struct material_writer *save, const char *key, bool flag, bool by_default);
void tkr__write_strings(struct material_writer *save, const char *key, const symbol *strings,
                        size_t count);

// Writes its files and options, or warns that it has no file.
void tkr__write_texture(struct material_writer *save, const char *key, const struct path *path,
                        struct texture *texture);

// Writes one entry of a set of values.
void tkr__write_value(struct material_writer *save, const struct path *path,
                      const struct input *input, bool as_bools);

// Writes "values" and "unused_values".
void tkr__write_values(struct material_writer *save, struct values *values);

// Whether a later value that is kept too hides all of this one.
bool tkr__is_superseded(const struct pending_value *pending);

// Writes a program's stages, defines and aliases.
void tkr__write_recipe(struct material_writer *save, const struct recipe *recipe);

// Writes "pipeline".
void tkr__write_pipeline(struct material_writer *save, const tkr_pipeline *pipeline);

#endif
