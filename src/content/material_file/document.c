// Reads the JSON of a material file into a document.
#include "content/material_file/document.h"

#include "base/assert.h"
#include "base/text.h"
#include "content/material_file/fields.h"
#include "content/material_file/format.h"
#include "uniform/path.h"

#include <math.h>
#include <stdlib.h>

// This comes before any other check, since a later version may look quite different.
static bool read_version(const struct json *json) {
    const struct json_value *format = tkr__json_get(json->root, "format");
    if (!tkr__json_is(format, JSON_STRING) || strcmp(format->string, FORMAT_NAME) != 0)
        return JSON_FAIL(json, format ? format : json->root,
                         "this is no material file; one starts with "
                         "{\"format\": \"" FORMAT_NAME "\", \"version\": %d",
                         FORMAT_VERSION);
    const struct json_value *version = tkr__json_get(json->root, "version");
    if (!tkr__json_is(version, JSON_NUMBER) || version->number < 1 ||
        version->number != floor(version->number))
        return JSON_FAIL(json, version ? version : format,
                         "the file needs a whole number as its version, such as \"version\": %d",
                         FORMAT_VERSION);
    if (version->number > FORMAT_VERSION)
        return JSON_FAIL(json, version,
                         "the file has version %.0f of the format, and this Tukor reads up to "
                         "version %d; use a newer Tukor",
                         fmin(version->number, 1e9), FORMAT_VERSION);
    return true;
}

// ---- Numbers

// JSON has no way to write these three as numbers.
static bool read_special(const char *word, double *number) {
    *number = strtod(word, NULL);
    return strcmp(word, "inf") == 0 || strcmp(word, "-inf") == 0 || strcmp(word, "nan") == 0;
}

static bool append_number(const struct json *json, const struct json_value *value,
                          struct document_entry *entry) {
    double number = 0;
    if (value->kind == JSON_BOOLEAN)
        number = value->boolean;
    else if (value->kind == JSON_NUMBER && isfinite(value->number))
        number = value->number;
    else if (value->kind == JSON_NUMBER)
        return JSON_FAIL(json, value, "a number of \"%.200s\" is too large", entry->name);
    else if (value->kind != JSON_STRING || !read_special(value->string, &number))
        return JSON_FAIL(json, value, "\"%.200s\" has %s where a number belongs%s", entry->name,
                         tkr__json_describe(value->kind),
                         value->kind == JSON_STRING ? "; write numbers with no quotation marks, "
                                                      "and give each texture a key of its own"
                                                    : "");
    return ARRAY_PUSH(&entry->numbers, number);
}

static bool append_numbers(const struct json *json, const struct json_value *array,
                           struct document_entry *entry) {
    JSON_EACH (item, array)
        if (!append_number(json, item, entry))
            return false;
    return true;
}

static bool read_array(const struct json *json, const struct json_value *array,
                       struct document_entry *entry) {
    if (array->count == 0)
        return JSON_FAIL(json, array, "\"%.200s\" has no numbers; give some, or remove it",
                         entry->name);
    const struct json_value *first = array + 1;
    if (first->kind != JSON_ARRAY)
        return append_numbers(json, array, entry);
    entry->rows = first->count;
    JSON_EACH (column, array) {
        if (column->kind != JSON_ARRAY || column->count != entry->rows || entry->rows == 0)
            return JSON_FAIL(
                json, column,
                "the columns of \"%.200s\" must be arrays of numbers, all of one length",
                entry->name);
        if (!append_numbers(json, column, entry))
            return false;
    }
    return true;
}

// ---- Textures

static bool append_path(const struct json *json, const struct json_value *path,
                        struct document_entry *entry) {
    if (!tkr__expect_name(json, path, "the path of a texture"))
        return false;
    ASSERT(entry->path_count < (int)COUNT_OF(entry->paths));
    entry->paths[entry->path_count++] = path->string;
    return true;
}

static bool read_short_texture(const struct json *json, const struct json_value *path,
                               struct document_entry *entry) {
    if (tkr__looks_like_numbers(path->string))
        return JSON_FAIL(json, path,
                         "\"%.200s\" is the string \"%.200s\", which would name an image; write "
                         "numbers with no quotation marks, as in 0.5 or [1, 0.5]",
                         entry->name, path->string);
    return append_path(json, path, entry);
}

static bool read_paths(const struct json *json, const struct json_value *texture,
                       struct document_entry *entry) {
    const struct json_value *path = tkr__json_get(texture, "path");
    const struct json_value *cube = tkr__json_get(texture, "cube");
    if (!path == !cube)
        return JSON_FAIL(json, texture, "the texture \"%.200s\" needs either \"path\" or \"cube\"",
                         entry->name);
    if (path)
        return append_path(json, path, entry);
    if (cube->kind != JSON_ARRAY || cube->count != COUNT_OF(entry->paths))
        return JSON_FAIL(json, cube,
                         "\"cube\" must be an array of six paths, in the order +x -x +y -y +z -z");
    JSON_EACH (face, cube)
        if (!append_path(json, face, entry))
            return false;
    return true;
}

