// Meshes in a scene file, with their levels of detail.
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "world/lod.h"
#include "world/tree.h"

#include <tukor/mesh.h>

// ---- Loading

// 0 if the entry has no such key, or after a fault.
static tkr_id get_asset(struct scene_load *load, const struct json_value *entry,
                        enum asset_kind kind) {
    const struct json_value *value = tkr__json_get(entry, tkr__asset_words[kind]);
    const struct resource *asset = value ? tkr__load_asset(load, kind, value) : NULL;
    return asset ? asset->id : 0;
}

static void read_levels(struct scene_load *load, const struct json_value *list,
                        tkr_lod_level *level) {
    static const char *const keys[] = {"screen_size", "geometry", "mesh", NULL};
    if (list->count > TKR_MAX_LOD_LEVELS)
        READ_FAIL(&load->reader, list, "a mesh has up to %d levels", TKR_MAX_LOD_LEVELS);
    JSON_EACH (item, list) {
        if (!tkr__check_entry(load, item, "a level", keys))
            return;
        level->screen_size = tkr__json_get_float(&load->reader, item, "screen_size", 0);
        if (level->screen_size <= 0)
            READ_FAIL(&load->reader, item, "a level needs a \"screen_size\" above 0");
        level->geometry.id = get_asset(load, item, ASSET_GEOMETRY);
        level->mesh.id = get_asset(load, item, ASSET_MESH);
        level++;
    }
}

static void load_lod(struct scene_load *load, const struct json_value *entry, tkr_mesh mesh) {
    static const char *const keys[] = {"levels",    "cull_size", "hysteresis",
                                       "max_error", "fade",      NULL};
    struct json_reader *reader = &load->reader;
    if (entry->kind == JSON_BOOLEAN && !reader->failed)
        tkr__load_check(load,
                        !entry->boolean || tkr_mesh_generate_lod_(tkr__at_line(load, entry), mesh));
    if (entry->kind == JSON_BOOLEAN || !tkr__check_entry(load, entry, "\"lod\"", keys))
        return;
    tkr_lod_desc desc = {
        .cull_size = tkr__json_get_float(reader, entry, "cull_size", 0),
        .hysteresis = tkr__json_get_float(reader, entry, "hysteresis", 0),
        .max_error = tkr__json_get_float(reader, entry, "max_error", 0),
        .fade = tkr__json_get_float(reader, entry, "fade", 0),
    };
    read_levels(load, tkr__get_list(load, entry, "levels"), desc.levels);
    if (!reader->failed)
        tkr__load_check(load, tkr_mesh_set_lod_(tkr__at_line(load, entry), mesh, &desc));
}

static void load_material_key(struct scene_load *load, const struct json_value *value,
                              struct mesh *mesh) {
    const struct provider_ref ref = tkr__ref_of(&mesh->provider);
    struct provider *old = tkr__first_child(&mesh->provider, TKR_PROVIDER_MATERIAL);
    struct resource *material =
        value->kind == JSON_NULL ? NULL : tkr__load_asset(load, ASSET_MATERIAL, value);
    if (!load->reader.failed && tkr__as_provider(material) != old)
        tkr__load_check(load, tkr__replace_child(&ref, old, tkr__as_provider(material)));
}

void tkr__load_mesh_keys(struct scene_load *load, const struct json_value *entry,
                         struct mesh *mesh) {
    const tkr_mesh handle = {mesh->provider.resource.id};
    const tkr_geometry geometry = {get_asset(load, entry, ASSET_GEOMETRY)};
    if (geometry.id && geometry.id != mesh->geometry->resource.id)
        tkr__load_check(load, tkr_mesh_set_geometry_(load->site, handle, geometry));
    if (tkr__json_get(entry, "material"))
        load_material_key(load, tkr__json_get(entry, "material"), mesh);
    tkr__load_provider_keys(load, entry, handle.id);
    if (tkr__json_get(entry, "lod"))
        load_lod(load, tkr__json_get(entry, "lod"), handle);
}

