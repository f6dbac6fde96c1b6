// A scene file in memory, with the assets that were made from it.
//
// An asset is something that objects share, such as a material. A file defines it where it is
// used, or under a name in the table for its kind.
#ifndef TUKOR_CONTENT_SCENE_FILE_LIBRARY_H
#define TUKOR_CONTENT_SCENE_FILE_LIBRARY_H

#include "asset/model.h"
#include "asset/model/names.h"
#include "base/io/json.h"
#include "content/spawned_copy.h"
#include "world/scene.h"

#define SCENE_FORMAT_NAME "tukor-scene"

enum {
    SCENE_FORMAT_VERSION = 1,
};

// In the order of a file's tables.
enum asset_kind {
    ASSET_PROGRAM,
    ASSET_TEXTURE,
    ASSET_MATERIAL,
    ASSET_GEOMETRY,
    ASSET_MODEL,
    ASSET_MESH,
    ASSET_PROVIDER,
    ASSET_SCENE,
    ASSET_KIND_COUNT,
};

// By kind, and then NULL: "material", and its table "materials".
extern const char *const tkr__asset_words[];
extern const char *const tkr__table_words[];

// The parsed text. It is apart from the library, so that objects can hold on to it alone.
struct scene_text {
    struct resource resource;
    struct file file;
    struct json json;
};

struct loaded_asset {
    struct resource *resource; // holds a reference; NULL while it is being made
    enum asset_kind kind;
    const char *name; // in its table, or NULL
    bool is_owned;    // its handle is destroyed with the library
};

struct library {
    struct resource resource; // has no handle
    struct scene_text *text;  // holds a reference
    symbol path;              // where the file was found
    symbol real_path;         // the same for every way of spelling that
    uint64_t file_version;    // as the system gave it when the file was read

    ARRAY(struct loaded_asset) assets;
    struct name_table
        definitions[ASSET_KIND_COUNT]; // from a name or a path to its place in the JSON
    struct name_table made;            // from such a place to one in `assets`
    struct name_table shapes;          // from a shape_call to a place in `assets`
    ARRAY(struct library *) prefabs;   // that it refers to; each holds a reference
    struct name_table prefab_paths;    // from a path as written to a place in those

    bool is_building;     // so meeting it again is a cycle
    bool is_complete;     // it was built once, so every asset has been made
    uint64_t fingerprint; // of its assets at that time
};

// What content/ keeps of a scene.
struct scene_origin {
    struct resource resource;
    struct library *library;         // that it was loaded from; a reference, or NULL
    ARRAY(struct library *) prefabs; // kept for the next spawn; each holds a reference
    id_list cameras;                 // some may be stale
    struct resource *unknown;        // see unknown.h; a reference, or NULL
};

// An object's "mesh" is its children up to the first that is no mesh. The rest are under "add", so
// they all keep their order.
size_t tkr__count_leading_meshes(const provider_list *children);

// Made when first wanted. NULL if memory ran out.
struct scene_origin *tkr__scene_origin(struct scene *scene);

// False if memory ran out.
bool tkr__scene_list_camera(struct scene *scene, tkr_id camera);

// Reads a file and checks its version. Gives the caller a reference, or NULL after a message.
struct library *tkr__library_open(const char *path);

// The same, but through the scene's list of prefabs. The reference is the list's.
struct library *tkr__prefab_open(struct scene_origin *scene, const char *path);

// Takes those that failed to build off that list.
void tkr__prefabs_drop_incomplete(struct scene_origin *scene);

// Changes when the program changes an asset of the library, or of a prefab in it.
uint64_t tkr__library_fingerprint(const struct library *library);

// Whether the library is that file, or has it as a prefab at any depth.
bool tkr__library_uses_file(const struct library *library, const char *real_path);

#endif
