// Makes a material from what its file says.
#include "content/material_file/load.h"

#include "base/text.h"
#include "content/material_file/fingerprint.h"
#include "content/material_file/format.h"
#include "gpu/texture/texture.h"
#include "provider/provider.h"
#include "uniform/diagnose.h"
#include "world/material.h"

#include <tukor/material_file.h>
#include <tukor/provider.h>

struct loaded_material {
    struct material material;
    symbol path;
    uint64_t fingerprint; // as it was loaded
    ARRAY(tkr_id) parts;  // the handles that were made for it
};

// ---- The material and its parts

static void retire_parts(struct resource *resource) {
    ARRAY_EACH (const tkr_id, id, &((struct loaded_material *)resource)->parts) {
        struct resource *part = tkr__peek(*id);
        if (part)
            tkr__retire(part);
    }
}

static void free_material(struct resource *resource) {
    ARRAY_FREE(&((struct loaded_material *)resource)->parts);
    tkr__provider_free(resource);
}

static const struct provider_class loaded_class = {{KIND_MATERIAL, free_material, retire_parts},
                                                   TKR_PROVIDER_MATERIAL};

static struct loaded_material *new_material(symbol path) {

    struct loaded_material *loaded = tkr__material_allocate(sizeof *loaded, &loaded_class);
    if (!loaded)
        return NULL;
    loaded->path = path;
    return tkr__publish(&loaded->material.provider.resource) == FAILED_ID ? NULL : loaded;
}

// Takes over a new handle. NULL after a message.
static struct resource *adopt(struct loaded_material *loaded, tkr_id id) {
    struct resource *part = tkr__peek(id);
    if (!part || ARRAY_PUSH(&loaded->parts, id))
        return part;
    tkr__retire(part);
    return NULL;
}

bool tkr__report_at_line(const char *file, int line) {
    char *text = tkr__format("%s:%d", file, line);
    const symbol site = text ? tkr__intern(text) : NULL;
    tkr__free(text);
    if (site)
        tkr__call.site = site;
    return site != NULL;
}

// ---- Values

tkr_texture tkr__entry_load_texture(const char *file, const struct document_entry *entry) {
    char *paths[COUNT_OF(entry->paths)] = {NULL};
    int count = 0;
    for (; count < entry->path_count; count++) {
        paths[count] = tkr__path_from_stored(file, entry->paths[count]);
        if (!paths[count])
            break;
    }
    tkr_texture handle = {FAILED_ID};
    if (count == CUBE_FACES)
        handle = tkr_texture_load_cube_with_(tkr__call.site, (const char **)paths, &entry->options);
    else if (count == entry->path_count)
        handle = tkr_texture_load_with_(tkr__call.site, paths[0], &entry->options);
    while (count > 0)
        tkr__free(paths[--count]);
    return handle;
}

static bool fits(struct element place, const struct input *input) {
    return place.slot && tkr__input_per_element(input, place.slot, place.index) &&
           tkr__input_first_inexact(input, place.slot->type->scalar) == input->count;
}

bool tkr__entry_store(struct values *values, const struct document_entry *entry,
                      const struct input *input) {
    const struct path path = tkr__path_parse(entry->name);
    const struct element place = tkr__layout_find(values->layout, &path);
    if (fits(place, input))
        return tkr__values_set(values, entry->name, input);
    if (place.slot && !entry->is_unused)
        tkr__report_wrong_type(tkr__call.site, place, input);
    const bool may_be_typo = !place.slot && !entry->is_unused;
    values->has_unreported |= may_be_typo;
    return tkr__pending_store(&values->pending, &path, input, may_be_typo ? tkr__call.site : NULL);
}

struct input tkr__entry_input(const struct document_entry *entry, struct resource *const *texture) {
    if (!*texture)
        return (struct input){.shape = entry->rows ? INPUT_COLUMNS : INPUT_FLAT,
                              .count = entry->numbers.count,
                              .doubles = entry->numbers.items,
                              .rows = entry->rows};
    return (struct input){
        .shape = INPUT_TEXTURES,
        .count = 1,
        .textures = texture,
        .sampler = (*texture)->failed ? NULL : ((const struct texture *)*texture)->sampler};
}

static bool set_entry(struct loaded_material *loaded, struct provider *provider,
                      const struct document_entry *entry) {
    if (!tkr__report_at_line(loaded->path, entry->line))
        return false;
    struct resource *texture =
        entry->path_count ? adopt(loaded, tkr__entry_load_texture(loaded->path, entry).id) : NULL;
    if (entry->path_count && !texture)
        return false;
    const struct input input = tkr__entry_input(entry, &texture);
    return tkr__entry_store(provider->values, entry, &input);
}

