// Reads the JSON of a material file into a document.
#include "content/material_file/document.h"

#include "base/assert.h"
#include "base/text.h"
#include "content/material_file/format.h"
#include "gpu/draw/pipeline.h"
#include "uniform/path.h"

#include <math.h>
#include <stdlib.h>

// ---- Values

// JSON has no way to write these three as numbers.
static bool is_special_number(const char *word) {
    return tkr__find_word(word, (const char *const[]){"inf", "-inf", "nan", NULL}) >= 0;
}

static void append_number(struct json_reader *reader, const struct json_value *value,
                          struct document_entry *entry) {
    double number = 0;
    if (value->kind == JSON_BOOLEAN)
        number = value->boolean;
    else if (value->kind == JSON_NUMBER && isfinite(value->number))
        number = value->number;
    else if (value->kind == JSON_NUMBER)
        READ_FAIL(reader, value, "a number of \"%.200s\" is too large", entry->name);
    else if (value->kind == JSON_STRING && is_special_number(value->string))
        number = strtod(value->string, NULL);
    else
        READ_FAIL(reader, value, "\"%.200s\" has %s where a number belongs%s", entry->name,
                  tkr__json_describe(value->kind),
                  value->kind == JSON_STRING ? "; write numbers with no quotation marks, "
                                               "and give each texture a key of its own"
                                             : "");
    reader->failed |= !ARRAY_PUSH(&entry->numbers, number);
}

static void read_array(struct json_reader *reader, const struct json_value *array,
                       struct document_entry *entry) {
    if (array->count == 0)
        READ_FAIL(reader, array, "\"%.200s\" has no numbers; give some, or remove it", entry->name);
    const struct json_value *first = array + 1;
    JSON_EACH (item, array) {
        if (first->kind != JSON_ARRAY) {
            append_number(reader, item, entry);
        } else if (item->kind == JSON_ARRAY && item->count == first->count && item->count > 0) {
            entry->rows = item->count;
            JSON_EACH (number, item)
                append_number(reader, number, entry);
        } else {
            READ_FAIL(reader, item,
                      "the columns of \"%.200s\" must be arrays of numbers, all of one length",
                      entry->name);
        }
    }
}

static void append_path(struct json_reader *reader, const struct json_value *path,
                        struct document_entry *entry) {
    ASSERT(entry->path_count < (int)COUNT_OF(entry->paths));
    entry->paths[entry->path_count++] = tkr__json_name(reader, path, "the path of a texture");
}

static void read_texture(struct json_reader *reader, const struct json_value *texture,
                         struct document_entry *entry) {
    static const char *const keys[] = {
        "path",        "cube",         "wrap", "wrap_v",     "filter", "mipmaps", "srgb",
        "transparent", "alpha_cutoff", "flip", "anisotropy", "border", NULL};
    tkr__json_check_keys(reader, texture, "a texture", keys);
    const struct json_value *path = tkr__json_get(texture, "path");
    const struct json_value *cube = tkr__json_get(texture, "cube");
    if (!path == !cube)
        READ_FAIL(reader, texture, "the texture \"%.200s\" needs either \"path\" or \"cube\"",
                  entry->name);
    else if (path)
        append_path(reader, path, entry);
    else if (cube->kind != JSON_ARRAY || cube->count != COUNT_OF(entry->paths))
        READ_FAIL(reader, cube,
                  "\"cube\" must be an array of six paths, in the order +x -x +y -y +z -z");
    else
        JSON_EACH (face, cube)
            append_path(reader, face, entry);
    entry->options.wrap = (tkr_wrap)tkr__json_get_word(reader, texture, "wrap", tkr__wrap_words);
    entry->options.wrap_v =
        (tkr_wrap)tkr__json_get_word(reader, texture, "wrap_v", tkr__wrap_words);
    entry->options.filter =
        (tkr_filter)tkr__json_get_word(reader, texture, "filter", tkr__filter_words);
    entry->options.mipmaps =
        (tkr_mipmaps)tkr__json_get_word(reader, texture, "mipmaps", tkr__mipmaps_words);
    entry->options.srgb = tkr__json_get_flag(reader, texture, "srgb", false);
    entry->options.transparent = tkr__json_get_flag(reader, texture, "transparent", false);
    entry->options.alpha_cutoff = tkr__json_get_float(reader, texture, "alpha_cutoff", 0);
    entry->options.flip = tkr__json_get_flag(reader, texture, "flip", false);
    entry->options.anisotropy = tkr__json_get_byte(reader, texture, "anisotropy");
    tkr__json_get_color(reader, texture, "border", entry->options.border);
}