static bool read_texture(const struct json *json, const struct json_value *texture,
                         struct document_entry *entry) {
    static const char *const keys[] = {"path",   "cube",    "wrap", "wrap_v",
                                       "filter", "mipmaps", "srgb", NULL};
    int wrap = 0;
    int wrap_v = 0;
    int filter = 0;
    int mipmaps = 0;
    bool srgb = false;
    const bool is_read = tkr__fields_check(json, texture, "a texture", keys) &&
                         read_paths(json, texture, entry) &&
                         tkr__field_word(json, texture, "wrap", tkr__wrap_words, &wrap) &&
                         tkr__field_word(json, texture, "wrap_v", tkr__wrap_words, &wrap_v) &&
                         tkr__field_word(json, texture, "filter", tkr__filter_words, &filter) &&
                         tkr__field_word(json, texture, "mipmaps", tkr__mipmaps_words, &mipmaps) &&
                         tkr__field_flag(json, texture, "srgb", &srgb);
    entry->options = (tkr_texture_options){(tkr_wrap)wrap, (tkr_wrap)wrap_v, (tkr_filter)filter,
                                           (tkr_mipmaps)mipmaps, srgb};
    return is_read;
}

// ---- Sets of values

static bool read_value(const struct json *json, const struct json_value *value,
                       struct document_entry *entry) {
    switch (value->kind) {
    case JSON_STRING:
        return read_short_texture(json, value, entry);
    case JSON_OBJECT:
        return read_texture(json, value, entry);
    case JSON_ARRAY:
        return read_array(json, value, entry);
    default:
        return append_number(json, value, entry);
    }
}

static bool read_entries(const struct json *json, const struct json_value *provider, bool is_unused,
                         struct provider_record *record) {
    const char *name = is_unused ? "unused_values" : "values";
    const struct json_value *object = tkr__field_container(json, provider, name, JSON_OBJECT);
    if (!object)
        return false;
    if (object->count > MOST_ENTRIES)
        return JSON_FAIL(json, object, "\"%s\" has more than %d keys; give an array as one value",
                         name, MOST_ENTRIES);
    // An unused name repeats where a shorter value came after a longer one.
    if (!is_unused && !tkr__fields_differ(json, object))
        return false;
    JSON_EACH (key, object) {
        const struct json_value *value = tkr__json_value_of(key);
        const struct document_entry entry = {
            .name = key->string, .line = key->line, .is_unused = is_unused};
        if (value->kind != JSON_NULL &&
            (!ARRAY_PUSH(&record->entries, entry) ||
             !read_value(json, value, &record->entries.items[record->entries.count - 1])))
            return false;
    }
    return true;
}

// ---- What any provider can hold

static bool read_provider(const struct json *json, const struct json_value *object,
                          struct provider_record *record) {
    const struct json_value *names = tkr__field_container(json, object, "struct_names", JSON_ARRAY);
    if (!names)
        return false;
    JSON_EACH (name, names) {
        if (!tkr__expect_name(json, name, "a struct name"))
            return false;
        if (!tkr__is_struct_name(name->string))
            return JSON_FAIL(json, name, "no struct can be called \"%.200s\"", name->string);
        if (!ARRAY_PUSH(&record->struct_names, name->string))
            return false;
    }
    return tkr__field_flag(json, object, "allow_unknown", &record->allows_unknown) &&
           read_entries(json, object, true, record) && read_entries(json, object, false, record);
}

// ---- The program

static char *join_lines(const struct json *json, const struct json_value *lines) {
    if (lines->kind == JSON_STRING)
        return tkr__copy_string(lines->string);
    if (!tkr__json_expect(json, lines, JSON_ARRAY, "\"text\""))
        return NULL;
    JSON_EACH (line, lines)
        if (!tkr__json_expect(json, line, JSON_STRING, "a line of a shader"))
            return NULL;
    struct text text = {0};
    JSON_EACH (line, lines) {
        if (line != lines + 1)
            tkr__text_append(&text, "\n");
        tkr__text_append(&text, line->string);
    }
    return tkr__text_take(&text);
}

static bool read_stage(const struct json *json, const struct json_value *program, enum stage stage,
                       struct document *document) {
    static const char *const keys[] = {"path", "text", NULL};
    const struct json_value *shader = tkr__json_get(program, tkr__stage_words[stage]);
    const bool is_object = tkr__json_is(shader, JSON_OBJECT);
    if (is_object && !tkr__fields_check(json, shader, "a shader", keys))
        return false;
    const struct json_value *path = is_object ? tkr__json_get(shader, "path") : shader;
    const struct json_value *text = tkr__json_get(shader, "text");
    if (!path && !text)
        return JSON_FAIL(json, shader ? shader : program,
                         "the program needs a shader for each stage; write \"%s\": \"FILE\"",
                         tkr__stage_words[stage]);
    if (path && !tkr__expect_name(json, path, "the path of a shader"))
        return false;
    document->paths[stage] = path ? path->string : NULL;
    document->texts[stage] = text ? join_lines(json, text) : NULL;
    return !text || document->texts[stage];
}