static bool fill_provider(struct loaded_material *loaded, struct provider *provider,
                          const struct provider_record *record) {
    ARRAY_EACH (const char *const, name, &record->struct_names)
        if (!tkr_add_struct_name_(tkr__call.site, provider->resource.id, *name))
            return false;
    if (!tkr__gather(provider) || !tkr__values_adopt(&provider->values, provider->layout))
        return false;
    provider->values->allows_unknown = record->allows_unknown;
    ARRAY_EACH (const struct document_entry, entry, &record->entries)
        if (!set_entry(loaded, provider, entry))
            return false;
    const struct provider_ref ref = tkr__ref_of(provider);
    tkr__ref_touch(&ref);
    tkr__report_unknown_at_close();
    return true;
}

// ---- Loading

static struct program *add_program(struct loaded_material *loaded, tkr_program handle) {
    struct program *program = (struct program *)adopt(loaded, handle.id);
    return program && tkr__provider_append(&loaded->material.provider, &program->provider) ? program
                                                                                           : NULL;
}

tkr_program tkr__document_load_program(const char *file, const struct document *document) {
    char *paths[STAGE_COUNT] = {NULL};
    bool has_paths = tkr__report_at_line(file, document->program_line);
    for (int stage = 0; stage < STAGE_COUNT && has_paths; stage++) {
        if (document->paths[stage]) {
            paths[stage] = tkr__path_from_stored(file, document->paths[stage]);
            has_paths = paths[stage] != NULL;
        }
    }
    tkr_program_desc desc = tkr__describe_stages((const char *const *)paths, document->texts);
    desc.defines = document->defines.items;
    desc.define_count = document->defines.count;
    desc.aliases = document->aliases.items;
    desc.alias_count = document->aliases.count;
    const tkr_program program =
        has_paths ? tkr_program_new_(tkr__call.site, &desc) : (tkr_program){FAILED_ID};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(paths[stage]);
    return program;
}

static bool fill_material(struct loaded_material *loaded, const struct document *document) {
    loaded->material.pipeline = document->pipeline;
    loaded->material.bounds_padding = document->bounds_padding;
    struct program *program =
        add_program(loaded, tkr__document_load_program(loaded->path, document));
    return program && fill_provider(loaded, &program->provider, &document->program) &&
           fill_provider(loaded, &loaded->material.provider, &document->material);
}

// Draws in magenta, and takes any value in silence, as a program that failed does.
static bool fill_placeholder(struct loaded_material *loaded) {
    loaded->material.provider.resource.failed = true;
    struct program *program = add_program(
        loaded, tkr_program_load_(tkr__call.site, "tukor/failed.vert", "tukor/failed.frag"));
    if (!program)
        return false;
    program->provider.resource.failed = true;
    program->provider.interface->resource.failed = true;
    return true;
}

// `document` is NULL if the file could not be read.
static tkr_id make_material(const char *path, const struct document *document) {
    const symbol interned = path ? tkr__intern(path) : NULL;
    struct loaded_material *loaded = interned || !path ? new_material(interned) : NULL;
    if (!loaded)
        return FAILED_ID;
    struct resource *resource = &loaded->material.provider.resource;
    if (document ? fill_material(loaded, document) : fill_placeholder(loaded)) {
        loaded->fingerprint = tkr__fingerprint(&loaded->material.provider);
        return resource->id;
    }
    tkr__retire(resource);
    return FAILED_ID;
}

tkr_material tkr_material_load_(tkr_site site, const char *path) {
    if (!ENTER(site))
        return (tkr_material){FAILED_ID};
    struct file file = {0};
    struct document document = {0};
    const bool is_read = REQUIRE(path, "the path is NULL") &&
                         tkr__file_read_text(&file, path, "material", MATERIAL_FILE_SIZE_LIMIT) &&
                         tkr__document_read(&document, &file);
    const tkr_id id = make_material(file.path, is_read ? &document : NULL);
    tkr__document_free(&document);
    tkr__file_free(&file);
    return (tkr_material){id};
}

const char *tkr_material_get_path_(tkr_site site, tkr_material material) {
    const struct material *self = ENTER_QUERY(site) ? tkr__material_resolve(material) : NULL;
    const bool is_loaded = self && self->provider.resource.class == &loaded_class.resource;
    return is_loaded ? ((const struct loaded_material *)self)->path : NULL;
}

const char *tkr__material_unchanged_path(const struct provider *material) {
    const struct loaded_material *loaded = (const struct loaded_material *)material;
    return material->resource.class == &loaded_class.resource &&
                   (material->resource.failed || loaded->fingerprint == tkr__fingerprint(material))
               ? loaded->path
               : NULL;
}