void tkr__entry_read(struct json_reader *reader, const struct json_value *value,
                     struct document_entry *entry) {
    if (value->kind == JSON_OBJECT)
        read_texture(reader, value, entry);
    else if (value->kind == JSON_ARRAY)
        read_array(reader, value, entry);
    else if (value->kind != JSON_STRING)
        append_number(reader, value, entry);
    else if (!tkr__looks_like_numbers(value->string))
        append_path(reader, value, entry);
    else
        READ_FAIL(reader, value,
                  "\"%.200s\" is the string \"%.200s\", which would name an image; write "
                  "numbers with no quotation marks, as in 0.5 or [1, 0.5]",
                  entry->name, value->string);
}

static bool is_texture(const struct json_value *value) {
    return value->kind == JSON_OBJECT ||
           (value->kind == JSON_STRING && !tkr__looks_like_numbers(value->string));
}

static void read_entries(struct json_reader *reader, const struct json_value *provider,
                         bool is_unused, struct provider_record *record) {
    const char *name = is_unused ? "unused_values" : "values";
    const struct json_value *object =
        tkr__json_get_or(reader, provider, name, &tkr__json_empty_object);
    if (object->count > MOST_ENTRIES)
        READ_FAIL(reader, object, "\"%s\" has more than %d keys; give an array as one value", name,
                  MOST_ENTRIES);
    // An unused name repeats where a shorter value came after a longer one.
    if (!is_unused)
        tkr__json_check_repeats(reader, object);
    JSON_EACH (key, object) {
        const struct json_value *value = tkr__json_value_of(key);
        const struct document_entry entry = {
            .name = key->string, .line = key->line, .is_unused = is_unused};
        if (value->kind == JSON_NULL || reader->failed)
            continue;
        reader->failed = !ARRAY_PUSH(&record->entries, entry);
        if (reader->failed)
            continue;
        struct document_entry *added = &record->entries.items[record->entries.count - 1];
        if (record->leaves_textures && is_texture(value))
            added->texture = value;
        else
            tkr__entry_read(reader, value, added);
    }
}

void tkr__record_read(struct json_reader *reader, const struct json_value *object,
                      struct provider_record *record) {
    const struct json_value *names =
        tkr__json_get_or(reader, object, "struct_names", &tkr__json_empty_array);
    JSON_EACH (item, names) {
        const char *name = tkr__json_name(reader, item, "a struct name");
        if (!tkr__is_struct_name(name))
            READ_FAIL(reader, item, "no struct can be called \"%.200s\"", name);
        reader->failed |= !ARRAY_PUSH(&record->struct_names, name);
    }
    record->allows_unknown = tkr__json_get_flag(reader, object, "allow_unknown", false);
    read_entries(reader, object, true, record);
    read_entries(reader, object, false, record);
}

// ---- The program

static char *join_lines(struct json_reader *reader, const struct json_value *lines) {
    struct text text = {0};
    if (lines->kind == JSON_STRING)
        tkr__text_append(&text, lines->string);
    else if (tkr__json_require(reader, lines, JSON_ARRAY, "\"text\""))
        JSON_EACH (line, lines)
            if (tkr__json_require(reader, line, JSON_STRING, "a line of a shader"))
                tkr__text_format(&text, "%s%s", line == lines + 1 ? "" : "\n", line->string);
    char *joined = tkr__text_take(&text);
    reader->failed |= !joined;
    return joined;
}

