// How a model was loaded, and what it was like then. A scene file holds the differences from this.
// It lasts for as long as the model or any spawned copy does.
#ifndef TUKOR_CONTENT_MODEL_ORIGIN_H
#define TUKOR_CONTENT_MODEL_ORIGIN_H

#include "content/model/model.h"
#include "world/material.h"
#include "world/mesh.h"

// Each pointer holds a reference.
struct origin_mesh {
    struct mesh *mesh;
    struct geometry *geometry;
    struct material *material;
    bool is_given; // the material is the caller's, and not the file's

    // The rest describes a material of the file, and is set only for the first mesh that has it.
    struct values *values; // a copy
    uint64_t fingerprint;  // of that, which shares its textures with the material
    tkr_pipeline pipeline;
    tkr_id program;
};

struct origin_node {
    symbol name;
    uint32_t parent; // or MODEL_NONE
    tkr_transform transform;
    provider_list meshes; // not references
};

// One call that gave the model more clips.
struct added_clips {
    symbol path; // NULL for a clip that was made in code
    symbol name; // NULL for all clips of the file
};

struct model_origin {
    struct resource resource; // has no handle
    symbol path;
    struct resource *program; // of tkr_model_options; a reference, or NULL
    bool srgb;                // likewise
    ARRAY(struct origin_mesh) meshes;
    ARRAY(struct origin_node) nodes;
    ARRAY(struct added_clips) clips;
    struct model_origin *prev, *next;
};

// All of them, as a utlist.h list.
extern struct model_origin *tkr__model_origins;

// Gives a model that has just been filled its `origin`. False if memory ran out.
bool tkr__model_remember(struct model *model, const char *path, const tkr_model_options *options);

// Either text may be NULL, as in `struct added_clips`. False if memory ran out.
bool tkr__model_remember_clips(struct model *model, const char *path, const char *name);

#endif
