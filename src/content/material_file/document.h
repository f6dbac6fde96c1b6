// What a material file says, checked and in plain memory. Reading it needs no GL and no disk.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_DOCUMENT_H
#define TUKOR_CONTENT_MATERIAL_FILE_DOCUMENT_H

#include "base/io/json_reader.h"
#include "glsl/shaders.h"

#include <tukor/pipeline.h>
#include <tukor/program.h>
#include <tukor/texture.h>

// One value: numbers, or the files of a texture.
struct document_entry {
    const char *name;
    int line;
    bool is_unused; // no uniform took it when it was saved
    ARRAY(double) numbers;
    unsigned rows;  // of each column, if the numbers came in columns; else 0
    int path_count; // 0 for numbers, 1 for an image and 6 for a cube map
    const char *paths[6];
    tkr_texture_options options;
    const struct json_value *texture; // instead of those, if the record `leaves_textures`
};

// What any provider can hold.
struct provider_record {
    bool leaves_textures; // set before reading, by a caller that reads textures in its own way
    ARRAY(const char *) struct_names; // beyond its own
    bool allows_unknown;
    ARRAY(struct document_entry) entries; // in the order in which to set them
};

// Its strings point into the file that it was read from, and its paths are as written there.
struct document {
    const char *paths[STAGE_COUNT]; // a stage that is there has a path, a text or both
    char *texts[STAGE_COUNT];       // owned
    ARRAY(const char *) defines;
    ARRAY(tkr_alias) aliases;
    int program_line;
    struct provider_record program, material;
    tkr_pipeline pipeline;
    float bounds_padding; // negative if the file gives none
};

// Takes text from tkr__file_read_text. False after one message; free the document either way.
bool tkr__document_read(struct document *document, struct file *file);
void tkr__document_free(struct document *document);

// ---- The parts that a scene file has too. Each fills in something that starts as zero.

void tkr__entry_read(struct json_reader *reader, const struct json_value *value,
                     struct document_entry *entry);

// Reads "struct_names", "allow_unknown", "values" and "unused_values".
void tkr__record_read(struct json_reader *reader, const struct json_value *object,
                      struct provider_record *record);
void tkr__record_free(struct provider_record *record);

void tkr__document_read_program(struct json_reader *reader, const struct json_value *program,
                                struct document *document);

// Reads "pipeline".
void tkr__pipeline_read(struct json_reader *reader, const struct json_value *material,
                        tkr_pipeline *pipeline);

#endif
