// The tables of assets: finding what a name means, making each asset once, and choosing names.
#include "base/spelling.h"
#include "content/material_file/format.h"
#include "content/material_file/load.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "provider/provider.h"

#include <stdlib.h>

enum {
    ASSET_DEPTH_LIMIT = 2 * TREE_HEIGHT_LIMIT,
};

static const struct {
    tkr_id (*make)(struct scene_load *load, const struct json_value *definition);
    void (*define)(struct scene_save *save, const char *key, struct resource *resource);
    bool may_be_path; // a string that is no name in the table may be the path of a file
    bool is_in_models;
} kinds[ASSET_KIND_COUNT] = {
    [ASSET_PROGRAM] = {tkr__make_program, tkr__define_program},
    [ASSET_TEXTURE] = {tkr__make_texture, tkr__define_texture, true, .is_in_models = true},
    [ASSET_MATERIAL] = {tkr__make_material, tkr__define_material, true, .is_in_models = true},
    [ASSET_GEOMETRY] = {tkr__make_geometry, tkr__define_geometry, .is_in_models = true},
    [ASSET_MODEL] = {tkr__make_model, tkr__define_model, .may_be_path = true},
    [ASSET_MESH] = {tkr__make_mesh, tkr__define_mesh, .is_in_models = true},
    [ASSET_PROVIDER] = {tkr__make_provider, tkr__define_provider},
    [ASSET_SCENE] = {tkr__make_scene, tkr__define_scene},
};

// ---- Loading

static uint32_t place_in_json(const struct scene_load *load, const struct json_value *value) {
    return (uint32_t)(value - load->reader.json.root);
}

static void make_asset(struct scene_load *load, size_t index, const struct json_value *definition) {
    const enum asset_kind kind = load->library->assets.items[index].kind;
    const bool is_borrowed = kinds[kind].is_in_models && tkr__json_get(definition, "model");
    if (++load->depth > ASSET_DEPTH_LIMIT)
        READ_FAIL(&load->reader, definition, "definitions are nested deeper than %d levels",
                  ASSET_DEPTH_LIMIT);
    struct resource *resource = NULL;
    if (!load->reader.failed)
        resource = is_borrowed ? tkr__load_from_model(load, kind, definition)
                               : tkr__peek(kinds[kind].make(load, definition));
    load->depth--;
    tkr__load_check(load, resource != NULL);
    if (!resource)
        return;
    tkr__retain(resource);
    load->library->assets.items[index].resource = resource;
    load->library->assets.items[index].is_owned = !is_borrowed;
}

// `*place` is where the library notes that it has made this. NULL after a message.
static struct loaded_asset *asset_at(struct scene_load *load, uint32_t *place, enum asset_kind kind,
                                     const struct json_value *definition) {
    struct library *library = load->library;
    if (!tkr__load_check(load, place != NULL))
        return NULL;
    const size_t index = *place == MODEL_NONE ? library->assets.count : *place;
    if (*place != MODEL_NONE && !library->assets.items[index].resource)
        READ_FAIL(&load->reader, definition, "this %s would contain itself",
                  tkr__asset_words[kind]);
    if (*place == MODEL_NONE &&
        tkr__load_check(load, ARRAY_PUSH(&library->assets, (struct loaded_asset){.kind = kind}))) {
        *place = (uint32_t)index;
        make_asset(load, index, definition);
    }
    return load->reader.failed ? NULL : &library->assets.items[index];
}

// Equal shapes are one geometry, so that their objects can be drawn together.
static struct loaded_asset *asset_for(struct scene_load *load, enum asset_kind kind,
                                      const struct json_value *definition) {
    struct library *library = load->library;
    struct shape_call shape = {0};
    const uint32_t key = place_in_json(load, definition);
    uint32_t *place = kind == ASSET_GEOMETRY && tkr__read_shape(load, definition, &shape)
                          ? tkr__names_slot(&library->shapes, &shape, sizeof shape)
                          : tkr__names_slot(&library->made, &key, sizeof key);
    return asset_at(load, place, kind, definition);
}

struct resource *tkr__default_asset(struct scene_load *load, enum asset_kind kind) {
    const uint32_t key[] = {MODEL_NONE, kind};
    const struct loaded_asset *asset =
        asset_at(load, tkr__names_slot(&load->library->made, key, sizeof key), kind,
                 &tkr__json_empty_object);
    return asset ? asset->resource : NULL;
}

