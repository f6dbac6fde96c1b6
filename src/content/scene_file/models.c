// Models in a scene file: how each was loaded, and what was changed in its meshes and materials.
#include "content/material_file/fingerprint.h"
#include "content/material_file/format.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "gpu/texture/texture.h"

#include <tukor/animation.h>

#include <utlist.h>

// ---- Loading

// Gives a new array for `options`.
static tkr_material *read_given_materials(struct scene_load *load, const struct json_value *list) {
    tkr_material *materials = list->count ? tkr__allocate(list->count, sizeof *materials) : NULL;
    if (!materials) {
        tkr__load_check(load, list->count == 0);
        return NULL;
    }
    tkr_material *next = materials;
    JSON_EACH (item, list) {
        const struct resource *material =
            item->kind == JSON_NULL ? NULL : tkr__load_asset(load, ASSET_MATERIAL, item);
        next++->id = material ? material->id : 0;
    }
    return materials;
}

static tkr_id load_file(struct scene_load *load, const struct json_value *value,
                        const tkr_model_options *options) {
    const char *stored = tkr__json_name(&load->reader, value, "the path of a model");
    char *path = load->reader.failed ? NULL : tkr__path_from_stored(load->library->path, stored);
    const tkr_id id =
        path ? tkr_model_load_with_(tkr__at_line(load, value), path, options).id : FAILED_ID;
    tkr__free(path);
    return id;
}

// An item is a path, or has a "path" and a "name".
static void load_clips(struct scene_load *load, const struct json_value *item, tkr_model model) {
    static const char *const keys[] = {"path", "name", NULL};
    const bool is_path = item->kind == JSON_STRING;
    const struct json_value *file = is_path ? item : tkr__json_get(item, "path");
    const struct json_value *given = tkr__json_get(item, "name");
    if (!is_path && tkr__check_entry(load, item, "an item of \"clips\"", keys) && !file)
        READ_FAIL(&load->reader, item, "say which file has the clips, as in \"path\": \"run.fbx\"");
    const char *stored = file ? tkr__json_name(&load->reader, file, "the path of a clip") : "";
    const char *name = given ? tkr__json_name(&load->reader, given, "the name of a clip") : NULL;
    char *path = load->reader.failed ? NULL : tkr__path_from_stored(load->library->path, stored);
    tkr__load_check(load,
                    path && tkr_model_load_clips_(tkr__at_line(load, item), model, path, name));
    tkr__free(path);
}

tkr_id tkr__make_model(struct scene_load *load, const struct json_value *definition) {
    static const char *const keys[] = {"path",   "program", "srgb", "materials",
                                       "meshes", "clips",   NULL};
    if (definition->kind == JSON_STRING)
        return load_file(load, definition, NULL);
    const struct json_value *path = tkr__json_get(definition, "path");
    if (tkr__check_entry(load, definition, "a model", keys) && !path)
        READ_FAIL(&load->reader, definition,
                  "a model needs its file, as in \"path\": \"tree.glb\"");
    if (!path || load->reader.failed)
        return FAILED_ID;
    const struct json_value *given = tkr__json_get(definition, "program");
    const struct resource *program = given ? tkr__load_asset(load, ASSET_PROGRAM, given) : NULL;
    const struct json_value *materials = tkr__get_list(load, definition, "materials");
    const tkr_model_options options = {
        .materials = read_given_materials(load, materials),
        .material_count = materials->count,
        .program = {program ? program->id : 0},
        .srgb = tkr__json_get_flag(&load->reader, definition, "srgb", false),
    };
    const tkr_id id = load_file(load, path, &options);
    tkr__free((void *)options.materials);
    const struct json_value *clips = tkr__get_list(load, definition, "clips");
    JSON_EACH (item, clips)
        load_clips(load, item, (tkr_model){id});
    tkr__load_check(load, id != FAILED_ID &&
                              ARRAY_PUSH(&load->changed_models,
                                         (struct changed_model){definition, tkr__peek(id)}));
    return id;
}

// NULL after a message.
static const struct origin_mesh *get_mesh(struct scene_load *load, const struct json_value *entry,
                                          const struct resource *model) {
    const struct model_origin *origin = ((const struct model *)model)->origin;
    const int index = tkr__get_int(&load->reader, entry, "mesh", 0, MODEL_PART_LIMIT, 0);
    if ((size_t)index >= origin->meshes.count)
        READ_FAIL(&load->reader, entry, "there is no mesh %d; \"%s\" has %zu, from 0", index,
                  origin->path, origin->meshes.count);
    return load->reader.failed ? NULL : &origin->meshes.items[index];
}

struct texture_search {
    const char *member;
    struct resource *found;
};

