// What the files of this folder share for loading. Most of them hold one section of the format,
// with its loading above its saving.
//
// A step that fails sets `reader.failed`, and the steps after it then do nothing.
#ifndef TUKOR_CONTENT_SCENE_FILE_LOAD_H
#define TUKOR_CONTENT_SCENE_FILE_LOAD_H

#include "content/scene_file/library.h"
#include "content/scene_file/numbers.h"

// What every provider's entry may have, for the end of a list of keys.
#define PROVIDER_KEYS "values", "unused_values", "unset", "struct_names", "allow_unknown", "add"

struct changed_model {
    const struct json_value *definition;
    struct resource *model;
};

// One run through a file.
struct scene_load {
    struct json_reader reader;
    struct library *library;
    struct scene_origin *cache; // of the scene that the user's call is about; it keeps the prefabs
    tkr_site site;              // of that call
    int depth;                  // of prefabs and assets that are being made
    ARRAY(struct changed_model) changed_models; // whose changes wait until all assets exist
};

// An object, and the part of the file that describes it.
struct object_entry {
    const struct json_value *json;
    tkr_object object;
    tkr_object enclosing; // the object whose "children" it is among, or a prefab's root, or empty
    bool is_part;         // the entry changes a part of a copy
};

// One scene of the file, or one copy of a prefab.
struct scene_build {
    struct scene_load *load;
    tkr_scene scene;
    tkr_object root;        // of the copy; empty for a whole scene
    struct spawned spawned; // everything so far
    ARRAY(struct object_entry) entries;
    struct name_table by_name, by_id; // to places in `entries`
    struct name_table parts;          // from a copy's root and a name to the part's number
};

// Makes messages name the value's line, and returns that site.
tkr_site tkr__at_line(struct scene_load *load, const struct json_value *value);

// Fails the load unless `is_fine`; whoever found the fault has reported it. False after any fault.
static inline bool tkr__load_check(struct scene_load *load, bool is_fine) {
    load->reader.failed |= !is_fine;
    return !load->reader.failed;
}

// The value of `key` if it is an array, or an empty one.
static inline const struct json_value *
tkr__get_list(struct scene_load *load, const struct json_value *object, const char *key) {
    return tkr__json_get_or(&load->reader, object, key, &tkr__json_empty_array);
}

// Requires an object that has none but these keys. False after any fault.
bool tkr__check_entry(struct scene_load *load, const struct json_value *value, const char *what,
                      const char *const keys[]);

// ---- load.c

// Adds a copy to the scene. Gives its root, or FAILED_ID after a message.
tkr_object tkr__build_prefab(struct library *library, tkr_scene scene,
                             const struct scene_load *outer);

// Spawns the prefab that `path` names.
tkr_object tkr__load_prefab(struct scene_build *build, const struct json_value *path);

// ---- assets.c

void tkr__load_tables(struct scene_load *load);

// The asset that a name, a path or a definition stands for. The library keeps it alive. NULL after
// a message.
struct resource *tkr__load_asset(struct scene_load *load, enum asset_kind kind,
                                 const struct json_value *value);

// Each of these makes an asset from its definition, and gives a new handle or one that is shared.
// After a fault, the handle is still given if it exists, so that it can be destroyed.
tkr_id tkr__make_program(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_texture(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_material(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_geometry(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_model(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_mesh(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_provider(struct scene_load *load, const struct json_value *definition);
tkr_id tkr__make_scene(struct scene_load *load, const struct json_value *definition);

// The file's one program or material for entries that name none.
struct resource *tkr__default_asset(struct scene_load *load, enum asset_kind kind);

// ---- The sections

struct shape_call;
struct material;
struct mesh;

extern const char *const tkr__shape_words[]; // from SHAPE_QUAD on

// False if the definition is no shape's, or after a fault.
bool tkr__read_shape(struct scene_load *load, const struct json_value *definition,
                     struct shape_call *shape);

// The mesh, material, geometry or texture that {"model": NAME, "mesh": NUMBER} stands for.
struct resource *tkr__load_from_model(struct scene_load *load, enum asset_kind kind,
                                      const struct json_value *definition);
void tkr__load_model_changes(struct scene_load *load);

// These two change only what the entry has a key for.
void tkr__load_material_keys(struct scene_load *load, const struct json_value *entry,
                             struct material *material);
void tkr__load_mesh_keys(struct scene_load *load, const struct json_value *entry,
                         struct mesh *mesh);

// Appends the providers of the entry's "add" to a list.
void tkr__load_added(struct scene_load *load, const struct json_value *entry, provider_list *list);

// Reads the PROVIDER_KEYS. For an object, the caller reads "add".
void tkr__load_provider_keys(struct scene_load *load, const struct json_value *entry, tkr_id id);

// They are made before the objects, so that they come before those of prefabs.
void tkr__load_lights(struct scene_build *build, const struct json_value *list);
void tkr__load_cameras(struct scene_build *build, const struct json_value *list);

void tkr__load_objects(struct scene_build *build, const struct json_value *list);
void tkr__load_animation(struct scene_load *load, const struct object_entry *entry);
void tkr__load_collider(struct scene_load *load, const struct object_entry *entry);
void tkr__load_components(struct scene_build *build, const struct object_entry *entry);

// ---- references.c

// Lets references find the latest entry, by its object's name and by its "id".
void tkr__index_entry(struct scene_build *build);

// The part that a name or a number means. Empty after a message.
tkr_object tkr__find_part(struct scene_build *build, tkr_object root,
                          const struct json_value *which);

// Reads {"object": NAME} or null. Empty after a message.
tkr_object tkr__read_reference(struct scene_build *build, const struct json_value *value,
                               const char *what);

// The same, for data of unknown meaning: empty, in silence, for anything but a good reference.
tkr_object tkr__guess_reference(struct scene_build *build, const struct json_value *value);

// The entry's "parent", or else `fallback`. In a prefab, null means the copy's root.
tkr_object tkr__get_parent(struct scene_build *build, const struct json_value *entry,
                           tkr_object fallback);

#endif
