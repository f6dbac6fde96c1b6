// Writes a material's file. What has its default is left out.
#include "base/io/file.h"
#include "base/message.h"
#include "content/material_file/format.h"
#include "content/material_file/paths.h"
#include "content/material_file/writer.h"
#include "gpu/texture/texture.h"
#include "world/material.h"

#include <tukor/material_file.h>

#include <math.h>

struct save {
    struct writer writer;
    const char *path;
    struct values *values; // being written
    size_t kept_left;      // values still to be visited before the gathered ones
    size_t entry_count;    // in the set being written
};

static void append(struct save *save, const char *text) {
    tkr__text_append(&save->writer.text, text);
}

static void write_path(struct save *save, const char *path) {
    char *stored = save->writer.text.failed ? NULL : tkr__path_to_stored(save->path, path);
    if (stored)
        tkr__write_string(&save->writer, stored);
    else
        save->writer.text.failed = true;
    tkr__free(stored);
}

static void write_word(struct save *save, const char *key, const char *const words[],
                       unsigned index) {
    if (index == 0)
        return;
    tkr__write_key(&save->writer, key);
    tkr__write_string(&save->writer, words[index]);
}

static void write_flag(struct save *save, const char *key, bool flag, bool by_default) {
    if (flag == by_default)
        return;
    tkr__write_key(&save->writer, key);
    append(save, flag ? "true" : "false");
}

static void write_strings(struct save *save, const char *key, const symbol *strings, size_t count) {
    if (count == 0)
        return;
    tkr__write_key(&save->writer, key);
    for (size_t i = 0; i < count; i++) {
        append(save, i ? ", " : "[");
        tkr__write_string(&save->writer, strings[i]);
    }
    append(save, "]");
}

// ---- Values

static void write_name(struct save *save, const struct path *path, uint32_t index) {
    struct text name = {0};
    tkr__text_append_span(&name, path->text, path->length);
    if (index != NO_INDEX)
        tkr__text_format(&name, "[%u]", (unsigned)index);
    save->writer.text.failed |= name.failed;
    tkr__write_key(&save->writer, tkr__text_view(&name));
    tkr__text_free(&name);
    if (++save->entry_count > MOST_ENTRIES && !save->writer.text.failed) {
        tkr__error(TKR_CODE_LIMIT, "cannot save \"%s\": a material file holds up to %d values",
                   save->path, MOST_ENTRIES);
        save->writer.text.failed = true;
    }
}

static void write_texture_files(struct save *save, const struct texture *texture) {
    const bool is_cube = texture->file_count == CUBE_FACES;
    tkr__write_key(&save->writer, is_cube ? "cube" : "path");
    if (!is_cube) {
        write_path(save, texture->files[0].path);
        return;
    }
    tkr__write_open(&save->writer, "[");
    for (int i = 0; i < CUBE_FACES; i++) {
        tkr__write_item(&save->writer);
        write_path(save, texture->files[i].path);
    }
    tkr__write_close(&save->writer, "]");
}

static void write_texture(struct save *save, const struct path *path,
                          const struct texture *texture) {
    const tkr_texture_options *options = &texture->wanted;
    if (texture->file_count == 0) {
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "the texture of \"%s\" came from no file, so \"%s\" cannot name it; set it "
                     "again after loading the material",
                     path->text, save->path);
        append(save, "null");
        return;
    }
    const bool has_options =
        options->wrap || options->wrap_v || options->filter || options->mipmaps || options->srgb;
    if (texture->file_count == 1 && !has_options &&
        !tkr__looks_like_numbers(tkr__path_name(texture->files[0].path))) {
        write_path(save, texture->files[0].path);
        return;
    }
    tkr__write_open(&save->writer, "{");
    write_texture_files(save, texture);
    write_word(save, "wrap", tkr__wrap_words, options->wrap);
    write_word(save, "wrap_v", tkr__wrap_words, options->wrap_v);
    write_word(save, "filter", tkr__filter_words, options->filter);
    write_word(save, "mipmaps", tkr__mipmaps_words, options->mipmaps);
    write_flag(save, "srgb", options->srgb, false);
    tkr__write_close(&save->writer, "}");
}

