// Programs, textures and materials in a scene file. They are written as in a material file, except
// that materials can share a program or a texture by its name.
#include "content/material_file/fingerprint.h"
#include "content/material_file/format.h"
#include "content/material_file/load.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "world/tree.h"

#include <tukor/material.h>
#include <tukor/material_file.h>

// ---- Loading

tkr_id tkr__make_program(struct scene_load *load, const struct json_value *definition) {
    if (definition == &tkr__json_empty_object)
        return tkr_program_load_(load->site, "tukor/lit.vert", "tukor/phong.frag").id;
    struct document document = {.program.leaves_textures = true};
    if (tkr__json_require(&load->reader, definition, JSON_OBJECT, "a program"))
        tkr__document_read_program(&load->reader, definition, &document);
    const tkr_id id = load->reader.failed
                          ? FAILED_ID
                          : tkr__document_load_program(load->library->path, &document).id;
    tkr__document_free(&document);
    tkr__load_check(load, id != FAILED_ID);
    tkr__load_provider_keys(load, definition, id);
    return id;
}

tkr_id tkr__make_texture(struct scene_load *load, const struct json_value *definition) {
    struct document_entry entry = {.name = "texture"};
    if (definition->kind != JSON_STRING)
        tkr__json_require(&load->reader, definition, JSON_OBJECT, "a texture that is no path");
    if (!load->reader.failed)
        tkr__entry_read(&load->reader, definition, &entry);
    tkr__at_line(load, definition);
    return load->reader.failed ? FAILED_ID
                               : tkr__entry_load_texture(load->library->path, &entry).id;
}

static void load_program_key(struct scene_load *load, const struct json_value *value,
                             struct material *material) {
    const struct provider_ref ref = tkr__ref_of(&material->provider);
    struct provider *old = tkr__first_child(&material->provider, TKR_PROVIDER_PROGRAM);
    struct resource *program =
        value->kind == JSON_NULL ? NULL : tkr__load_asset(load, ASSET_PROGRAM, value);
    if (!load->reader.failed && tkr__as_provider(program) != old)
        tkr__load_check(load, tkr__replace_child(&ref, old, tkr__as_provider(program)));
}

void tkr__load_material_keys(struct scene_load *load, const struct json_value *entry,
                             struct material *material) {
    static const char *const keys[] = {"program", "pipeline", "bounds_padding", PROVIDER_KEYS,
                                       NULL};
    const tkr_material handle = {material->provider.resource.id};
    if (!tkr__check_entry(load, entry, "a material", keys))
        return;
    if (tkr__json_get(entry, "program"))
        load_program_key(load, tkr__json_get(entry, "program"), material);
    tkr_pipeline pipeline = {0};
    tkr__pipeline_read(&load->reader, entry, &pipeline);
    const float padding = tkr__json_get_float(&load->reader, entry, "bounds_padding", -1);
    if (!load->reader.failed && tkr__json_get(entry, "pipeline"))
        tkr__load_check(load, tkr_material_set_pipeline_(load->site, handle, &pipeline));
    if (!load->reader.failed && padding >= 0)
        tkr__load_check(load, tkr_material_set_bounds_padding_(load->site, handle, padding));
    tkr__load_provider_keys(load, entry, handle.id);
}

static tkr_id load_material_file(struct scene_load *load, const struct json_value *value) {
    const char *stored = tkr__json_name(&load->reader, value, "the path of a material");
    char *path = load->reader.failed ? NULL : tkr__path_from_stored(load->library->path, stored);
    const tkr_id id = path ? tkr_material_load_(tkr__at_line(load, value), path).id : FAILED_ID;
    tkr__load_check(load, tkr_ok_(id));
    tkr__free(path);
    return id;
}