static void match_texture(const struct path *path, const struct input *input, void *context) {
    struct texture_search *search = context;
    if (input->shape == INPUT_TEXTURES && strcmp(path->text, search->member) == 0)
        search->found = input->textures[0];
}

// The texture that the model's file gave a mesh. NULL after a message.
static struct resource *get_texture(struct scene_load *load, const struct json_value *definition,
                                    const struct model_origin *model,
                                    const struct material *material) {
    const struct json_value *member = tkr__json_get(definition, "texture");
    struct texture_search search = {
        member ? tkr__json_name(&load->reader, member, "the name of a texture") : "colorTexture"};
    ARRAY_EACH (const struct origin_mesh, entry, &model->meshes)
        if (entry->material == material && !load->reader.failed)
            tkr__values_each(entry->values, match_texture, &search);
    if (!search.found)
        READ_FAIL(&load->reader, definition, "\"%s\" gives this mesh no texture \"%.200s\"",
                  model->path, search.member);
    return search.found;
}

struct resource *tkr__load_from_model(struct scene_load *load, enum asset_kind kind,
                                      const struct json_value *definition) {
    const char *const keys[] = {"model", "mesh", kind == ASSET_TEXTURE ? "texture" : NULL, NULL};
    tkr__check_entry(load, definition, "a reference to a model's mesh", keys);
    const struct resource *model =
        tkr__load_asset(load, ASSET_MODEL, tkr__json_get(definition, "model"));
    const struct origin_mesh *entry = model ? get_mesh(load, definition, model) : NULL;
    if (!entry)
        return NULL;
    if (kind == ASSET_TEXTURE)
        return get_texture(load, definition, ((const struct model *)model)->origin,
                           entry->material);
    if (kind == ASSET_GEOMETRY)
        return &entry->geometry->resource;
    return kind == ASSET_MESH ? &entry->mesh->provider.resource
                              : &entry->material->provider.resource;
}

static void load_mesh_change(struct scene_load *load, const struct json_value *change,
                             const struct resource *model) {
    static const char *const keys[] = {"mesh", "geometry",    "material", "own_material",
                                       "lod",  PROVIDER_KEYS, NULL};
    const struct origin_mesh *entry = tkr__check_entry(load, change, "a model's mesh", keys)
                                          ? get_mesh(load, change, model)
                                          : NULL;
    const struct json_value *own = tkr__json_get(change, "own_material");
    if (entry && own)
        tkr__load_material_keys(load, own, entry->material);
    if (entry)
        tkr__load_mesh_keys(load, change, entry->mesh);
}

// A change may use another mesh of the same model, and may load further models.
void tkr__load_model_changes(struct scene_load *load) {
    for (size_t i = 0; i < load->changed_models.count; i++) {
        const struct changed_model changed = load->changed_models.items[i];
        const struct json_value *changes = tkr__get_list(load, changed.definition, "meshes");
        JSON_EACH (change, changes)
            load_mesh_change(load, change, changed.model);
    }
    load->changed_models.count = 0;
}

// ---- Saving

static void list_piece(struct scene_save *save, const struct resource *resource,
                       struct model_piece piece) {
    uint32_t *place = tkr__names_slot(&save->piece_places, &resource, sizeof resource);
    if (tkr__save_check(save, place != NULL) && *place == MODEL_NONE &&
        tkr__save_check(save, ARRAY_PUSH(&save->pieces, piece)))
        *place = (uint32_t)save->pieces.count - 1;
}

struct texture_listing {
    struct scene_save *save;
    struct model_piece piece;
};

// One that has a file of its own is saved by its path.
static void list_texture(const struct path *path, const struct input *input, void *context) {
    struct texture_listing *listing = context;
    if (input->shape != INPUT_TEXTURES || ((struct texture *)input->textures[0])->file_count > 0)
        return;
    listing->piece.texture = tkr__intern(path->text);
    if (tkr__save_check(listing->save, listing->piece.texture != NULL))
        list_piece(listing->save, input->textures[0], listing->piece);
}

static bool has_given_material(const struct model_origin *model) {
    ARRAY_EACH (const struct origin_mesh, entry, &model->meshes)
        if (entry->is_given)
            return true;
    return false;
}

static void list_pieces(struct scene_save *save, struct model_origin *model) {
    // A given material is loaded before its model, so it could not take a texture from it.
    const bool offers_textures = !has_given_material(model);
    for (size_t i = 0; i < model->meshes.count; i++) {
        const struct origin_mesh *entry = &model->meshes.items[i];
        list_piece(save, &entry->mesh->provider.resource, (struct model_piece){model, i});
        if (entry->geometry->shape.kind == SHAPE_NONE) // a model that failed has the shared cube
            list_piece(save, &entry->geometry->resource, (struct model_piece){model, i});
        if (!entry->is_given)
            list_piece(save, &entry->material->provider.resource, (struct model_piece){model, i});
        if (offers_textures)
            tkr__values_each(entry->values, list_texture,
                             &(struct texture_listing){save, {model, i}});
    }
}

