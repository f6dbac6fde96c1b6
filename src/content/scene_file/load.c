// Loads a scene file: as a scene of its own, as a prefab, or as one of a file's nested scenes.
#include "content/scene_file/load.h"

#include "components/run.h"
#include "content/material_file/format.h"
#include "content/material_file/load.h"
#include "content/scene_file/unknown.h"
#include "provider/provider.h"

#include <tukor/camera.h>
#include <tukor/light.h>
#include <tukor/lod.h>
#include <tukor/scene.h>
#include <tukor/scene_file.h>

enum {
    PREFAB_DEPTH_LIMIT = 32
};

#define SCENE_KEYS "objects", "lights", "cameras", "hlod", PROVIDER_KEYS

static const char *const file_keys[] = {"format",    "version",    "programs", "textures",
                                        "materials", "geometries", "models",   "meshes",
                                        "providers", "scenes",     SCENE_KEYS, NULL};

tkr_site tkr__at_line(struct scene_load *load, const struct json_value *value) {
    tkr__load_check(load, tkr__report_at_line(load->library->path, value->line));
    return tkr__call.site;
}

bool tkr__check_entry(struct scene_load *load, const struct json_value *value, const char *what,
                      const char *const keys[]) {
    if (tkr__json_require(&load->reader, value, JSON_OBJECT, what))
        tkr__json_check_keys(&load->reader, value, what, keys);
    return !load->reader.failed;
}

// ---- One scene

static void load_hlod(struct scene_build *build, const struct json_value *entry) {
    static const char *const keys[] = {"cell_size", "screen_size",  "max_error",
                                       "budget_ms", "memory_limit", NULL};
    struct scene_load *load = build->load;
    struct json_reader *reader = &load->reader;
    if (!entry || !tkr__check_entry(load, entry, "\"hlod\"", keys))
        return;
    const struct json_value *budget = tkr__json_get(entry, "budget_ms");
    const struct json_value *limit = tkr__json_get(entry, "memory_limit");
    const double bytes =
        limit ? tkr__read_integer(reader, limit, "memory_limit", 0, JSON_LARGEST_INTEGER) : 0;
    const tkr_hlod_desc desc = {
        .cell_size = tkr__json_get_float(reader, entry, "cell_size", 0),
        .screen_size = tkr__json_get_float(reader, entry, "screen_size", 0),
        .max_error = tkr__json_get_float(reader, entry, "max_error", 0),
        .budget_ms = budget ? (float)tkr__read_real(reader, budget, "budget_ms", true) : 0,
        .memory_limit = bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX,
    };
    if (!reader->failed)
        tkr__load_check(load, tkr_scene_set_hlod_(tkr__at_line(load, entry), build->scene, &desc));
}

static void note_ignored_keys(const struct scene_load *load, const struct json_value *body) {
    static const char *const keys[] = {"hlod", PROVIDER_KEYS, NULL};
    JSON_EACH (key, body)
        if (tkr__find_word(key->string, keys) >= 0)
            tkr__report_in_file(load->library->path, key->line, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                                "\"%s\" is about a whole scene, so a prefab does not use it",
                                key->string);
}

// The file's own lights and cameras are the first in the build's lists.
static void attach_to_parents(struct scene_build *build, const struct json_value *list,
                              const id_list *handles) {
    size_t index = 0;
    JSON_EACH (entry, list) {
        const tkr_object parent = tkr__get_parent(build, entry, build->root);
        if (build->load->reader.failed)
            return;
        const tkr_id id = handles->items[index++];
        if (tkr__id_kind(id) == KIND_LIGHT)
            tkr_light_set_parent_(build->load->site, (tkr_light){id}, parent);
        else
            tkr_camera_set_parent_(build->load->site, (tkr_camera){id}, parent);
    }
}

static void build_scene(struct scene_build *build, const struct json_value *body,
                        const char *const keys[]) {
    struct scene_load *load = build->load;
    tkr__check_spelling(load, body, "a scene", keys);
    if (build->root.id) {
        note_ignored_keys(load, body);
    } else {
        tkr__load_provider_keys(load, body, build->scene.id);
        load_hlod(build, tkr__json_get(body, "hlod"));
    }
    const struct json_value *lights = tkr__get_list(load, body, "lights");
    const struct json_value *cameras = tkr__get_list(load, body, "cameras");
    tkr__load_lights(build, lights);
    tkr__load_cameras(build, cameras);
    tkr__load_objects(build, tkr__get_list(load, body, "objects"));
    attach_to_parents(build, lights, &build->spawned.lights);
    attach_to_parents(build, cameras, &build->spawned.cameras);
    if (!build->root.id)
        tkr__keep_unknown_keys(build, build->scene.id, body, keys);
    ARRAY_FREE(&build->entries);
    tkr__names_free(&build->by_name);
    tkr__names_free(&build->by_id);
    tkr__names_free(&build->parts);
}

tkr_id tkr__make_scene(struct scene_load *load, const struct json_value *definition) {
    static const char *const keys[] = {SCENE_KEYS, NULL};
    if (!tkr__json_require(&load->reader, definition, JSON_OBJECT, "a scene"))
        return FAILED_ID;
    struct scene_build build = {load, tkr_scene_new_(load->site)};
    if (tkr__load_check(load, tkr_ok(build.scene)))
        build_scene(&build, definition, keys);
    tkr__spawned_free(&build.spawned);
    return build.scene.id;
}