tkr_id tkr__make_material(struct scene_load *load, const struct json_value *definition) {
    if (definition->kind == JSON_STRING)
        return load_material_file(load, definition);
    const struct json_value *given = tkr__json_get(definition, "program");
    const struct resource *program = given && given->kind != JSON_NULL
                                         ? tkr__load_asset(load, ASSET_PROGRAM, given)
                                         : tkr__default_asset(load, ASSET_PROGRAM);
    const tkr_id id =
        program ? tkr_material_new_(load->site, (tkr_program){program->id}).id : FAILED_ID;
    if (tkr__load_check(load, id != FAILED_ID))
        tkr__load_material_keys(load, definition, (struct material *)tkr__peek(id));
    return id;
}

// ---- Saving

void tkr__define_program(struct scene_save *save, const char *key, struct resource *resource) {
    struct program *program = (struct program *)resource;
    const struct provider_ref ref = tkr__ref_of(&program->provider);
    tkr__json_open(tkr__save_writer(save), key, '{');
    if (program->recipe.name) {
        tkr__write_recipe(&save->out, &program->recipe);
    } else {
        tkr__report_unsaved(save, "the shaders", NULL, "it was given none, so it draws in magenta");
        tkr__json_string(tkr__save_writer(save), "vertex", "tukor/failed.vert");
        tkr__json_string(tkr__save_writer(save), "fragment", "tukor/failed.frag");
    }
    tkr__write_provider_keys(save, &ref, NULL);
    ARRAY_EACH (struct provider *, child, &program->provider.children)
        tkr__report_unsaved(save, "the child", (*child)->names.items[0],
                            "add it again after loading the scene");
    tkr__json_close(tkr__save_writer(save), '}');
}

void tkr__write_texture_use(struct material_writer *out, const char *key, const struct path *path,
                            struct texture *texture) {
    struct scene_save *save = (struct scene_save *)out;
    if (texture->file_count > 0 || tkr__find_model_piece(save, &texture->resource))
        tkr__write_asset(save, key, ASSET_TEXTURE, &texture->resource);
    else
        tkr__report_unsaved(save, "the texture", path->text,
                            "it came from no file, so set it again after loading the scene");
}

void tkr__define_texture(struct scene_save *save, const char *key, struct resource *resource) {
    const struct path path = tkr__path_parse(key ? key : "");
    tkr__write_texture(&save->out, key, &path, (struct texture *)resource);
}

static bool is_first_program(const struct provider *material, struct provider *child) {
    return child == tkr__first_child(material, TKR_PROVIDER_PROGRAM);
}

void tkr__write_material_keys(struct scene_save *save, struct material *material,
                              const struct origin_mesh *baseline) {
    static const tkr_pipeline default_pipeline;
    struct json_writer *writer = tkr__save_writer(save);
    struct provider *program = tkr__first_child(&material->provider, TKR_PROVIDER_PROGRAM);
    if (!program)
        tkr__json_null(writer, "program");
    else if (!baseline || program->resource.id != baseline->program)
        tkr__write_asset(save, "program", ASSET_PROGRAM, &program->resource);
    if (tkr__pipeline_fingerprint(&material->pipeline) !=
        tkr__pipeline_fingerprint(baseline ? &baseline->pipeline : &default_pipeline))
        tkr__write_pipeline(&save->out, &material->pipeline);
    if (material->bounds_padding >= 0)
        tkr__json_number(writer, "bounds_padding", material->bounds_padding);
    struct values *old_values = baseline ? baseline->values : NULL;
    const struct provider_ref ref = tkr__ref_of(&material->provider);
    const struct provider_ref old = {.values = &old_values};
    tkr__write_provider_keys(save, &ref, baseline ? &old : NULL);
    tkr__write_added(save, &material->provider, is_first_program, false);
}

void tkr__define_material(struct scene_save *save, const char *key, struct resource *resource) {
    const char *path = tkr__material_unchanged_path(tkr__as_provider(resource));
    if (path) {
        tkr__write_path(&save->out, key, path);
        return;
    }
    tkr__json_open(tkr__save_writer(save), key, '{');
    tkr__write_material_keys(save, (struct material *)resource, NULL);
    tkr__json_close(tkr__save_writer(save), '}');
}
