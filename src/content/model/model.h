// A loaded model: its meshes, materials and textures, and what the files that make them share.
#ifndef TUKOR_CONTENT_MODEL_MODEL_H
#define TUKOR_CONTENT_MODEL_MODEL_H

#include "asset/model.h"
#include "asset/model/names.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/resource.h"

#include <tukor/model.h>
#include <tukor/texture.h>

// Handles that a model makes on its user's behalf. The user may destroy any of them early, so each
// comes with a reference of its own.
typedef ARRAY(struct resource *) owned_list;

// Takes over a new handle. NULL if that is a failed constructor's, or if memory ran out.
struct resource *tkr__own(owned_list *owned, tkr_id id);

// Destroys the handles that are still live, and empties the list.
void tkr__disown_all(owned_list *owned);

// A decoded model file, shared by the models that were loaded from it.
struct model_source {
    struct resource resource; // has no handle
    struct model_data data;   // without its vertices, which are in the geometries
    owned_list geometries;    // by mesh
    struct skeleton
        *skeleton; // NULL unless it has a skin or morph targets, or needed one for clips
    char *key;     // NULL once a newer version of the file has taken its place
    UT_hash_handle hh;
};

// Gives the caller a reference. NULL after a message.
struct model_source *tkr__model_source_load(const char *path, enum model_use use);

// One that no file stands behind, with only a root. `name` is for messages. NULL if memory ran out.
struct model_source *tkr__model_source_new(const char *name);

// Makes it when it is first wanted. NULL if memory ran out.
struct skeleton *tkr__source_skeleton(struct model_source *source);

struct model {
    struct resource resource;
    struct model_source *source; // NULL if the load failed; its one mesh is then the placeholder
    owned_list meshes;           // in the file's order
    owned_list others;           // materials and textures
    struct rig *rig;             // holds a reference; NULL unless it can be animated
    struct model_origin *origin; // a reference, or NULL if it came from no file; see origin.h
};

// An empty one, with no handle yet. NULL if memory ran out.
struct model *tkr__model_new(void);

// Gives the model its next mesh. Either part may be NULL, after a message.
bool tkr__model_own_mesh(struct model *model, struct resource *material, struct resource *geometry);

// These two are false if memory ran out.
bool tkr__model_start_rig(struct model *model);     // unless it has one
bool tkr__model_add_own_clips(struct model *model); // and a rig, if its file needs one

// Copies one clip of another file into the only clip of `keys`, with the skeleton's numbers for the
// nodes, and in its axes and units. False after a message.
bool tkr__borrow_clip(const struct skeleton *skeleton, struct model_data *other, size_t index,
                      struct model_data *keys);

// NULL, with a message, for a bad handle.
static inline struct model *tkr__model_resolve(tkr_model handle) {
    return (struct model *)tkr__resolve(handle.id, KIND_MODEL);
}

// ---- Turning a file's materials into Tukor's, during one load

// All that it makes goes into the model's `others`, and the table gives places in that list.
struct material_maker {
    struct model *model;
    const tkr_model_options *options;
    struct name_table made;
};

// Each of these makes a thing once, however often it is asked for. NULL after a message.
struct resource *tkr__model_material(struct material_maker *maker, uint32_t number);

// A map with no image gives a flat normal map. `use` says what its colours and its alpha mean.
struct resource *tkr__model_texture(struct material_maker *maker, enum material_map kind,
                                    const struct model_map *map, tkr_texture_options use);

// The magenta material of a failed load.
struct resource *tkr__model_placeholder_material(struct model *model);

#endif
