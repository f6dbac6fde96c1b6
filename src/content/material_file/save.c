// Writes a material's file. What has its default is left out.
#include "content/material_file/save.h"

#include "base/io/file.h"
#include "base/message.h"
#include "content/material_file/format.h"
#include "gpu/texture/texture.h"
#include "world/material.h"

#include <tukor/material_file.h>

#include <math.h>

void tkr__write_path(struct material_writer *save, const char *key, const char *path) {
    char *stored = save->writer.text.failed ? NULL : tkr__path_to_stored(save->path, path);
    save->writer.text.failed |= !stored;
    if (stored)
        tkr__json_string(&save->writer, key, stored);
    tkr__free(stored);
}

void tkr__write_word(struct material_writer *save, const char *key, const char *const words[],
                     unsigned index) {
    if (index != 0)
        tkr__json_string(&save->writer, key, words[index]);
}

void tkr__write_flag(struct material_writer *save, const char *key, bool flag, bool by_default) {
    if (flag != by_default)
        tkr__json_bool(&save->writer, key, flag);
}

static void write_byte(struct material_writer *save, const char *key, int number) {
    if (number != 0)
        tkr__json_number(&save->writer, key, fmin(number, UINT8_MAX));
}

static bool is_zero(const float color[4]) {
    return color[0] == 0 && color[1] == 0 && color[2] == 0 && color[3] == 0;
}

static void write_color(struct material_writer *save, const char *key, const float color[4]) {
    if (is_zero(color))
        return;
    tkr__json_open_inline(&save->writer, key, '[');
    for (size_t i = 0; i < 4; i++)
        tkr__json_number(&save->writer, NULL, color[i]);
    tkr__json_close(&save->writer, ']');
}

void tkr__write_strings(struct material_writer *save, const char *key, const symbol *strings,
                        size_t count) {
    if (count == 0)
        return;
    tkr__json_open_inline(&save->writer, key, '[');
    for (size_t i = 0; i < count; i++)
        tkr__json_string(&save->writer, NULL, strings[i]);
    tkr__json_close(&save->writer, ']');
}

// ---- Values

static void write_texture_files(struct material_writer *save, const struct texture *texture) {
    if (texture->file_count != CUBE_FACES) {
        tkr__write_path(save, "path", texture->files[0].path);
        return;
    }
    tkr__json_open(&save->writer, "cube", '[');
    for (int i = 0; i < CUBE_FACES; i++)
        tkr__write_path(save, NULL, texture->files[i].path);
    tkr__json_close(&save->writer, ']');
}

void tkr__write_texture(struct material_writer *save, const char *key, const struct path *path,
                        struct texture *texture) {
    const tkr_texture_options *options = &texture->wanted;
    const bool has_new_options =
        options->wrap == TKR_WRAP_BORDER || options->wrap_v == TKR_WRAP_BORDER || options->flip ||
        options->transparent || options->anisotropy || !is_zero(options->border);
    const bool has_options = has_new_options || options->wrap || options->wrap_v ||
                             options->filter || options->mipmaps || options->srgb;
    if (texture->file_count > 0 && texture->is_updated)
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "\"%s\" names the image \"%s\", but cannot hold the pixels that were changed "
                     "in it; change them again after loading the %s",
                     save->path, texture->files[0].path, save->what);
    if (texture->file_count == 0) {
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "the texture of \"%s\" came from no file, so \"%s\" cannot name it; set it "
                     "again after loading the material",
                     path->text, save->path);
        tkr__json_null(&save->writer, key);
    } else if (texture->file_count == 1 && !has_options &&
               !tkr__looks_like_numbers(tkr__path_name(texture->files[0].path))) {
        tkr__write_path(save, key, texture->files[0].path);
    } else {
        tkr__json_open(&save->writer, key, '{');
        write_texture_files(save, texture);
        tkr__write_word(save, "wrap", tkr__wrap_words, options->wrap);
        tkr__write_word(save, "wrap_v", tkr__wrap_words, options->wrap_v);
        tkr__write_word(save, "filter", tkr__filter_words, options->filter);
        tkr__write_word(save, "mipmaps", tkr__mipmaps_words, options->mipmaps);
        tkr__write_flag(save, "srgb", options->srgb, false);
        tkr__write_flag(save, "transparent", options->transparent, false);
        if (options->alpha_cutoff > 0)
            tkr__json_number(&save->writer, "alpha_cutoff", options->alpha_cutoff);
        tkr__write_flag(save, "flip", options->flip, false);
        write_byte(save, "anisotropy", options->anisotropy);
        write_color(save, "border", options->border);
        save->needs_version_2 |= has_new_options;
        tkr__json_close(&save->writer, '}');
    }
}