static void report_unknown_name(struct scene_load *load, enum asset_kind kind,
                                const struct json_value *value) {
    const struct json_value *table = tkr__json_get(load->reader.json.root, tkr__table_words[kind]);
    struct spelling spelling = {.typed = value->string, .length = strlen(value->string)};
    JSON_EACH (key, table ? table : &tkr__json_empty_object)
        tkr__spelling_offer(&spelling, key->string);
    if (spelling.best)
        READ_FAIL(&load->reader, value, "there is no %s called \"%.200s\"; did you mean \"%s\"?",
                  tkr__asset_words[kind], value->string, spelling.best);
    else if (kind == ASSET_MESH && tkr__find_word(value->string, tkr__shape_words) >= 0)
        READ_FAIL(&load->reader, value, "a shape is no mesh; write {\"geometry\": \"%s\"}",
                  value->string);
    else if (kind == ASSET_GEOMETRY)
        READ_FAIL(&load->reader, value, "there is no geometry called \"%.200s\"; %s", value->string,
                  tkr__suggest_word(value->string, tkr__shape_words).text);
    else
        READ_FAIL(&load->reader, value, "there is no %s called \"%.200s\"; define it under \"%s\"",
                  tkr__asset_words[kind], value->string, tkr__table_words[kind]);
}

// A path, or the word for a shape, is its own definition. NULL after a message.
static const struct json_value *find_definition(struct scene_load *load, enum asset_kind kind,
                                                const struct json_value *value) {
    const char *text = value->string;
    uint32_t *place = tkr__names_slot(&load->library->definitions[kind], text, strlen(text));
    if (!tkr__load_check(load, place != NULL))
        return NULL;
    const bool defines_itself = kind == ASSET_GEOMETRY
                                    ? tkr__find_word(text, tkr__shape_words) >= 0
                                    : kinds[kind].may_be_path && strchr(text, '.');
    if (*place == MODEL_NONE && defines_itself)
        *place = place_in_json(load, value);
    if (*place == MODEL_NONE)
        report_unknown_name(load, kind, value);
    return load->reader.failed ? NULL : load->reader.json.root + *place;
}

struct resource *tkr__load_asset(struct scene_load *load, enum asset_kind kind,
                                 const struct json_value *value) {
    if (value->kind != JSON_STRING && value->kind != JSON_OBJECT)
        READ_FAIL(&load->reader, value, "a %s must be a name or a definition in { }, not %s",
                  tkr__asset_words[kind], tkr__json_describe(value->kind));
    if (!load->reader.failed && value->kind == JSON_STRING)
        value = find_definition(load, kind, value);
    const struct loaded_asset *asset = load->reader.failed ? NULL : asset_for(load, kind, value);
    return asset ? asset->resource : NULL;
}

static const struct json_value *get_table(struct scene_load *load, enum asset_kind kind) {
    return tkr__json_get_or(&load->reader, load->reader.json.root, tkr__table_words[kind],
                            &tkr__json_empty_object);
}

static void index_table(struct scene_load *load, enum asset_kind kind) {
    const struct json_value *table = get_table(load, kind);
    tkr__json_check_repeats(&load->reader, table);
    JSON_EACH (key, table) {
        uint32_t *place =
            tkr__names_slot(&load->library->definitions[kind], key->string, strlen(key->string));
        if (!tkr__load_check(load, place != NULL))
            return;
        *place = place_in_json(load, tkr__json_value_of(key));
    }
}

void tkr__load_tables(struct scene_load *load) {
    for (enum asset_kind kind = 0; kind < ASSET_KIND_COUNT; kind++)
        index_table(load, kind);
    for (enum asset_kind kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        const struct json_value *table = get_table(load, kind);
        JSON_EACH (key, table) {
            struct loaded_asset *asset = asset_for(load, kind, tkr__json_value_of(key));
            if (asset && !asset->name)
                asset->name = key->string;
        }
    }
}

// ---- Saving

// NULL if memory ran out. The pointer is valid until another asset is listed.
static struct saved_asset *list_asset(struct scene_save *save, enum asset_kind kind,
                                      struct resource *resource) {
    uint32_t *place = tkr__names_slot(&save->asset_places, &resource, sizeof resource);
    if (place && *place == MODEL_NONE &&
        ARRAY_PUSH(&save->assets, (struct saved_asset){resource, kind}))
        *place = (uint32_t)save->assets.count - 1;
    return tkr__save_check(save, place && *place != MODEL_NONE) ? &save->assets.items[*place]
                                                                : NULL;
}

static void take_name(struct scene_save *save, struct saved_asset *asset, const char *name) {
    uint32_t *last_number = tkr__names_slot(&save->names[asset->kind], name, strlen(name));
    if (tkr__save_check(save, last_number != NULL))
        *last_number = 1;
    asset->name = name;
}

// Names point into the file's text, so sorting by address gives the order of the file.
static int compare_places(const void *left, const void *right) {
    const char *a = ((const struct loaded_asset *)left)->name;
    const char *b = ((const struct loaded_asset *)right)->name;
    return (a > b) - (a < b);
}