static void write_run(struct save *save, const struct input *input, size_t first, size_t count,
                      bool as_bools) {
    // A string on its own would name a texture.
    const bool is_bare = input->count == 1 && isfinite(tkr__input_number(input, 0));
    append(save, is_bare ? "" : "[");
    for (size_t i = first; i < first + count; i++) {
        append(save, i > first ? ", " : "");
        if (as_bools)
            append(save, tkr__input_number(input, i) != 0 ? "true" : "false");
        else
            tkr__write_number(&save->writer, tkr__input_number(input, i));
    }
    append(save, is_bare ? "" : "]");
}

static void write_numbers(struct save *save, const struct input *input, bool as_bools) {
    if (input->shape != INPUT_COLUMNS) {
        write_run(save, input, 0, input->count, as_bools);
        return;
    }
    tkr__write_open(&save->writer, "[");
    for (size_t first = 0; first < input->count; first += input->rows) {
        tkr__write_item(&save->writer);
        write_run(save, input, first, input->rows, as_bools);
    }
    tkr__write_close(&save->writer, "]");
}

static void write_value(struct save *save, const struct path *path, const struct input *input,
                        bool as_bools) {
    if (input->shape != INPUT_TEXTURES) {
        write_name(save, path, path->index);
        write_numbers(save, input, as_bools);
        return;
    }
    for (uint32_t i = 0; i < input->count; i++) {
        write_name(save, path, input->count > 1 ? tkr__path_element(path) + i : path->index);
        write_texture(save, path, (const struct texture *)input->textures[i]);
    }
}

static void write_if_gathered(const struct path *path, const struct input *input, void *context) {
    struct save *save = context;
    if (save->kept_left > 0) {
        save->kept_left--;
        return;
    }
    const struct slot *slot = tkr__layout_member(save->values->layout, path);
    write_value(save, path, input, slot && slot->type->scalar == SCALAR_BOOL);
}

static bool is_superseded(const struct kept *kept) {
    for (const struct kept *later = kept->next; later; later = later->next)
        if (later->path.index == kept->path.index && later->input.count >= kept->input.count &&
            tkr__paths_share_member(&later->path, &kept->path))
            return true;
    return false;
}

static void open_values(struct save *save, const char *key) {
    tkr__write_key(&save->writer, key);
    tkr__write_open(&save->writer, "{");
    save->entry_count = 0;
}

static bool has_gathered_value(struct values *values) {
    ARRAY_EACH (const struct slot, slot, &values->layout->slots)
        if (tkr__slot_is_set(values, slot))
            return true;
    return false;
}

static void write_values(struct save *save, struct values *values) {
    if (has_gathered_value(values)) {
        save->values = values;
        for (const struct kept *kept = values->kept; kept; kept = kept->next)
            save->kept_left++;
        open_values(save, "values");
        tkr__values_each(values, write_if_gathered, save);
        tkr__write_close(&save->writer, "}");
    }
    if (values->kept) {
        open_values(save, "unused_values");
        for (const struct kept *kept = values->kept; kept; kept = kept->next)
            if (!is_superseded(kept))
                write_value(save, &kept->path, &kept->input, false);
        tkr__write_close(&save->writer, "}");
    }
}

// `saved_children` is how many of its components the file has room for.
static void write_provider(struct save *save, struct provider *provider, size_t saved_children) {
    if (provider->children.count > saved_children)
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "\"%s\" cannot hold the components that were added to the %s; add them again "
                     "after loading it",
                     save->path, provider->names.items[0]);
    write_strings(save, "struct_names", provider->names.items + 1, provider->names.count - 1);
    if (!provider->values)
        return;
    write_flag(save, "allow_unknown", provider->values->allows_unknown, false);
    write_values(save, provider->values);
}

// ---- The program