static void write_scalar(struct material_writer *save, const char *key, double number,
                         bool as_bool) {
    if (as_bool)
        tkr__json_bool(&save->writer, key, number != 0);
    else
        tkr__json_number(&save->writer, key, number);
}

static void write_run(struct material_writer *save, const char *key, const struct input *input,
                      size_t first, size_t count, bool as_bools) {
    // Infinity is written as a string, and a string on its own would name a texture.
    if (input->count == 1 && isfinite(tkr__input_number(input, 0))) {
        write_scalar(save, key, tkr__input_number(input, 0), as_bools);
        return;
    }
    tkr__json_open_inline(&save->writer, key, '[');
    for (size_t i = first; i < first + count; i++)
        write_scalar(save, NULL, tkr__input_number(input, i), as_bools);
    tkr__json_close(&save->writer, ']');
}

static void write_numbers(struct material_writer *save, const char *key, const struct input *input,
                          bool as_bools) {
    if (input->shape != INPUT_COLUMNS) {
        write_run(save, key, input, 0, input->count, as_bools);
        return;
    }
    tkr__json_open(&save->writer, key, '[');
    for (size_t first = 0; first < input->count; first += input->rows)
        write_run(save, NULL, input, first, input->rows, as_bools);
    tkr__json_close(&save->writer, ']');
}

// Counts one more entry, and gives its key. That is valid until the next entry.
static const char *start_entry(struct material_writer *save, const struct path *path,
                               uint32_t index) {
    save->key.length = 0;
    tkr__text_append_span(&save->key, path->text, path->length);
    if (index != NO_INDEX)
        tkr__text_format(&save->key, "[%u]", (unsigned)index);
    save->writer.text.failed |= save->key.failed;
    if (++save->entry_count > MOST_ENTRIES && !save->writer.text.failed) {
        tkr__error(TKR_CODE_LIMIT, "cannot save \"%s\": a %s file holds up to %d values",
                   save->path, save->what, MOST_ENTRIES);
        save->writer.text.failed = true;
    }
    return tkr__text_view(&save->key);
}

void tkr__write_value(struct material_writer *save, const struct path *path,
                      const struct input *input, bool as_bools) {
    if (input->shape != INPUT_TEXTURES) {
        write_numbers(save, start_entry(save, path, path->index), input, as_bools);
        return;
    }
    if (input->sampler == tkr__buffer_type()) {
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "\"%s\" cannot hold the buffer of \"%s\"; set it again after loading the %s",
                     save->path, path->text, save->what);
        return;
    }
    for (uint32_t i = 0; i < input->count; i++) {
        const uint32_t index = input->count > 1 ? tkr__path_element(path) + i : path->index;
        save->write_texture(save, start_entry(save, path, index), path,
                            (struct texture *)input->textures[i]);
    }
}

static void write_if_gathered(const struct path *path, const struct input *input, void *context) {
    struct material_writer *save = context;
    if (save->kept_left > 0) {
        save->kept_left--;
        return;
    }
    const struct slot *slot = tkr__layout_member(save->values->layout, path);
    tkr__write_value(save, path, input, slot && slot->type->scalar == SCALAR_BOOL);
}

bool tkr__is_superseded(const struct pending_value *pending) {
    for (const struct pending_value *later = pending->next; later; later = later->next)
        if (later->path.index == pending->path.index &&
            later->input.count >= pending->input.count &&
            tkr__paths_share_member(&later->path, &pending->path))
            return true;
    return false;
}

static struct optional_entry open_values(struct material_writer *save, const char *key) {
    save->entry_count = 0;
    return tkr__json_open_optional(&save->writer, key, '{');
}