// Models of one file share their geometry. It is saved as a piece of the first of them in the
// table.
void tkr__list_model_pieces(struct scene_save *save) {
    tkr__names_free(&save->piece_places);
    save->pieces.count = 0;
    ARRAY_EACH (const struct saved_asset, asset, &save->assets)
        if (asset->kind == ASSET_MODEL)
            list_pieces(save, (struct model_origin *)asset->resource);
    struct model_origin *model = NULL;
    DL_FOREACH (tkr__model_origins, model) {
        list_pieces(save, model);
    }
}

const struct model_piece *tkr__find_model_piece(const struct scene_save *save,
                                                const struct resource *resource) {
    const uint32_t place = tkr__names_find(&save->piece_places, &resource, sizeof resource);
    return place == MODEL_NONE ? NULL : &save->pieces.items[place];
}

static void write_given_materials(struct scene_save *save, const struct model_origin *model) {
    bool are_all_same = true;
    ARRAY_EACH (const struct origin_mesh, entry, &model->meshes)
        are_all_same &= entry->material == model->meshes.items[0].material;
    if (!has_given_material(model))
        return;
    tkr__json_open_inline(tkr__save_writer(save), "materials", '[');
    for (size_t i = 0; i < (are_all_same ? 1 : model->meshes.count); i++) {
        const struct origin_mesh *entry = &model->meshes.items[i];
        if (entry->is_given)
            tkr__write_asset(save, NULL, ASSET_MATERIAL, &entry->material->provider.resource);
        else
            tkr__json_null(tkr__save_writer(save), NULL);
    }
    tkr__json_close(tkr__save_writer(save), ']');
}

static void write_clips(struct scene_save *save, const struct model_origin *model) {
    const struct optional_entry list = tkr__entry_open(save, "clips", '[');
    ARRAY_EACH (const struct added_clips, added, &model->clips) {
        if (!added->path) {
            tkr__report_unsaved(save, "the clip", added->name,
                                "it came from no file, so its copies will not play it");
            continue;
        }
        tkr__json_open_inline(tkr__save_writer(save), NULL, '{');
        tkr__write_path(&save->out, "path", added->path);
        if (added->name)
            tkr__json_string(tkr__save_writer(save), "name", added->name);
        tkr__json_close(tkr__save_writer(save), '}');
    }
    tkr__entry_close(save, &list, ']');
}

static void write_mesh_change(struct scene_save *save, const struct origin_mesh *entry,
                              size_t index) {
    struct optional_entry change = tkr__entry_open(save, NULL, '{');
    tkr__json_number(tkr__save_writer(save), "mesh", (double)index);
    change.empty_length = tkr__save_writer(save)->text.length;
    tkr__write_mesh_keys(save, entry->mesh, entry);
    if (entry->values && tkr__values_fingerprint(entry->values) != entry->fingerprint)
        tkr__report_unsaved(save, "the changes to a texture", NULL,
                            "make them again after loading the scene");
    if (entry->values) {
        const struct optional_entry own = tkr__entry_open(save, "own_material", '{');
        tkr__write_material_keys(save, entry->material, entry);
        tkr__entry_close(save, &own, '}');
    }
    tkr__entry_close(save, &change, '}');
}

void tkr__define_model(struct scene_save *save, const char *key, struct resource *resource) {
    const struct model_origin *model = (const struct model_origin *)resource;
    struct optional_entry entry = tkr__entry_open(save, key, '{');
    tkr__write_path(&save->out, "path", model->path);
    entry.empty_length = tkr__save_writer(save)->text.length;
    if (model->program)
        tkr__write_asset(save, "program", ASSET_PROGRAM, model->program);
    tkr__write_flag(&save->out, "srgb", model->srgb, false);
    write_given_materials(save, model);
    write_clips(save, model);
    const struct optional_entry changes = tkr__entry_open(save, "meshes", '[');
    for (size_t i = 0; i < model->meshes.count; i++)
        write_mesh_change(save, &model->meshes.items[i], i);
    tkr__entry_close(save, &changes, ']');
    const bool has_only_path = tkr__save_writer(save)->text.length == entry.empty_length;
    tkr__entry_close(save, &entry, '}');
    if (has_only_path)
        tkr__write_path(&save->out, key, model->path);
}
