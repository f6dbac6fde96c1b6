// Reading a scene file once, keeping it for its scene, and freeing what was made from it.
#include "content/scene_file/library.h"

#include "base/io/json_reader.h"
#include "base/platform/platform.h"
#include "content/material_file/fingerprint.h"
#include "content/model/origin.h"
#include "provider/provider.h"
#include "world/camera.h"

#include <tukor/scene_file.h>

#include <errno.h>

const char *const tkr__asset_words[] = {"program", "texture",  "material", "geometry", "model",
                                        "mesh",    "provider", "scene",    NULL};
const char *const tkr__table_words[] = {"programs",   "textures", "materials",
                                        "geometries", "models",   "meshes",
                                        "providers",  "scenes",   NULL};

// ---- Libraries

static void free_text(struct resource *resource) {
    struct scene_text *text = (struct scene_text *)resource;
    tkr__json_free(&text->json);
    tkr__file_free(&text->file);
    tkr__free(text);
}

static void free_library(struct resource *resource) {
    struct library *library = (struct library *)resource;
    ARRAY_EACH (const struct loaded_asset, asset, &library->assets) {
        if (asset->is_owned && tkr__peek(asset->resource->id))
            tkr__destroy(asset->resource->id);
        tkr__release(asset->resource);
    }
    ARRAY_EACH (struct library *, prefab, &library->prefabs)
        tkr__release(&(*prefab)->resource);
    for (size_t kind = 0; kind < ASSET_KIND_COUNT; kind++)
        tkr__names_free(&library->definitions[kind]);
    tkr__names_free(&library->made);
    tkr__names_free(&library->shapes);
    tkr__names_free(&library->prefab_paths);
    ARRAY_FREE(&library->assets);
    ARRAY_FREE(&library->prefabs);
    tkr__release((struct resource *)library->text);
    tkr__free(library);
}

// Where the system cannot tell, the path stands for itself. NULL if memory ran out.
static symbol identify(const char *path, uint64_t *version) {
    char *found = tkr__file_locate(path);
    char *real = found ? tkr__platform_real_path(found) : NULL;
    const symbol identity = real || errno != ENOMEM ? tkr__intern(real ? real : path) : NULL;
    struct file_status status = {0};
    *version = found && tkr__platform_status(found, &status) ? status.version : 0;
    tkr__free(found);
    tkr__free(real);
    return identity;
}

static bool read_text(struct library *library, const char *path) {
    static const struct resource_class class = {.free = free_text};
    struct scene_text *text = library->text = tkr__resource_new(sizeof *text, &class);
    if (!text || !tkr__file_read_text(&text->file, path, "scene", JSON_SIZE_LIMIT))
        return false;
    library->path = tkr__intern(text->file.path);
    library->real_path = library->path ? identify(library->path, &library->file_version) : NULL;
    return library->real_path &&
           tkr__json_parse(&text->json, &text->file, TKR_CODE_BAD_SCENE_FILE) &&
           tkr__json_check_version(&text->json, "scene", SCENE_FORMAT_NAME, SCENE_FORMAT_VERSION);
}

struct library *tkr__library_open(const char *path) {
    static const struct resource_class class = {.free = free_library};
    struct library *library = tkr__resource_new(sizeof *library, &class);
    if (library && read_text(library, path))
        return library;
    tkr__release((struct resource *)library);
    return NULL;
}

static uint64_t model_fingerprint(const struct model_origin *model) {
    uint64_t sum = model->clips.count;
    ARRAY_EACH (const struct origin_mesh, entry, &model->meshes)
        sum += tkr__fingerprint(&entry->mesh->provider);
    return sum;
}

static uint64_t asset_fingerprint(const struct loaded_asset *asset) {
    switch (asset->kind) {
    case ASSET_MODEL:
        return model_fingerprint(((const struct model *)asset->resource)->origin);
    case ASSET_SCENE:
        return tkr__tick(); // never the same twice, since its objects may have changed in any way
    case ASSET_TEXTURE:
    case ASSET_GEOMETRY:
        return 0; // these count where they are used
    default:
        return tkr__fingerprint(tkr__as_provider(asset->resource));
    }
}

uint64_t tkr__library_fingerprint(const struct library *library) {
    uint64_t sum = 0;
    ARRAY_EACH (const struct loaded_asset, asset, &library->assets)
        sum += asset_fingerprint(asset);
    ARRAY_EACH (struct library *const, prefab, &library->prefabs)
        sum += tkr__library_fingerprint(*prefab) - (*prefab)->fingerprint;
    return sum;
}

