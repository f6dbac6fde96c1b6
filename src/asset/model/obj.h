// An OBJ file as it is written: obj_parse.c reads it, and obj_build.c makes meshes of it. Faces
// wait for the end of the file, since some come before their vertices.
#ifndef TUKOR_ASSET_MODEL_OBJ_H
#define TUKOR_ASSET_MODEL_OBJ_H

#include "asset/model.h"

// Positions, normals and texture coordinates are the first three mesh attributes.
enum {
    OBJ_LIST_COUNT = MESH_TEX_COORD + 1
};

// Places in the three lists, from 1; 0 for none.
struct obj_corner {
    uint32_t places[OBJ_LIST_COUNT];
};

struct obj_face {
    uint32_t corner_count;
    uint32_t mesh;
    uint32_t smoothing;
    int line;
};

typedef ARRAY(float) float_array;

struct obj_content {
    float_array lists[OBJ_LIST_COUNT];
    float_array colors; // RGBA by position, up to the last that has one; NaN where not given
    ARRAY(struct obj_corner) corners;
    ARRAY(struct obj_face) faces;
};

// "vertex", "normal" or "texture coordinate".
const char *tkr__obj_list_name(enum mesh_attribute list);

static inline size_t tkr__obj_list_length(const struct obj_content *content,
                                          enum mesh_attribute list) {
    return list == MESH_TEX_COORD ? content->lists[list].count / 2 : content->lists[list].count / 3;
}

// Fills the meshes, which are in the model already.
bool tkr__obj_build(struct model_data *model, struct obj_content *content);

#endif