static bool read_defines(const struct json *json, const struct json_value *program,
                         struct document *document) {
    const struct json_value *defines = tkr__field_container(json, program, "defines", JSON_ARRAY);
    if (!defines)
        return false;
    JSON_EACH (define, defines)
        if (!tkr__expect_name(json, define, "a define") ||
            !ARRAY_PUSH(&document->defines, define->string))
            return false;
    return true;
}

// A name may repeat, as it may in tkr_program_alias.
static bool read_aliases(const struct json *json, const struct json_value *program,
                         struct document *document) {
    const struct json_value *aliases = tkr__field_container(json, program, "aliases", JSON_OBJECT);
    if (!aliases)
        return false;
    JSON_EACH (name, aliases) {
        const struct json_value *target = tkr__json_value_of(name);
        if (!tkr__expect_name(json, name, "the name of an alias") ||
            !tkr__expect_name(json, target, "the target of an alias") ||
            !ARRAY_PUSH(&document->aliases, (tkr_alias){name->string, target->string}))
            return false;
    }
    return true;
}

static bool read_program(const struct json *json, struct document *document) {
    static const char *const keys[] = {"vertex",  "fragment",      "defines",
                                       "aliases", "struct_names",  "allow_unknown",
                                       "values",  "unused_values", NULL};
    const struct json_value *program = tkr__json_get(json->root, "program");
    if (!program)
        return JSON_FAIL(json, json->root,
                         "the material needs shaders; write "
                         "\"program\": {\"vertex\": \"FILE\", \"fragment\": \"FILE\"}");
    document->program_line = program->line;
    return tkr__fields_check(json, program, "\"program\"", keys) &&
           read_stage(json, program, STAGE_VERTEX, document) &&
           read_stage(json, program, STAGE_FRAGMENT, document) &&
           read_defines(json, program, document) && read_aliases(json, program, document) &&
           read_provider(json, program, &document->program);
}

// ---- The material

static bool read_pipeline(const struct json *json, tkr_pipeline *pipeline) {
    static const char *const keys[] = {"blend",       "depth_test", "cull", "depth_write",
                                       "color_write", "depth_bias", NULL};
    const struct json_value *object = tkr__json_get(json->root, "pipeline");
    int blend = 0;
    int depth_test = 0;
    int cull = 0;
    bool depth_write = true;
    bool color_write = true;
    if (object &&
        !(tkr__fields_check(json, object, "\"pipeline\"", keys) &&
          tkr__field_word(json, object, "blend", tkr__blend_words, &blend) &&
          tkr__field_word(json, object, "depth_test", tkr__depth_test_words, &depth_test) &&
          tkr__field_word(json, object, "cull", tkr__cull_words, &cull) &&
          tkr__field_flag(json, object, "depth_write", &depth_write) &&
          tkr__field_flag(json, object, "color_write", &color_write) &&
          tkr__field_float(json, object, "depth_bias", &pipeline->depth_bias)))
        return false;
    pipeline->blend = (tkr_blend)blend;
    pipeline->depth_test = (tkr_depth_test)depth_test;
    pipeline->cull = (tkr_cull)cull;
    pipeline->no_depth_write = !depth_write;
    pipeline->no_color_write = !color_write;
    return true;
}

bool tkr__document_read(struct document *document, struct file *file) {
    static const char *const keys[] = {
        "format",       "version",       "program", "pipeline",      "bounds_padding",
        "struct_names", "allow_unknown", "values",  "unused_values", NULL};
    *document = (struct document){.bounds_padding = -1};
    struct json json;
    if (!tkr__json_parse(&json, file, TKR_CODE_BAD_MATERIAL_FILE))
        return false;
    const bool is_read =
        read_version(&json) && tkr__fields_check(&json, json.root, "a material file", keys) &&
        read_program(&json, document) && read_pipeline(&json, &document->pipeline) &&
        tkr__field_float(&json, json.root, "bounds_padding", &document->bounds_padding) &&
        read_provider(&json, json.root, &document->material);
    tkr__json_free(&json);
    return is_read;
}

static void free_record(struct provider_record *record) {
    ARRAY_EACH (struct document_entry, entry, &record->entries)
        ARRAY_FREE(&entry->numbers);
    ARRAY_FREE(&record->entries);
    ARRAY_FREE(&record->struct_names);
}

void tkr__document_free(struct document *document) {
    free_record(&document->program);
    free_record(&document->material);
    tkr__free(document->texts[STAGE_VERTEX]);
    tkr__free(document->texts[STAGE_FRAGMENT]);
    ARRAY_FREE(&document->defines);
    ARRAY_FREE(&document->aliases);
}