bool tkr__library_uses_file(const struct library *library, const char *real_path) {
    ARRAY_EACH (struct library *const, prefab, &library->prefabs)
        if (tkr__library_uses_file(*prefab, real_path))
            return true;
    return strcmp(library->real_path, real_path) == 0;
}

// ---- What a scene keeps

static void free_origin(struct resource *resource) {
    struct scene_origin *origin = (struct scene_origin *)resource;
    ARRAY_EACH (struct library *, prefab, &origin->prefabs)
        tkr__release(&(*prefab)->resource);
    ARRAY_FREE(&origin->prefabs);
    ARRAY_FREE(&origin->cameras);
    tkr__release((struct resource *)origin->library);
    tkr__release(origin->unknown);
    tkr__free(origin);
}

struct scene_origin *tkr__scene_origin(struct scene *scene) {
    static const struct resource_class class = {.free = free_origin};
    if (!scene->origin)
        scene->origin = tkr__resource_new(sizeof(struct scene_origin), &class);
    return (struct scene_origin *)scene->origin;
}

static void drop_prefab(struct scene_origin *scene, size_t index) {
    struct library *prefab = scene->prefabs.items[index];
    ARRAY_REMOVE(&scene->prefabs, index);
    tkr__release(&prefab->resource);
}

static bool is_current(const struct library *library) {
    struct file_status status;
    if (!tkr__platform_status(library->real_path, &status) ||
        status.version != library->file_version)
        return false;
    ARRAY_EACH (struct library *const, prefab, &library->prefabs)
        if (!is_current(*prefab))
            return false;
    return true;
}

struct library *tkr__prefab_open(struct scene_origin *scene, const char *path) {
    uint64_t version = 0;
    const symbol real_path = identify(path, &version);
    for (size_t i = scene->prefabs.count; i-- > 0;) {
        struct library *known = scene->prefabs.items[i];
        if (known->real_path != real_path)
            continue;
        if (known->is_building || is_current(known))
            return known;
        drop_prefab(scene, i);
    }
    struct library *library = real_path ? tkr__library_open(path) : NULL;
    if (!library || ARRAY_PUSH(&scene->prefabs, library))
        return library;
    tkr__release(&library->resource);
    return NULL;
}

void tkr__prefabs_drop_incomplete(struct scene_origin *scene) {
    for (size_t i = scene->prefabs.count; i-- > 0;)
        if (!scene->prefabs.items[i]->is_complete)
            drop_prefab(scene, i);
}

bool tkr__scene_list_camera(struct scene *scene, tkr_id camera) {
    struct scene_origin *origin = tkr__scene_origin(scene);
    if (!origin)
        return false;
    size_t live = 0;
    bool is_listed = false;
    ARRAY_EACH (const tkr_id, id, &origin->cameras) {
        is_listed |= *id == camera;
        if (tkr__peek(*id))
            origin->cameras.items[live++] = *id;
    }
    origin->cameras.count = live;
    return is_listed || ARRAY_PUSH(&origin->cameras, camera);
}

// ---- The public calls

static const struct scene_origin *origin_of(tkr_scene handle) {
    static const struct scene_origin nothing;
    const struct scene *scene = tkr__scene_resolve(handle);
    return scene && scene->origin ? (const struct scene_origin *)scene->origin : &nothing;
}

const char *tkr_scene_get_path_(tkr_site site, tkr_scene scene) {
    const struct library *library = ENTER_QUERY(site) ? origin_of(scene)->library : NULL;
    return library ? library->path : NULL;
}

bool tkr_scene_add_camera_(tkr_site site, tkr_scene scene, tkr_camera camera) {
    struct scene *self = ENTER(site) ? tkr__scene_resolve(scene) : NULL;
    return self && tkr__camera_resolve(camera) && tkr__scene_list_camera(self, camera.id);
}

tkr_camera tkr_scene_get_camera_(tkr_site site, tkr_scene scene, size_t index) {
    if (!ENTER_QUERY(site) || !tkr__scene_resolve(scene))
        return (tkr_camera){FAILED_ID};
    const id_list *cameras = &origin_of(scene)->cameras;
    ARRAY_EACH (const tkr_id, id, cameras)
        if (tkr__peek(*id) && index-- == 0)
            return (tkr_camera){*id};
    return (tkr_camera){0};
}