// ---- One file

// False after a message.
static bool build_file(struct scene_build *build) {
    struct scene_load *load = build->load;
    struct library *library = load->library;
    const size_t failures = tkr__memory_probe.failures;
    load->reader.json = library->text->json;
    library->is_building = true;
    if (!library->is_complete)
        tkr__load_tables(load);
    tkr__load_model_changes(load);
    build_scene(build, load->reader.json.root, file_keys);
    tkr__load_model_changes(load);
    ARRAY_FREE(&load->changed_models);
    library->is_building = false;
    tkr__call.site = load->site;
    // Some calls get over a lack of memory with a placeholder, which a later save would keep.
    if (tkr__load_check(load, tkr__memory_probe.failures == failures) && !library->is_complete) {
        library->is_complete = true;
        library->fingerprint = tkr__library_fingerprint(library);
    }
    return !load->reader.failed;
}

tkr_object tkr__build_prefab(struct library *library, tkr_scene scene,
                             const struct scene_load *outer) {
    struct scene_load load = {
        .library = library, .cache = outer->cache, .site = outer->site, .depth = outer->depth + 1};
    struct scene_build build = {&load, scene, tkr_object_new_(load.site, scene, (tkr_mesh){0})};
    if (tkr_ok(build.root) && ARRAY_PUSH(&build.spawned.parts, build.root.id) &&
        build_file(&build) && tkr__spawned_copy_new(&library->resource, true, &build.spawned))
        return build.root;
    if (tkr_ok(build.root))
        tkr__destroy(build.root.id);
    tkr__destroy_all(&build.spawned.parts);
    tkr__destroy_all(&build.spawned.lights);
    tkr__destroy_all(&build.spawned.cameras);
    return (tkr_object){FAILED_ID};
}

// NULL after a message.
static struct library *open_prefab(struct scene_load *load, const struct json_value *value) {
    struct library *library = load->library;
    const char *stored = tkr__json_name(&load->reader, value, "the path of a prefab");
    uint32_t *place = load->reader.failed
                          ? NULL
                          : tkr__names_slot(&library->prefab_paths, stored, strlen(stored));
    if (!place || *place != MODEL_NONE)
        return place ? library->prefabs.items[*place] : NULL;
    tkr__at_line(load, value);
    char *path = tkr__path_from_stored(library->path, stored);
    struct library *prefab = path ? tkr__prefab_open(load->cache, path) : NULL;
    tkr__free(path);
    if (prefab && (prefab->is_building || prefab->real_path == library->real_path)) {
        tkr__error(TKR_CODE_CYCLE, "the prefab \"%s\" would contain itself", prefab->path);
        return NULL;
    }
    if (!prefab || !ARRAY_PUSH(&library->prefabs, prefab))
        return NULL;
    tkr__retain(&prefab->resource);
    *place = (uint32_t)library->prefabs.count - 1;
    return prefab;
}

tkr_object tkr__load_prefab(struct scene_build *build, const struct json_value *path) {
    struct scene_load *load = build->load;
    if (load->depth >= PREFAB_DEPTH_LIMIT)
        READ_FAIL(&load->reader, path, "prefabs are nested deeper than the limit of %d levels",
                  PREFAB_DEPTH_LIMIT);
    struct library *prefab = open_prefab(load, path);
    return prefab ? tkr__build_prefab(prefab, build->scene, load) : (tkr_object){FAILED_ID};
}

// ---- The public calls

static bool can_load(const char *path) {
    return tkr__require_no_system() && REQUIRE(path, "the path is NULL");
}

tkr_scene tkr_scene_load_(tkr_site site, const char *path) {
    struct library *library = ENTER(site) && can_load(path) ? tkr__library_open(path) : NULL;
    if (!library)
        return (tkr_scene){FAILED_ID};
    const tkr_scene scene = tkr_scene_new_(site);
    struct scene_origin *origin =
        tkr_ok(scene) ? tkr__scene_origin(tkr__scene_resolve(scene)) : NULL;
    struct scene_load load = {.library = library, .cache = origin, .site = site};
    struct scene_build build = {&load, scene};
    if (origin)
        origin->library = library;
    else
        tkr__release((struct resource *)library);
    const bool is_loaded = origin && build_file(&build);
    tkr__spawned_free(&build.spawned);
    if (!is_loaded && tkr_ok(scene))
        tkr__destroy(scene.id);
    return is_loaded ? scene : (tkr_scene){FAILED_ID};
}

tkr_object tkr_prefab_spawn_(tkr_site site, const char *path, tkr_scene scene) {
    struct scene *home = ENTER(site) && can_load(path) ? tkr__scene_resolve(scene) : NULL;
    struct scene_origin *origin = home ? tkr__scene_origin(home) : NULL;
    struct library *prefab = origin ? tkr__prefab_open(origin, path) : NULL;
    if (!prefab)
        return (tkr_object){FAILED_ID};
    const tkr_object root =
        tkr__build_prefab(prefab, scene, &(struct scene_load){.cache = origin, .site = site});
    tkr__prefabs_drop_incomplete(origin);
    return root;
}
