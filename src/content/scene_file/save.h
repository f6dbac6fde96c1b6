// What the files of this folder share for saving.
//
// Saving runs twice. The first run throws its text away, and finds out which assets there are, how
// often each is used, and which objects others refer to. The second run writes the file.
#ifndef TUKOR_CONTENT_SCENE_FILE_SAVE_H
#define TUKOR_CONTENT_SCENE_FILE_SAVE_H

#include "content/material_file/save.h"
#include "content/model/origin.h"
#include "content/scene_file/library.h"
#include "content/scene_file/numbers.h"

struct saved_asset {
    struct resource *resource; // for a model, its origin
    enum asset_kind kind;
    const char *name; // in its table; NULL if it is written where it is used
    size_t uses;
};

// What an object was like when it was made. The file holds only the differences from this.
struct baseline {
    const char *name;
    bool has_unique_name; // among the parts of its original
    bool is_gone;         // the prefab itself removes this part of one of its copies
    uint32_t parent;      // the number of another part, or MODEL_NONE
    tkr_transform transform;
    provider_list children; // borrowed
    uint32_t row;           // of an untouched copy of a prefab's part; NO_ROW has only defaults
};

// A model or a prefab that the scene has copies of.
struct original {
    struct resource *resource; // the `original` of those
    bool is_usable;            // a file can refer to it
    ARRAY(struct baseline) parts;
    const struct spawned *copy;     // the untouched copy of a prefab
    struct name_table part_numbers; // from the objects of that copy
};

// What is known of an object of the scene.
struct saved_object {
    uint32_t root;             // the row of its entry: its own, or its copy's root
    uint32_t part;             // its number in that copy; 0 for an object with its own entry
    uint32_t id;               // of that entry
    bool is_referred_to;       // so it needs its "id", unless its name is unique
    struct original *original; // if it belongs to a copy that is saved as one
};

// A member of the provider that is being written, and of its baseline.
struct saved_member {
    const char *name; // not terminated
    size_t length;
    uint64_t hashes[2]; // of its values now, and in the baseline
    size_t counts[2];   // how many those are
};

struct scene_save {
    struct material_writer out; // first, so that a cast leads from one to the other
    bool is_first_run;
    bool failed;                // after a message
    const char *real_path;      // of the file; NULL if it does not exist yet
    char subject[256];          // what is being written, for messages
    struct name_table reported; // by tkr__report_unsaved_once

    ARRAY(struct saved_asset) assets;
    struct name_table asset_places;            // from a resource to its place in `assets`
    struct name_table names[ASSET_KIND_COUNT]; // those taken, each with its last added number
    ARRAY(struct model_piece) pieces;          // what all models made, apart from objects
    struct name_table piece_places;            // from a resource to its place in `pieces`
    ARRAY(struct original *) originals;
    struct name_table original_places; // likewise
    tkr_scene scratch;                 // holds the untouched copies of prefabs

    struct saved_object *objects; // by row
    size_t row_count;             // of `objects`

    // Of the scene that is being written:
    struct scene *scene;
    id_list entries;               // the objects with entries of their own, oldest first
    struct name_table name_uses;   // how many of those have each name
    struct name_table attachments; // the lights and cameras that its copies bring

    ARRAY(struct saved_member) members; // room for sorting
};

struct model_piece {
    struct model_origin *model;
    size_t mesh;    // the first that has it
    symbol texture; // the member that holds it; NULL if it is no texture
};

static inline struct json_writer *tkr__save_writer(struct scene_save *save) {
    return &save->out.writer;
}

static inline struct optional_entry tkr__entry_open(struct scene_save *save, const char *key,
                                                    char bracket) {
    return tkr__json_open_optional(tkr__save_writer(save), key, bracket);
}

static inline void tkr__entry_close(struct scene_save *save, const struct optional_entry *entry,
                                    char bracket) {
    tkr__json_close_optional(tkr__save_writer(save), entry, bracket);
}

// Fails the save unless `is_fine`; whoever found the fault has reported it.
static inline bool tkr__save_check(struct scene_save *save, bool is_fine) {
    save->failed |= !is_fine;
    return is_fine;
}

// ---- save.c

void tkr__set_subject(struct scene_save *save, const char *kind, const char *name);

