// Makes the objects of a scene file. An entry may refer to any other, so all objects are made
// first, then they get their parents, and then everything else.
#include "content/scene_file/unknown.h"
#include "provider/provider.h"
#include "world/object.h"
#include "world/parts.h"

#include <tukor/query.h>

#include <limits.h>

#define COMMON_KEYS                                                                            \
    "name", "parent", "position", "rotation", "scale", "visible", "layer", "pickable", "mesh", \
        "collider", "animation", "components", PROVIDER_KEYS

static const char *const object_keys[] = {COMMON_KEYS, "id",       "model", "prefab",
                                          "parts",     "children", NULL};
static const char *const part_keys[] = {COMMON_KEYS, "part", "removed", "detached", NULL};

// ---- Making objects

static bool append_all(id_list *list, const id_list *added) {
    ARRAY_EACH (const tkr_id, id, added)
        if (!ARRAY_PUSH(list, *id))
            return false;
    return true;
}

// Counts a new object, or all of a new copy, among what the build has made.
static bool adopt(struct spawned *spawned, tkr_object object) {
    const struct spawned_copy *copy = tkr__copy_at(tkr__id_index(object.id));
    if (!copy)
        return ARRAY_PUSH(&spawned->parts, object.id);
    return append_all(&spawned->parts, &copy->spawned.parts) &&
           append_all(&spawned->lights, &copy->spawned.lights) &&
           append_all(&spawned->cameras, &copy->spawned.cameras);
}

static tkr_object new_object(struct scene_build *build, const struct json_value *json) {
    struct scene_load *load = build->load;
    const struct json_value *model = tkr__json_get(json, "model");
    const struct json_value *prefab = tkr__json_get(json, "prefab");
    if (model && prefab)
        READ_FAIL(&load->reader, prefab, "an object has either a \"model\" or a \"prefab\"");
    const struct resource *asset = model ? tkr__load_asset(load, ASSET_MODEL, model) : NULL;
    if (asset && asset->failed &&
        (tkr__json_get(json, "parts") || tkr__json_get(json, "animation")))
        READ_FAIL(
            &load->reader, json,
            "this object's model did not load, so its \"parts\" or \"animation\" would be lost");
    if (load->reader.failed)
        return (tkr_object){FAILED_ID};
    if (prefab)
        return tkr__load_prefab(build, prefab);
    return asset ? tkr_model_spawn_(load->site, (tkr_model){asset->id}, build->scene)
                 : tkr_object_new_(load->site, build->scene, (tkr_mesh){0});
}

static void load_meshes(struct scene_load *load, const struct json_value *value,
                        provider_list *list) {
    const bool is_list = value->kind == JSON_ARRAY;
    const struct json_value *end = value->kind == JSON_NULL ? value : value + value->span;
    for (const struct json_value *item = value + is_list; item < end; item += item->span) {
        struct provider *mesh = tkr__as_provider(tkr__load_asset(load, ASSET_MESH, item));
        if (mesh && tkr__provider_index(list, mesh) == list->count)
            tkr__load_check(load, ARRAY_PUSH(list, mesh));
    }
}

static void keep_children(struct scene_load *load, uint32_t row, bool meshes, provider_list *list) {
    const provider_list *children = &tkr__object_archetype(row)->provider.children;
    const size_t mesh_count = tkr__count_leading_meshes(children);
    for (size_t i = meshes ? 0 : mesh_count; i < (meshes ? mesh_count : children->count); i++)
        if (tkr__provider_index(list, children->items[i]) == list->count)
            tkr__load_check(load, ARRAY_PUSH(list, children->items[i]));
}

// "mesh" and "add" each replace what a model or a prefab gave the object.
static void load_children(struct scene_load *load, const struct json_value *json, uint32_t row) {
    const struct json_value *meshes = tkr__json_get(json, "mesh");
    const struct json_value *added = tkr__json_get(json, "add");
    if (!meshes && !added)
        return;
    provider_list children = {0};
    if (meshes)
        load_meshes(load, meshes, &children);
    else
        keep_children(load, row, true, &children);
    if (added)
        tkr__load_added(load, json, &children);
    else
        keep_children(load, row, false, &children);
    tkr__call.site = added ? tkr__at_line(load, added) : load->site;
    tkr__load_check(
        load, !load->reader.failed &&
                  tkr__object_rebuild(row, &tkr__object_archetype(row)->provider.names, &children));
    ARRAY_FREE(&children);
}

static void load_transform(struct scene_load *load, const struct object_entry *entry) {
    const tkr_transform transform = tkr__get_transform(
        &load->reader, entry->json, tkr_object_get_transform_(load->site, entry->object));
    tkr_object_set_transform_(load->site, entry->object, &transform);
}

static void add_entry(struct scene_build *build, struct object_entry entry) {
    struct scene_load *load = build->load;
    struct json_reader *reader = &load->reader;
    const struct json_value *name = tkr__json_get(entry.json, "name");
    if (name && tkr__json_require(reader, name, JSON_STRING, "\"name\""))
        tkr__load_check(load, tkr_object_set_name_(load->site, entry.object, name->string));
    load_transform(load, &entry);
    if (tkr__json_get(entry.json, "visible"))
        tkr_object_set_visible_(load->site, entry.object,
                                tkr__json_get_flag(reader, entry.json, "visible", true));
    load_children(load, entry.json, tkr__id_index(entry.object.id));
    if (tkr__load_check(load, ARRAY_PUSH(&build->entries, entry)) && !entry.is_part)
        tkr__index_entry(build);
}