void tkr__write_values(struct material_writer *save, struct values *values) {
    save->values = values;
    for (const struct pending_value *pending = values->pending; pending; pending = pending->next)
        save->kept_left++;
    const struct optional_entry used = open_values(save, "values");
    tkr__values_each(values, write_if_gathered, save);
    tkr__json_close_optional(&save->writer, &used, '}');
    const struct optional_entry unused = open_values(save, "unused_values");
    for (const struct pending_value *pending = values->pending; pending; pending = pending->next)
        if (!tkr__is_superseded(pending))
            tkr__write_value(save, &pending->path, &pending->input, false);
    tkr__json_close_optional(&save->writer, &unused, '}');
}

// `saved_children` is how many of its children the file has room for.
static void write_provider(struct material_writer *save, struct provider *provider,
                           size_t saved_children) {
    if (provider->children.count > saved_children)
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "\"%s\" cannot hold the components that were added to the %s; add them again "
                     "after loading it",
                     save->path, provider->names.items[0]);
    tkr__write_strings(save, "struct_names", provider->names.items + 1, provider->names.count - 1);
    if (!provider->values)
        return;
    tkr__write_flag(save, "allow_unknown", provider->values->allows_unknown, false);
    tkr__write_values(save, provider->values);
}

// ---- The program

static void write_stage(struct material_writer *save, const struct recipe *recipe,
                        enum stage stage) {
    const bool only_captures =
        stage == STAGE_FRAGMENT && !recipe->names[stage] && recipe->names[STAGE_VERTEX];
    save->needs_version_2 |= only_captures || (stage >= PAIR_COUNT && recipe->names[stage]);
    if (only_captures)
        tkr__json_null(&save->writer, tkr__stage_words[stage]);
    if (!recipe->names[stage])
        return;
    if (!recipe->texts[stage]) {
        tkr__write_path(save, tkr__stage_words[stage], recipe->paths[stage]);
        return;
    }
    tkr__json_open(&save->writer, tkr__stage_words[stage], '{');
    if (recipe->paths[stage])
        tkr__write_path(save, "path", recipe->paths[stage]);
    tkr__json_open(&save->writer, "text", '[');
    for (const char *line = recipe->texts[stage]; line;) {
        const size_t length = strcspn(line, "\n");
        tkr__json_span(&save->writer, NULL, line, length);
        line = line[length] ? line + length + 1 : NULL;
    }
    tkr__json_close(&save->writer, ']');
    tkr__json_close(&save->writer, '}');
}

void tkr__write_recipe(struct material_writer *save, const struct recipe *recipe) {
    for (size_t i = 0; i < STAGE_COUNT; i++)
        write_stage(save, recipe, tkr__stage_order[i]);
    tkr__write_strings(save, "defines", recipe->defines.items, recipe->defines.count);
    if (recipe->aliases.count > 0) {
        tkr__json_open(&save->writer, "aliases", '{');
        ARRAY_EACH (const tkr_alias, alias, &recipe->aliases)
            tkr__json_string(&save->writer, alias->name, alias->target);
        tkr__json_close(&save->writer, '}');
    }
}

static void write_program(struct material_writer *save, struct program *program) {
    tkr__json_open(&save->writer, "program", '{');
    tkr__write_recipe(save, &program->recipe);
    write_provider(save, &program->provider, 0);
    tkr__json_close(&save->writer, '}');
}

// ---- The material

static void write_blending(struct material_writer *save, const tkr_blending *blending) {
    tkr__json_open(&save->writer, "blending", '{');
    tkr__write_word(save, "source", tkr__factor_words, blending->source);
    tkr__write_word(save, "destination", tkr__factor_words, blending->destination);
    tkr__write_word(save, "source_alpha", tkr__factor_words, blending->source_alpha);
    tkr__write_word(save, "destination_alpha", tkr__factor_words, blending->destination_alpha);
    tkr__write_word(save, "operation", tkr__operation_words, blending->operation);
    write_color(save, "constant", blending->constant);
    tkr__json_close(&save->writer, '}');
}