// Warns that the file cannot hold something of the subject. `what` and `remedy` are phrases.
void tkr__report_unsaved(const struct scene_save *save, const char *what, const char *name,
                         const char *remedy);

// The same, for what thousands of objects may have: it names only the first of them.
void tkr__report_unsaved_once(struct scene_save *save, const char *what, const char *name,
                              const char *remedy);

// ---- assets.c

// Enters the assets that have names in the scene's own file, so that they keep them.
void tkr__list_named_assets(struct scene_save *save, const struct library *library);

// Writes the asset's name, or its definition if it has none.
void tkr__write_asset(struct scene_save *save, const char *key, enum asset_kind kind,
                      struct resource *resource);

// Ends the first run: visits every definition, and names the assets that need a name.
void tkr__finish_listing_assets(struct scene_save *save);
void tkr__write_tables(struct scene_save *save);

// Each of these writes a definition.
void tkr__define_program(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_texture(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_material(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_geometry(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_model(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_mesh(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_provider(struct scene_save *save, const char *key, struct resource *resource);
void tkr__define_scene(struct scene_save *save, const char *key, struct resource *resource);

// ---- The sections

void tkr__list_model_pieces(struct scene_save *save);

// NULL unless a model made the resource.
const struct model_piece *tkr__find_model_piece(const struct scene_save *save,
                                                const struct resource *resource);

// With a `baseline`, these two write only what differs from it.
void tkr__write_material_keys(struct scene_save *save, struct material *material,
                              const struct origin_mesh *baseline);
void tkr__write_mesh_keys(struct scene_save *save, struct mesh *mesh,
                          const struct origin_mesh *baseline);

// For `material_writer.write_texture`.
void tkr__write_texture_use(struct material_writer *out, const char *key, const struct path *path,
                            struct texture *texture);

// The first child of a kind, or NULL. The others of that kind go under "add", so they stay later.
struct provider *tkr__first_child(const struct provider *parent, tkr_provider_kind kind);

// Writes "add", with the children for which `is_written` is false. It is left out if that gives an
// empty list, unless `is_forced`.
typedef bool (*child_test)(const struct provider *parent, struct provider *child);
void tkr__write_added(struct scene_save *save, struct provider *parent, child_test is_written,
                      bool is_forced);

// Writes the other PROVIDER_KEYS, where they differ from the baseline's. That may be NULL.
void tkr__write_provider_keys(struct scene_save *save, const struct provider_ref *ref,
                              const struct provider_ref *baseline);

// Writes all of the PROVIDER_KEYS for a provider whose children have no keys of their own.
void tkr__write_plain_provider(struct scene_save *save, struct provider *provider);

void tkr__write_lights(struct scene_save *save);
void tkr__write_cameras(struct scene_save *save);
bool tkr__lights_match(tkr_id a, tkr_id b); // but for their parents
bool tkr__cameras_match(tkr_id a, tkr_id b);

void tkr__write_objects(struct scene_save *save);
void tkr__write_animation(struct scene_save *save, uint32_t row, const struct baseline *baseline);
void tkr__write_collider(struct scene_save *save, uint32_t row, const struct baseline *baseline);
void tkr__write_components(struct scene_save *save, uint32_t row, const struct baseline *baseline);

// Whether it is the root of a model whose objects follow a pose.
bool tkr__is_animating(uint32_t row);

// The object's transform, but with the baseline's values for whatever a clip is moving.
tkr_transform tkr__unanimated_transform(uint32_t row, const tkr_transform *baseline);

// ---- originals.c

// Fills `entries`, and `objects` for the rows of the scene.
void tkr__plan_scene(struct scene_save *save);
void tkr__free_originals(struct scene_save *save);

// NULL unless it is a live object of the scene that is being written.
struct saved_object *tkr__saved_object(const struct scene_save *save, tkr_id object);

// What a reference in an untouched copy means in the copy that `row` belongs to.
tkr_id tkr__counterpart(const struct scene_save *save, uint32_t row, tkr_id untouched);

// ---- references.c

// Writes null for an object that is gone, and after a warning for one in another scene.
void tkr__write_reference(struct scene_save *save, const char *key, tkr_id object);
void tkr__write_id(struct scene_save *save, uint32_t row);
void tkr__write_part_key(struct scene_save *save, const struct original *original, uint32_t part);

#endif