tkr_id tkr__make_mesh(struct scene_load *load, const struct json_value *definition) {
    static const char *const keys[] = {"geometry", "material", "lod", PROVIDER_KEYS, NULL};
    if (tkr__check_entry(load, definition, "a mesh", keys) &&
        !tkr__json_get(definition, "geometry"))
        READ_FAIL(&load->reader, definition,
                  "a mesh needs a geometry, such as \"geometry\": \"cube\"");
    const tkr_geometry geometry = {get_asset(load, definition, ASSET_GEOMETRY)};
    const struct json_value *given = tkr__json_get(definition, "material");
    const struct resource *material = given && given->kind != JSON_NULL
                                          ? tkr__load_asset(load, ASSET_MATERIAL, given)
                                          : tkr__default_asset(load, ASSET_MATERIAL);
    const tkr_id id =
        material ? tkr_mesh_new_(load->site, (tkr_material){material->id}, geometry).id : FAILED_ID;
    if (tkr__load_check(load, id != FAILED_ID))
        tkr__load_mesh_keys(load, definition, (struct mesh *)tkr__peek(id));
    return id;
}

// ---- Saving

static void write_lod(struct scene_save *save, const struct lod *lod) {
    struct json_writer *writer = tkr__save_writer(save);
    tkr__json_open(writer, "lod", '{');
    tkr__json_open(writer, "levels", '[');
    for (unsigned i = 1; i < lod->count; i++) {
        const struct level *level = &lod->levels[i];
        tkr__json_open_inline(writer, NULL, '{');
        tkr__json_number(writer, "screen_size", lod->least_sizes[i - 1]);
        if (level->mesh)
            tkr__write_asset(save, "mesh", ASSET_MESH, &level->mesh->provider.resource);
        else if (!level->is_simplified)
            tkr__write_asset(save, "geometry", ASSET_GEOMETRY, &level->geometry->resource);
        tkr__json_close(writer, '}');
    }
    tkr__json_close(writer, ']');
    tkr__write_float(writer, "cull_size", lod->least_sizes[lod->count - 1], 0);
    tkr__write_float(writer, "hysteresis", lod->given_hysteresis, 0);
    tkr__write_float(writer, "max_error", lod->given_max_error, 0);
    tkr__write_float(writer, "fade", lod->fade, 0);
    tkr__json_close(writer, '}');
}

static bool has_own_key(const struct provider *mesh, struct provider *child) {
    return tkr__as_lod(child) || child == tkr__first_child(mesh, TKR_PROVIDER_MATERIAL);
}

void tkr__write_mesh_keys(struct scene_save *save, struct mesh *mesh,
                          const struct origin_mesh *baseline) {
    const struct provider_ref ref = tkr__ref_of(&mesh->provider);
    struct provider *material = tkr__first_child(&mesh->provider, TKR_PROVIDER_MATERIAL);
    if (!baseline || mesh->geometry != baseline->geometry)
        tkr__write_asset(save, "geometry", ASSET_GEOMETRY, &mesh->geometry->resource);
    if (!material)
        tkr__json_null(tkr__save_writer(save), "material");
    else if (!baseline || material != &baseline->material->provider)
        tkr__write_asset(save, "material", ASSET_MATERIAL, &material->resource);
    if (tkr__mesh_lod(mesh))
        write_lod(save, tkr__mesh_lod(mesh));
    tkr__write_provider_keys(save, &ref, NULL);
    tkr__write_added(save, &mesh->provider, has_own_key, false);
}

void tkr__define_mesh(struct scene_save *save, const char *key, struct resource *resource) {
    struct mesh *mesh = (struct mesh *)resource;
    if (mesh->provider.children.count == 1 && !mesh->provider.values)
        tkr__json_open_inline(tkr__save_writer(save), key, '{');
    else
        tkr__json_open(tkr__save_writer(save), key, '{');
    tkr__write_mesh_keys(save, mesh, NULL);
    tkr__json_close(tkr__save_writer(save), '}');
}