static void write_lines(struct save *save, const char *text) {
    tkr__write_open(&save->writer, "[");
    for (const char *line = text; line;) {
        const size_t length = strcspn(line, "\n");
        tkr__write_item(&save->writer);
        tkr__write_span(&save->writer, line, length);
        line = line[length] ? line + length + 1 : NULL;
    }
    tkr__write_close(&save->writer, "]");
}

static void write_stage(struct save *save, const struct recipe *recipe, enum stage stage) {
    tkr__write_key(&save->writer, tkr__stage_words[stage]);
    if (!recipe->texts[stage]) {
        write_path(save, recipe->paths[stage]);
        return;
    }
    tkr__write_open(&save->writer, "{");
    if (recipe->paths[stage]) {
        tkr__write_key(&save->writer, "path");
        write_path(save, recipe->paths[stage]);
    }
    tkr__write_key(&save->writer, "text");
    write_lines(save, recipe->texts[stage]);
    tkr__write_close(&save->writer, "}");
}

static void write_program(struct save *save, struct program *program) {
    const struct recipe *recipe = &program->recipe;
    tkr__write_key(&save->writer, "program");
    tkr__write_open(&save->writer, "{");
    write_stage(save, recipe, STAGE_VERTEX);
    write_stage(save, recipe, STAGE_FRAGMENT);
    write_strings(save, "defines", recipe->defines.items, recipe->defines.count);
    if (recipe->aliases.count > 0) {
        tkr__write_key(&save->writer, "aliases");
        tkr__write_open(&save->writer, "{");
        ARRAY_EACH (const tkr_alias, alias, &recipe->aliases) {
            tkr__write_key(&save->writer, alias->name);
            tkr__write_string(&save->writer, alias->target);
        }
        tkr__write_close(&save->writer, "}");
    }
    write_provider(save, &program->provider, 0);
    tkr__write_close(&save->writer, "}");
}

// ---- The material

static void write_pipeline(struct save *save, const tkr_pipeline *pipeline) {
    tkr__write_key(&save->writer, "pipeline");
    tkr__write_open(&save->writer, "{");
    write_word(save, "blend", tkr__blend_words, pipeline->blend);
    write_word(save, "depth_test", tkr__depth_test_words, pipeline->depth_test);
    write_word(save, "cull", tkr__cull_words, pipeline->cull);
    write_flag(save, "depth_write", !pipeline->no_depth_write, true);
    write_flag(save, "color_write", !pipeline->no_color_write, true);
    if (pipeline->depth_bias != 0) {
        tkr__write_key(&save->writer, "depth_bias");
        tkr__write_number(&save->writer, pipeline->depth_bias);
    }
    tkr__write_close(&save->writer, "}");
}

static void write_material(struct save *save, struct material *material) {
    tkr__write_open(&save->writer, "{");
    tkr__write_key(&save->writer, "format");
    tkr__write_string(&save->writer, FORMAT_NAME);
    tkr__write_key(&save->writer, "version");
    tkr__write_number(&save->writer, FORMAT_VERSION);
    write_program(save, tkr__material_program(material));
    write_pipeline(save, &material->pipeline);
    if (material->bounds_padding >= 0) {
        tkr__write_key(&save->writer, "bounds_padding");
        tkr__write_number(&save->writer, material->bounds_padding);
    }
    write_provider(save, &material->provider, 1);
    tkr__write_close(&save->writer, "}\n");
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
    struct save save = {.path = path};
    write_material(&save, self);
    const struct text *text = &save.writer.text;
    const bool fits = text->length <= MATERIAL_FILE_SIZE_LIMIT;
    if (!fits)
        tkr__error(TKR_CODE_LIMIT, "cannot save \"%s\": a material file holds up to %d MiB", path,
                   MATERIAL_FILE_SIZE_LIMIT >> 20);
    const bool is_saved = fits && !text->failed && tkr__file_write(path, text->chars, text->length);
    tkr__text_free(&save.writer.text);
    return is_saved;
}