static void read_stage(struct json_reader *reader, const struct json_value *program,
                       enum stage stage, struct document *document) {
    static const char *const keys[] = {"path", "text", NULL};
    const struct json_value *shader = tkr__json_get(program, tkr__stage_words[stage]);
    const bool is_optional = stage >= PAIR_COUNT || tkr__json_get(program, "compute");
    // A program that only captures says so with a fragment shader of null.
    if (shader ? stage == STAGE_FRAGMENT && tkr__json_is(shader, JSON_NULL) : is_optional)
        return;
    const bool is_object = tkr__json_is(shader, JSON_OBJECT);
    if (is_object)
        tkr__json_check_keys(reader, shader, "a shader", keys);
    const struct json_value *path = is_object ? tkr__json_get(shader, "path") : shader;
    const struct json_value *text = tkr__json_get(shader, "text");
    if (!path && !text)
        READ_FAIL(reader, shader ? shader : program,
                  "the program needs a shader for each stage; write \"%s\": \"FILE\"",
                  tkr__stage_words[stage]);
    document->paths[stage] = path ? tkr__json_name(reader, path, "the path of a shader") : NULL;
    document->texts[stage] = text ? join_lines(reader, text) : NULL;
}

void tkr__document_read_program(struct json_reader *reader, const struct json_value *program,
                                struct document *document) {
    static const char *const keys[] = {
        "vertex", "fragment",      "defines",  "aliases",      "struct_names",    "allow_unknown",
        "values", "unused_values", "geometry", "tess_control", "tess_evaluation", "compute",
        NULL};
    document->program_line = program->line;
    tkr__json_check_keys(reader, program, "\"program\"", keys);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        read_stage(reader, program, stage, document);
    const struct json_value *defines =
        tkr__json_get_or(reader, program, "defines", &tkr__json_empty_array);
    JSON_EACH (item, defines) {
        const char *define = tkr__json_name(reader, item, "a define");
        reader->failed |= !ARRAY_PUSH(&document->defines, define);
    }
    // A name may repeat, as it may in tkr_program_alias.
    const struct json_value *aliases =
        tkr__json_get_or(reader, program, "aliases", &tkr__json_empty_object);
    JSON_EACH (key, aliases) {
        const char *name = tkr__json_name(reader, key, "the name of an alias");
        const char *target =
            tkr__json_name(reader, tkr__json_value_of(key), "the target of an alias");
        reader->failed |= !ARRAY_PUSH(&document->aliases, (tkr_alias){name, target});
    }
    tkr__record_read(reader, program, &document->program);
}

// ---- The material

static void read_blending(struct json_reader *reader, const struct json_value *pipeline,
                          tkr_blending *blending) {
    static const char *const keys[] = {
        "source",   "destination", "source_alpha", "destination_alpha", "operation",
        "constant", NULL};
    const struct json_value *object =
        tkr__json_get_or(reader, pipeline, "blending", &tkr__json_empty_object);
    tkr__json_check_keys(reader, object, "\"blending\"", keys);
    blending->source = (tkr_factor)tkr__json_get_word(reader, object, "source", tkr__factor_words);
    blending->destination =
        (tkr_factor)tkr__json_get_word(reader, object, "destination", tkr__factor_words);
    blending->source_alpha =
        (tkr_factor)tkr__json_get_word(reader, object, "source_alpha", tkr__factor_words);
    blending->destination_alpha =
        (tkr_factor)tkr__json_get_word(reader, object, "destination_alpha", tkr__factor_words);
    blending->operation =
        (tkr_blend_operation)tkr__json_get_word(reader, object, "operation", tkr__operation_words);
    tkr__json_get_color(reader, object, "constant", blending->constant);
}

static void read_stencil(struct json_reader *reader, const struct json_value *pipeline,
                         tkr_stencil *stencil) {
    static const char *const keys[] = {"test",      "on_pass",   "on_fail",    "on_depth_fail",
                                       "reference", "read_mask", "write_mask", NULL};
    const struct json_value *object =
        tkr__json_get_or(reader, pipeline, "stencil", &tkr__json_empty_object);
    tkr__json_check_keys(reader, object, "\"stencil\"", keys);
    stencil->test =
        (tkr_stencil_test)tkr__json_get_word(reader, object, "test", tkr__stencil_test_words);
    stencil->on_pass = (tkr_stencil_action)tkr__json_get_word(reader, object, "on_pass",
                                                              tkr__stencil_action_words);
    stencil->on_fail = (tkr_stencil_action)tkr__json_get_word(reader, object, "on_fail",
                                                              tkr__stencil_action_words);
    stencil->on_depth_fail = (tkr_stencil_action)tkr__json_get_word(reader, object, "on_depth_fail",
                                                                    tkr__stencil_action_words);
    stencil->reference = tkr__json_get_byte(reader, object, "reference");
    stencil->read_mask = tkr__json_get_byte(reader, object, "read_mask");
    stencil->write_mask = tkr__json_get_byte(reader, object, "write_mask");
}