static void write_stencil(struct material_writer *save, const tkr_stencil *stencil) {
    tkr__json_open(&save->writer, "stencil", '{');
    tkr__write_word(save, "test", tkr__stencil_test_words, stencil->test);
    tkr__write_word(save, "on_pass", tkr__stencil_action_words, stencil->on_pass);
    tkr__write_word(save, "on_fail", tkr__stencil_action_words, stencil->on_fail);
    tkr__write_word(save, "on_depth_fail", tkr__stencil_action_words, stencil->on_depth_fail);
    write_byte(save, "reference", stencil->reference);
    write_byte(save, "read_mask", stencil->read_mask);
    write_byte(save, "write_mask", stencil->write_mask);
    tkr__json_close(&save->writer, '}');
}

void tkr__write_pipeline(struct material_writer *save, const tkr_pipeline *pipeline) {
    tkr__json_open(&save->writer, "pipeline", '{');
    tkr__write_word(save, "blend", tkr__blend_words, pipeline->blend);
    tkr__write_word(save, "depth_test", tkr__depth_test_words, pipeline->depth_test);
    tkr__write_word(save, "cull", tkr__cull_words, pipeline->cull);
    tkr__write_flag(save, "depth_write", !pipeline->no_depth_write, true);
    tkr__write_flag(save, "color_write", !pipeline->no_color_write, true);
    if (pipeline->depth_bias != 0)
        tkr__json_number(&save->writer, "depth_bias", pipeline->depth_bias);
    tkr__write_flag(save, "wireframe", pipeline->wireframe, false);
    if (pipeline->blend == TKR_BLEND_CUSTOM)
        write_blending(save, &pipeline->blending);
    if (pipeline->stencil.test != TKR_STENCIL_OFF)
        write_stencil(save, &pipeline->stencil);
    save->needs_version_2 |= pipeline->wireframe || pipeline->blend == TKR_BLEND_CUSTOM ||
                             pipeline->stencil.test != TKR_STENCIL_OFF;
    tkr__json_close(&save->writer, '}');
}

static void write_material(struct material_writer *save, struct material *material) {
    tkr__json_open(&save->writer, NULL, '{');
    tkr__json_string(&save->writer, "format", FORMAT_NAME);
    tkr__json_number(&save->writer, "version", 1);
    const size_t version_digit = save->writer.text.length - 1;
    write_program(save, tkr__material_program(material));
    tkr__write_pipeline(save, &material->pipeline);
    if (material->bounds_padding >= 0)
        tkr__json_number(&save->writer, "bounds_padding", material->bounds_padding);
    write_provider(save, &material->provider, 1);
    tkr__json_close(&save->writer, '}');
    // An older Tukor can read the file, unless the rest turned out to use something new.
    if (save->needs_version_2 && !save->writer.text.failed)
        save->writer.text.chars[version_digit] = '2';
}

static bool can_be_saved(struct material *material, const char *path) {
    const struct program *program = tkr__material_program(material);
    if (material->provider.resource.failed) {
        tkr__error(TKR_CODE_WRONG_STATE,
                   "\"%s\" was left as it is, since the material did not load and holds nothing",
                   path);
        return false;
    }
    return REQUIRE(program && program->recipe.name, "the material has no shaders to name") &&
           tkr__gather(&material->provider);
}

bool tkr_material_save_(tkr_site site, tkr_material material, const char *path) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    if (!self || !REQUIRE(path, "the path is NULL") || !can_be_saved(self, path))
        return false;
    struct material_writer save = {
        .path = path, .what = "material", .write_texture = tkr__write_texture};
    write_material(&save, self);
    const struct text *text = &save.writer.text;
    const bool fits = text->length <= MATERIAL_FILE_SIZE_LIMIT;
    if (!fits)
        tkr__error(TKR_CODE_LIMIT, "cannot save \"%s\": a material file holds up to %d MiB", path,
                   MATERIAL_FILE_SIZE_LIMIT >> 20);
    const bool is_saved = fits && !text->failed && tkr__file_write(path, text->chars, text->length);
    tkr__text_free(&save.writer.text);
    tkr__text_free(&save.key);
    return is_saved;
}