void tkr__list_named_assets(struct scene_save *save, const struct library *library) {
    ARRAY(struct loaded_asset) named = {0};
    ARRAY_EACH (const struct loaded_asset, asset, &library->assets)
        if (asset->name)
            tkr__save_check(save, ARRAY_PUSH(&named, *asset));
    if (named.count > 0)
        qsort(named.items, named.count, sizeof *named.items, compare_places);
    ARRAY_EACH (const struct loaded_asset, loaded, &named) {
        struct resource *resource = loaded->kind == ASSET_MODEL
                                        ? &((struct model *)loaded->resource)->origin->resource
                                        : loaded->resource;
        struct saved_asset *asset = list_asset(save, loaded->kind, resource);
        if (asset && !asset->name)
            take_name(save, asset, loaded->name);
    }
    ARRAY_FREE(&named);
}

static void define(struct scene_save *save, const char *key, struct saved_asset asset) {
    const struct model_piece *piece = tkr__find_model_piece(save, asset.resource);
    if (!piece) {
        kinds[asset.kind].define(save, key, asset.resource);
        return;
    }
    tkr__json_open_inline(tkr__save_writer(save), key, '{');
    tkr__write_asset(save, "model", ASSET_MODEL, &piece->model->resource);
    tkr__json_number(tkr__save_writer(save), "mesh", (double)piece->mesh);
    if (piece->texture)
        tkr__json_string(tkr__save_writer(save), "texture", piece->texture);
    tkr__json_close(tkr__save_writer(save), '}');
}

void tkr__write_asset(struct scene_save *save, const char *key, enum asset_kind kind,
                      struct resource *resource) {
    struct saved_asset *asset = list_asset(save, kind, resource);
    if (!asset)
        return;
    if (save->is_first_run)
        asset->uses++;
    else if (asset->name)
        tkr__json_string(tkr__save_writer(save), key, asset->name);
    else
        define(save, key, *asset);
}

static bool needs_name(const struct scene_save *save, const struct saved_asset *asset) {
    if (asset->name || tkr__find_model_piece(save, asset->resource))
        return false;
    if (asset->kind == ASSET_GEOMETRY)
        return ((const struct geometry *)asset->resource)->shape.kind == SHAPE_NONE;
    return asset->kind != ASSET_MESH || asset->uses > 1;
}

// NULL if it came from no file.
static const char *file_of(const struct saved_asset *asset) {
    const struct texture *texture = (const struct texture *)asset->resource;
    switch (asset->kind) {
    case ASSET_PROGRAM:
        return ((const struct program *)asset->resource)->recipe.paths[STAGE_FRAGMENT];
    case ASSET_TEXTURE:
        return texture->file_count == 1 ? texture->files[0].path : NULL;
    case ASSET_MATERIAL:
        return tkr__material_unchanged_path(tkr__as_provider(asset->resource));
    case ASSET_MODEL:
        return ((const struct model_origin *)asset->resource)->path;
    default:
        return NULL;
    }
}

// After its file, its struct or its kind. NULL if memory ran out.
static symbol first_choice(const struct saved_asset *asset) {
    if (asset->kind == ASSET_PROVIDER)
        return tkr__as_provider(asset->resource)->names.items[0];
    const char *name = file_of(asset) ? tkr__path_name(file_of(asset)) : "";
    const symbol stem = tkr__intern_span(name, strcspn(name, "."));
    return stem && (!*stem || tkr__looks_like_numbers(stem)) ? tkr__asset_words[asset->kind] : stem;
}

static void choose_name(struct scene_save *save, struct saved_asset *asset) {
    struct name_table *taken = &save->names[asset->kind];
    const symbol stem = first_choice(asset);
    symbol name = stem;
    while (name && tkr__names_find(taken, name, strlen(name)) != MODEL_NONE) {
        uint32_t *last_number = tkr__names_slot(taken, stem, strlen(stem));
        char *numbered = tkr__format("%s %u", stem, (unsigned)++*last_number);
        name = numbered ? tkr__intern(numbered) : NULL;
        tkr__free(numbered);
    }
    if (tkr__save_check(save, name != NULL))
        take_name(save, asset, name);
}

void tkr__finish_listing_assets(struct scene_save *save) {
    tkr__json_open(tkr__save_writer(save), NULL, '[');
    for (size_t i = 0; i < save->assets.count && !save->failed; i++)
        define(save, NULL, save->assets.items[i]);
    tkr__json_close(tkr__save_writer(save), ']');
    ARRAY_EACH (struct saved_asset, asset, &save->assets)
        if (needs_name(save, asset))
            choose_name(save, asset);
}

void tkr__write_tables(struct scene_save *save) {
    for (enum asset_kind kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        const struct optional_entry table = tkr__entry_open(save, tkr__table_words[kind], '{');
        for (size_t i = 0; i < save->assets.count; i++) {
            const struct saved_asset asset = save->assets.items[i];
            if (asset.kind != kind || !asset.name)
                continue;
            tkr__set_subject(save, tkr__asset_words[kind], asset.name);
            define(save, asset.name, asset);
        }
        tkr__entry_close(save, &table, '}');
    }
}
