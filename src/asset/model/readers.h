// One reader for each format. Each fills a model that tkr__model_begin has started, from a file
// that it may overwrite, and reports its own failure. Ours touch no other file.
#ifndef TUKOR_ASSET_MODEL_READERS_H
#define TUKOR_ASSET_MODEL_READERS_H

#include "asset/model.h"
#include "asset/model/names.h"
#include "base/io/json.h"

// What an OBJ file leaves for its material libraries. A zeroed one is ready.
struct obj_links {
    ARRAY(char *) libraries;
    struct name_table materials; // those that faces use
    struct name_table images;
};

bool tkr__obj_read(struct model_data *model, struct file *file, struct obj_links *links);

// Fills in the materials of `links`, and adds their pictures by name.
bool tkr__mtl_read(struct model_data *model, struct file *file, struct obj_links *links);

void tkr__obj_links_free(struct obj_links *links);

// Reads an OBJ file and the libraries that it names, and finds their pictures.
bool tkr__obj_load(struct model_data *model, struct file *file);

bool tkr__json_model_read(struct model_data *model, struct file *file);

typedef bool (*companion_reader)(struct model_data *model, const char *reference,
                                 struct file *file);

// Reads glTF or GLB. If `read_companion` is NULL, it touches no other file.
bool tkr__gltf_read(struct model_data *model, struct file *file, companion_reader read_companion);

// Also reads the buffers that are in other files, and finds the pictures.
bool tkr__gltf_load(struct model_data *model, struct file *file);

// ---- Only in builds with TUKOR_HAS_ASSIMP

// For version 1 of glTF, which has little in common with version 2. `json` is the file's text.
bool tkr__assimp_load_gltf1(struct model_data *model, struct file *file, const struct json *json);

// `extension` is in lower case, with no dot.
bool tkr__assimp_load(struct model_data *model, struct file *file, const char *extension);

#endif