static void add_parts(struct scene_build *build, const struct json_value *list, tkr_object root) {
    struct json_reader *reader = &build->load->reader;
    JSON_EACH (json, list) {
        const struct json_value *which = tkr__json_get(json, "part");
        if (tkr__json_require(reader, json, JSON_OBJECT, "a part"))
            tkr__check_spelling(build->load, json, "a part", part_keys);
        if (!which)
            READ_FAIL(reader, json, "say which part this is about, as in \"part\": \"wheel\"");
        if (!which || reader->failed)
            return;
        const tkr_object part = tkr__find_part(build, root, which);
        if (part.id)
            add_entry(build, (struct object_entry){json, part, .is_part = true});
    }
}

static void add_objects(struct scene_build *build, const struct json_value *list,
                        tkr_object enclosing) {
    struct scene_load *load = build->load;
    JSON_EACH (json, list) {
        if (!tkr__json_require(&load->reader, json, JSON_OBJECT, "an object of a scene"))
            return;
        tkr__check_spelling(load, json, "an object", object_keys);
        const tkr_object object = new_object(build, json);
        if (!tkr__load_check(load, tkr_ok(object) && adopt(&build->spawned, object))) {
            tkr_destroy_(load->site, object.id);
            return;
        }
        add_entry(build, (struct object_entry){json, object, enclosing});
        add_parts(build, tkr__get_list(load, json, "parts"), object);
        add_objects(build, tkr__get_list(load, json, "children"), object);
    }
}

// ---- Linking

// Two parts may have changed places, so each first goes where it is below no other part.
static void lift_part(struct scene_build *build, const struct object_entry *entry) {
    const uint32_t row = tkr__id_index(entry->object.id);
    const tkr_object root = {tkr__row_has(row, ROW_PART) ? tkr__object_id(tkr__part_root(row)) : 0};
    tkr_object_set_parent_(build->load->site, entry->object, root);
}

static void link_entry(struct scene_build *build, const struct object_entry *entry) {
    struct scene_load *load = build->load;
    const struct json_value *given = tkr__json_get(entry->json, "parent");
    if (given && entry->enclosing.id != build->root.id && !entry->is_part)
        READ_FAIL(&load->reader, given,
                  "this object is among the \"children\" of another, so it has a parent already");
    const tkr_object parent = tkr__get_parent(build, entry->json, entry->enclosing);
    if (load->reader.failed || (!given && !parent.id))
        return;
    const uint32_t row = tkr__id_index(entry->object.id);
    if (parent.id && tkr__hierarchy_is_within(tkr__id_index(parent.id), row)) {
        tkr__report_in_file(load->library->path, entry->json->line, TKR_ERROR, TKR_CODE_CYCLE,
                            "this object would be its own parent, or its own ancestor");
        tkr__load_check(load, false);
        return;
    }
    tkr__load_check(load, tkr_object_set_parent_(load->site, entry->object, parent));
}

static bool is_detached(struct scene_build *build, const struct object_entry *entry) {
    return entry->is_part &&
           tkr__json_get_flag(&build->load->reader, entry->json, "detached", false);
}

static bool is_moved_part(const struct object_entry *entry) {
    return entry->is_part && tkr__json_get(entry->json, "parent");
}

// The parts that stay in their models move first, since they go along with those that leave.
static void link_all(struct scene_build *build) {
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (is_moved_part(entry))
            lift_part(build, entry);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (is_moved_part(entry) && tkr__row_has(tkr__id_index(entry->object.id), ROW_PART) &&
            !is_detached(build, entry))
            link_entry(build, entry);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (is_detached(build, entry))
            tkr_object_set_parent_(build->load->site, entry->object, build->root);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (!entry->is_part || is_moved_part(entry))
            link_entry(build, entry);
}

// ---- Finishing. A model's root passes these on to the parts that are still below it.

static void finish_entry(struct scene_build *build, const struct object_entry *entry) {
    struct scene_load *load = build->load;
    const struct json_value *json = entry->json;
    if (tkr__json_get(json, "layer"))
        tkr_object_set_layer_(load->site, entry->object,
                              tkr__get_int(&load->reader, json, "layer", INT_MIN, INT_MAX, 0));
    if (tkr__json_get(json, "pickable"))
        tkr_object_set_pickable_(load->site, entry->object,
                                 tkr__json_get_flag(&load->reader, json, "pickable", true));
    tkr__load_provider_keys(load, json, entry->object.id);
    tkr__call.site = load->site;
    tkr__load_components(build, entry);
    tkr__keep_unknown_keys(build, entry->object.id, json, entry->is_part ? part_keys : object_keys);
}

void tkr__load_objects(struct scene_build *build, const struct json_value *list) {
    struct json_reader *reader = &build->load->reader;
    add_objects(build, list, build->root);
    if (!reader->failed)
        link_all(build);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (!reader->failed)
            finish_entry(build, entry);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (entry->is_part && tkr__json_get_flag(reader, entry->json, "removed", false) &&
            tkr_ok(entry->object))
            tkr__destroy(entry->object.id);
    // A collider is fitted to the parts that are left, where they are now.
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (!reader->failed && tkr_ok(entry->object))
            tkr__load_collider(build->load, entry);
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (!reader->failed && tkr_ok(entry->object))
            tkr__load_animation(build->load, entry);
    // Stopping a clip that a prefab plays has put its joints back to rest.
    ARRAY_EACH (const struct object_entry, entry, &build->entries)
        if (!reader->failed && entry->is_part && tkr_ok(entry->object))
            load_transform(build->load, entry);
}