void tkr__pipeline_read(struct json_reader *reader, const struct json_value *material,
                        tkr_pipeline *pipeline) {
    static const char *const keys[] = {"blend",       "depth_test", "cull",      "depth_write",
                                       "color_write", "depth_bias", "wireframe", "blending",
                                       "stencil",     NULL};
    const struct json_value *object =
        tkr__json_get_or(reader, material, "pipeline", &tkr__json_empty_object);
    tkr__json_check_keys(reader, object, "\"pipeline\"", keys);
    pipeline->blend = (tkr_blend)tkr__json_get_word(reader, object, "blend", tkr__blend_words);
    pipeline->depth_test =
        (tkr_depth_test)tkr__json_get_word(reader, object, "depth_test", tkr__depth_test_words);
    pipeline->cull = (tkr_cull)tkr__json_get_word(reader, object, "cull", tkr__cull_words);
    pipeline->no_depth_write = !tkr__json_get_flag(reader, object, "depth_write", true);
    pipeline->no_color_write = !tkr__json_get_flag(reader, object, "color_write", true);
    pipeline->depth_bias = tkr__json_get_float(reader, object, "depth_bias", 0);
    pipeline->wireframe = tkr__json_get_flag(reader, object, "wireframe", false);
    read_blending(reader, object, &pipeline->blending);
    read_stencil(reader, object, &pipeline->stencil);
    const char *fault = tkr__pipeline_fault(pipeline);
    if (fault)
        READ_FAIL(reader, object, "%s", fault);
}

static void read_program(struct json_reader *reader, struct document *document) {
    const struct json_value *program =
        tkr__json_get_or(reader, reader->json.root, "program", &tkr__json_empty_object);
    if (program == &tkr__json_empty_object)
        READ_FAIL(reader, reader->json.root,
                  "the material needs shaders; write "
                  "\"program\": {\"vertex\": \"FILE\", \"fragment\": \"FILE\"}");
    tkr__document_read_program(reader, program, document);
}

bool tkr__document_read(struct document *document, struct file *file) {
    static const char *const keys[] = {
        "format",       "version",       "program", "pipeline",      "bounds_padding",
        "struct_names", "allow_unknown", "values",  "unused_values", NULL};
    *document = (struct document){0};
    struct json_reader reader = {0};
    reader.failed = !tkr__json_parse(&reader.json, file, TKR_CODE_BAD_MATERIAL_FILE) ||
                    !tkr__json_check_version(&reader.json, "material", FORMAT_NAME, FORMAT_VERSION);
    if (!reader.failed) {
        tkr__json_check_keys(&reader, reader.json.root, "a material file", keys);
        read_program(&reader, document);
        tkr__pipeline_read(&reader, reader.json.root, &document->pipeline);
        document->bounds_padding =
            tkr__json_get_float(&reader, reader.json.root, "bounds_padding", -1);
        tkr__record_read(&reader, reader.json.root, &document->material);
    }
    tkr__json_free(&reader.json);
    return !reader.failed;
}

void tkr__record_free(struct provider_record *record) {
    ARRAY_EACH (struct document_entry, entry, &record->entries)
        ARRAY_FREE(&entry->numbers);
    ARRAY_FREE(&record->entries);
    ARRAY_FREE(&record->struct_names);
}

void tkr__document_free(struct document *document) {
    tkr__record_free(&document->program);
    tkr__record_free(&document->material);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(document->texts[stage]);
    ARRAY_FREE(&document->defines);
    ARRAY_FREE(&document->aliases);
}
