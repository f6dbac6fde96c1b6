// Reads the JSON of a material file into a document.
//
// Only the first fault is reported. Reading then runs on to the end in silence, so that a step
// need not check whether the one before it failed.
#include "content/material_file/document.h"

#include "base/assert.h"
#include "base/spelling.h"
#include "base/text.h"
#include "content/material_file/format.h"
#include "gpu/draw/pipeline.h"
#include "uniform/path.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct document_reader {
    struct json json;
    bool failed;
};

// Reports a fault at a value's line, unless there was one before.
#define FAIL(reader, value, ...) \
    ((reader)->failed = (reader)->failed || !JSON_FAIL(&(reader)->json, value, __VA_ARGS__))

// ---- Keys and kinds

// A piece of a message, returned by value.
struct key_hint {
    char text[256];
};

static int find_word(const char *word, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

// The word that was probably meant, or else all of them.
static struct key_hint suggest(const char *typed, const char *const words[]) {
    struct spelling spelling = {.typed = typed, .length = strlen(typed)};
    struct key_hint hint = {"choose from"};
    for (size_t i = 0; words[i]; i++) {
        tkr__spelling_offer(&spelling, words[i]);
        const size_t length = strlen(hint.text);
        snprintf(hint.text + length, sizeof hint.text - length, "%s \"%s\"", i ? "," : "",
                 words[i]);
    }
    if (spelling.best)
        snprintf(hint.text, sizeof hint.text, "did you mean \"%s\"?", spelling.best);
    return hint;
}

static int compare_keys(const void *left, const void *right) {
    const struct json_value *a = left;
    const struct json_value *b = right;
    const int order = strcmp(a->string, b->string);
    return order ? order : a->line - b->line;
}

static void check_repeats(struct document_reader *reader, const struct json_value *object) {
    struct json_value *keys = reader->failed ? NULL : tkr__allocate(object->count, sizeof *keys);
    reader->failed = !keys;
    if (!keys)
        return;
    size_t count = 0;
    JSON_EACH (key, object)
        keys[count++] = *key;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (strcmp(keys[i - 1].string, keys[i].string) == 0)
            FAIL(reader, &keys[i], "\"%.200s\" is given on line %d already; remove one",
                 keys[i].string, keys[i - 1].line);
    tkr__free(keys);
}

// Requires an object to have none but `keys`, a list that ends with NULL, and none twice.
static void check_keys(struct document_reader *reader, const struct json_value *object,
                       const char *what, const char *const keys[]) {
    ASSERT(object->kind == JSON_OBJECT);
    JSON_EACH (key, object)
        if (find_word(key->string, keys) < 0)
            FAIL(reader, key, "%s has no key \"%.200s\"; %s", what, key->string,
                 suggest(key->string, keys).text);
    check_repeats(reader, object);
}

// False after any fault, whether this one or an earlier one.
static bool expect(struct document_reader *reader, const struct json_value *value,
                   enum json_kind kind, const char *what) {
    reader->failed = reader->failed || !tkr__json_expect(&reader->json, value, kind, what);
    return !reader->failed;
}

// Requires a string that is not empty. Gives "" after a fault.
static const char *as_name(struct document_reader *reader, const struct json_value *value,
                           const char *what) {
    if (expect(reader, value, JSON_STRING, what) && !*value->string)
        FAIL(reader, value, "%s cannot be empty", what);
    return reader->failed ? "" : value->string;
}

// Gives the value of `key`, which must be of the fallback's kind. Gives the fallback if there is no
// such key, or after a fault.
static const struct json_value *get_or(struct document_reader *reader,
                                       const struct json_value *object, const char *key,
                                       const struct json_value *fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    char what[64];
    snprintf(what, sizeof what, "\"%s\"", key);
    return value && expect(reader, value, fallback->kind, what) ? value : fallback;
}

static const struct json_value empty_array = {.kind = JSON_ARRAY, .span = 1};
static const struct json_value empty_object = {.kind = JSON_OBJECT, .span = 1};

static bool get_flag(struct document_reader *reader, const struct json_value *object,
                     const char *key, bool by_default) {
    const struct json_value fallback = {.kind = JSON_BOOLEAN, .boolean = by_default};
    return get_or(reader, object, key, &fallback)->boolean;
}

static float get_float(struct document_reader *reader, const struct json_value *object,
                       const char *key, float by_default) {
    const struct json_value fallback = {.kind = JSON_NUMBER, .number = by_default};
    const struct json_value *value = get_or(reader, object, key, &fallback);
    if (fabs(value->number) > FLT_MAX)
        FAIL(reader, value, "\"%s\" is too large for a float", key);
    return reader->failed ? by_default : (float)value->number;
}

static uint8_t get_byte(struct document_reader *reader, const struct json_value *object,
                        const char *key) {
    const struct json_value zero = {.kind = JSON_NUMBER};
    const struct json_value *value = get_or(reader, object, key, &zero);
    if (value->number < 0 || value->number > UINT8_MAX || value->number != floor(value->number))
        FAIL(reader, value, "\"%s\" must be a whole number from 0 to 255", key);
    return reader->failed ? 0 : (uint8_t)value->number;
}

static void get_color(struct document_reader *reader, const struct json_value *object,
                      const char *key, float color[4]) {
    const struct json_value *array = get_or(reader, object, key, &empty_array);
    size_t count = 0;
    JSON_EACH (item, array)
        if (count < 4 && item->kind == JSON_NUMBER && fabs(item->number) <= FLT_MAX)
            color[count++] = (float)item->number;
    if (array != &empty_array && (count != 4 || array->count != 4))
        FAIL(reader, array, "\"%s\" must be an array of four numbers", key);
}

// Gives the index of the value of `key` among `words`. The first word is the default.
static int get_word(struct document_reader *reader, const struct json_value *object,
                    const char *key, const char *const words[]) {
    const struct json_value *value = tkr__json_get(object, key);
    if (value && value->kind != JSON_STRING)
        FAIL(reader, value, "\"%s\" cannot be %s; %s", key, tkr__json_describe(value->kind),
             suggest("", words).text);
    else if (value && find_word(value->string, words) < 0)
        FAIL(reader, value, "\"%s\" cannot be \"%.200s\"; %s", key, value->string,
             suggest(value->string, words).text);
    return value && !reader->failed ? find_word(value->string, words) : 0;
}

// ---- Values

// JSON has no way to write these three as numbers.
static bool is_special_number(const char *word) {
    return find_word(word, (const char *const[]){"inf", "-inf", "nan", NULL}) >= 0;
}

static void append_number(struct document_reader *reader, const struct json_value *value,
                          struct document_entry *entry) {
    double number = 0;
    if (value->kind == JSON_BOOLEAN)
        number = value->boolean;
    else if (value->kind == JSON_NUMBER && isfinite(value->number))
        number = value->number;
    else if (value->kind == JSON_NUMBER)
        FAIL(reader, value, "a number of \"%.200s\" is too large", entry->name);
    else if (value->kind == JSON_STRING && is_special_number(value->string))
        number = strtod(value->string, NULL);
    else
        FAIL(reader, value, "\"%.200s\" has %s where a number belongs%s", entry->name,
             tkr__json_describe(value->kind),
             value->kind == JSON_STRING ? "; write numbers with no quotation marks, "
                                          "and give each texture a key of its own"
                                        : "");
    reader->failed |= !ARRAY_PUSH(&entry->numbers, number);
}

static void read_array(struct document_reader *reader, const struct json_value *array,
                       struct document_entry *entry) {
    if (array->count == 0)
        FAIL(reader, array, "\"%.200s\" has no numbers; give some, or remove it", entry->name);
    const struct json_value *first = array + 1;
    JSON_EACH (item, array) {
        if (first->kind != JSON_ARRAY) {
            append_number(reader, item, entry);
        } else if (item->kind == JSON_ARRAY && item->count == first->count && item->count > 0) {
            entry->rows = item->count;
            JSON_EACH (number, item)
                append_number(reader, number, entry);
        } else {
            FAIL(reader, item,
                 "the columns of \"%.200s\" must be arrays of numbers, all of one length",
                 entry->name);
        }
    }
}

static void append_path(struct document_reader *reader, const struct json_value *path,
                        struct document_entry *entry) {
    ASSERT(entry->path_count < (int)COUNT_OF(entry->paths));
    entry->paths[entry->path_count++] = as_name(reader, path, "the path of a texture");
}

static void read_texture(struct document_reader *reader, const struct json_value *texture,
                         struct document_entry *entry) {
    static const char *const keys[] = {
        "path",        "cube",         "wrap", "wrap_v",     "filter", "mipmaps", "srgb",
        "transparent", "alpha_cutoff", "flip", "anisotropy", "border", NULL};
    check_keys(reader, texture, "a texture", keys);
    const struct json_value *path = tkr__json_get(texture, "path");
    const struct json_value *cube = tkr__json_get(texture, "cube");
    if (!path == !cube)
        FAIL(reader, texture, "the texture \"%.200s\" needs either \"path\" or \"cube\"",
             entry->name);
    else if (path)
        append_path(reader, path, entry);
    else if (cube->kind != JSON_ARRAY || cube->count != COUNT_OF(entry->paths))
        FAIL(reader, cube,
             "\"cube\" must be an array of six paths, in the order +x -x +y -y +z -z");
    else
        JSON_EACH (face, cube)
            append_path(reader, face, entry);
    entry->options.wrap = (tkr_wrap)get_word(reader, texture, "wrap", tkr__wrap_words);
    entry->options.wrap_v = (tkr_wrap)get_word(reader, texture, "wrap_v", tkr__wrap_words);
    entry->options.filter = (tkr_filter)get_word(reader, texture, "filter", tkr__filter_words);
    entry->options.mipmaps = (tkr_mipmaps)get_word(reader, texture, "mipmaps", tkr__mipmaps_words);
    entry->options.srgb = get_flag(reader, texture, "srgb", false);
    entry->options.transparent = get_flag(reader, texture, "transparent", false);
    entry->options.alpha_cutoff = get_float(reader, texture, "alpha_cutoff", 0);
    entry->options.flip = get_flag(reader, texture, "flip", false);
    entry->options.anisotropy = get_byte(reader, texture, "anisotropy");
    get_color(reader, texture, "border", entry->options.border);
}

static void read_value(struct document_reader *reader, const struct json_value *value,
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
        FAIL(reader, value,
             "\"%.200s\" is the string \"%.200s\", which would name an image; write "
             "numbers with no quotation marks, as in 0.5 or [1, 0.5]",
             entry->name, value->string);
}

static void read_entries(struct document_reader *reader, const struct json_value *provider,
                         bool is_unused, struct provider_record *record) {
    const char *name = is_unused ? "unused_values" : "values";
    const struct json_value *object = get_or(reader, provider, name, &empty_object);
    if (object->count > MOST_ENTRIES)
        FAIL(reader, object, "\"%s\" has more than %d keys; give an array as one value", name,
             MOST_ENTRIES);
    // An unused name repeats where a shorter value came after a longer one.
    if (!is_unused)
        check_repeats(reader, object);
    JSON_EACH (key, object) {
        const struct json_value *value = tkr__json_value_of(key);
        const struct document_entry entry = {
            .name = key->string, .line = key->line, .is_unused = is_unused};
        if (value->kind == JSON_NULL || reader->failed)
            continue;
        reader->failed = !ARRAY_PUSH(&record->entries, entry);
        if (!reader->failed)
            read_value(reader, value, &record->entries.items[record->entries.count - 1]);
    }
}

static void read_provider(struct document_reader *reader, const struct json_value *object,
                          struct provider_record *record) {
    const struct json_value *names = get_or(reader, object, "struct_names", &empty_array);
    JSON_EACH (item, names) {
        const char *name = as_name(reader, item, "a struct name");
        if (!tkr__is_struct_name(name))
            FAIL(reader, item, "no struct can be called \"%.200s\"", name);
        reader->failed |= !ARRAY_PUSH(&record->struct_names, name);
    }
    record->allows_unknown = get_flag(reader, object, "allow_unknown", false);
    read_entries(reader, object, true, record);
    read_entries(reader, object, false, record);
}

// ---- The program

static char *join_lines(struct document_reader *reader, const struct json_value *lines) {
    struct text text = {0};
    if (lines->kind == JSON_STRING)
        tkr__text_append(&text, lines->string);
    else if (expect(reader, lines, JSON_ARRAY, "\"text\""))
        JSON_EACH (line, lines)
            if (expect(reader, line, JSON_STRING, "a line of a shader"))
                tkr__text_format(&text, "%s%s", line == lines + 1 ? "" : "\n", line->string);
    char *joined = tkr__text_take(&text);
    reader->failed |= !joined;
    return joined;
}

static void read_stage(struct document_reader *reader, const struct json_value *program,
                       enum stage stage, struct document *document) {
    static const char *const keys[] = {"path", "text", NULL};
    const struct json_value *shader = tkr__json_get(program, tkr__stage_words[stage]);
    const bool is_optional = stage >= PAIR_COUNT || tkr__json_get(program, "compute");
    // A program that only captures says so with a fragment shader of null.
    if (shader ? stage == STAGE_FRAGMENT && tkr__json_is(shader, JSON_NULL) : is_optional)
        return;
    const bool is_object = tkr__json_is(shader, JSON_OBJECT);
    if (is_object)
        check_keys(reader, shader, "a shader", keys);
    const struct json_value *path = is_object ? tkr__json_get(shader, "path") : shader;
    const struct json_value *text = tkr__json_get(shader, "text");
    if (!path && !text)
        FAIL(reader, shader ? shader : program,
             "the program needs a shader for each stage; write \"%s\": \"FILE\"",
             tkr__stage_words[stage]);
    document->paths[stage] = path ? as_name(reader, path, "the path of a shader") : NULL;
    document->texts[stage] = text ? join_lines(reader, text) : NULL;
}

static void read_program(struct document_reader *reader, struct document *document) {
    static const char *const keys[] = {
        "vertex", "fragment",      "defines",  "aliases",      "struct_names",    "allow_unknown",
        "values", "unused_values", "geometry", "tess_control", "tess_evaluation", "compute",
        NULL};
    const struct json_value *program = get_or(reader, reader->json.root, "program", &empty_object);
    if (program == &empty_object)
        FAIL(reader, reader->json.root,
             "the material needs shaders; write "
             "\"program\": {\"vertex\": \"FILE\", \"fragment\": \"FILE\"}");
    document->program_line = program->line;
    check_keys(reader, program, "\"program\"", keys);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        read_stage(reader, program, stage, document);
    const struct json_value *defines = get_or(reader, program, "defines", &empty_array);
    JSON_EACH (item, defines) {
        const char *define = as_name(reader, item, "a define");
        reader->failed |= !ARRAY_PUSH(&document->defines, define);
    }
    // A name may repeat, as it may in tkr_program_alias.
    const struct json_value *aliases = get_or(reader, program, "aliases", &empty_object);
    JSON_EACH (key, aliases) {
        const char *name = as_name(reader, key, "the name of an alias");
        const char *target = as_name(reader, tkr__json_value_of(key), "the target of an alias");
        reader->failed |= !ARRAY_PUSH(&document->aliases, (tkr_alias){name, target});
    }
    read_provider(reader, program, &document->program);
}

// ---- The material

static void read_blending(struct document_reader *reader, const struct json_value *pipeline,
                          tkr_blending *blending) {
    static const char *const keys[] = {
        "source",   "destination", "source_alpha", "destination_alpha", "operation",
        "constant", NULL};
    const struct json_value *object = get_or(reader, pipeline, "blending", &empty_object);
    check_keys(reader, object, "\"blending\"", keys);
    blending->source = (tkr_factor)get_word(reader, object, "source", tkr__factor_words);
    blending->destination = (tkr_factor)get_word(reader, object, "destination", tkr__factor_words);
    blending->source_alpha =
        (tkr_factor)get_word(reader, object, "source_alpha", tkr__factor_words);
    blending->destination_alpha =
        (tkr_factor)get_word(reader, object, "destination_alpha", tkr__factor_words);
    blending->operation =
        (tkr_blend_operation)get_word(reader, object, "operation", tkr__operation_words);
    get_color(reader, object, "constant", blending->constant);
}

static void read_stencil(struct document_reader *reader, const struct json_value *pipeline,
                         tkr_stencil *stencil) {
    static const char *const keys[] = {"test",      "on_pass",   "on_fail",    "on_depth_fail",
                                       "reference", "read_mask", "write_mask", NULL};
    const struct json_value *object = get_or(reader, pipeline, "stencil", &empty_object);
    check_keys(reader, object, "\"stencil\"", keys);
    stencil->test = (tkr_stencil_test)get_word(reader, object, "test", tkr__stencil_test_words);
    stencil->on_pass =
        (tkr_stencil_action)get_word(reader, object, "on_pass", tkr__stencil_action_words);
    stencil->on_fail =
        (tkr_stencil_action)get_word(reader, object, "on_fail", tkr__stencil_action_words);
    stencil->on_depth_fail =
        (tkr_stencil_action)get_word(reader, object, "on_depth_fail", tkr__stencil_action_words);
    stencil->reference = get_byte(reader, object, "reference");
    stencil->read_mask = get_byte(reader, object, "read_mask");
    stencil->write_mask = get_byte(reader, object, "write_mask");
}

static void read_pipeline(struct document_reader *reader, tkr_pipeline *pipeline) {
    static const char *const keys[] = {"blend",       "depth_test", "cull",      "depth_write",
                                       "color_write", "depth_bias", "wireframe", "blending",
                                       "stencil",     NULL};
    const struct json_value *object = get_or(reader, reader->json.root, "pipeline", &empty_object);
    check_keys(reader, object, "\"pipeline\"", keys);
    pipeline->blend = (tkr_blend)get_word(reader, object, "blend", tkr__blend_words);
    pipeline->depth_test =
        (tkr_depth_test)get_word(reader, object, "depth_test", tkr__depth_test_words);
    pipeline->cull = (tkr_cull)get_word(reader, object, "cull", tkr__cull_words);
    pipeline->no_depth_write = !get_flag(reader, object, "depth_write", true);
    pipeline->no_color_write = !get_flag(reader, object, "color_write", true);
    pipeline->depth_bias = get_float(reader, object, "depth_bias", 0);
    pipeline->wireframe = get_flag(reader, object, "wireframe", false);
    read_blending(reader, object, &pipeline->blending);
    read_stencil(reader, object, &pipeline->stencil);
    const char *fault = tkr__pipeline_fault(pipeline);
    if (fault)
        FAIL(reader, object, "%s", fault);
}

// This comes before any other check, since a later version may look quite different.
static bool read_version(const struct json *json) {
    const struct json_value *format = tkr__json_get(json->root, "format");
    if (!tkr__json_is(format, JSON_STRING) || strcmp(format->string, FORMAT_NAME) != 0)
        return JSON_FAIL(json, format ? format : json->root,
                         "this is no material file; one starts with "
                         "{\"format\": \"" FORMAT_NAME "\", \"version\": 1");
    const struct json_value *version = tkr__json_get(json->root, "version");
    if (!tkr__json_is(version, JSON_NUMBER) || version->number < 1 ||
        version->number != floor(version->number))
        return JSON_FAIL(json, version ? version : format,
                         "the file needs a whole number as its version, such as \"version\": 1");
    if (version->number > FORMAT_VERSION)
        return JSON_FAIL(json, version,
                         "the file has version %.0f of the format, and this Tukor reads up to "
                         "version %d; use a newer Tukor",
                         fmin(version->number, 1e9), FORMAT_VERSION);
    return true;
}

bool tkr__document_read(struct document *document, struct file *file) {
    static const char *const keys[] = {
        "format",       "version",       "program", "pipeline",      "bounds_padding",
        "struct_names", "allow_unknown", "values",  "unused_values", NULL};
    *document = (struct document){0};
    struct document_reader reader = {0};
    reader.failed = !tkr__json_parse(&reader.json, file, TKR_CODE_BAD_MATERIAL_FILE) ||
                    !read_version(&reader.json);
    if (!reader.failed) {
        check_keys(&reader, reader.json.root, "a material file", keys);
        read_program(&reader, document);
        read_pipeline(&reader, &document->pipeline);
        document->bounds_padding = get_float(&reader, reader.json.root, "bounds_padding", -1);
        read_provider(&reader, reader.json.root, &document->material);
    }
    tkr__json_free(&reader.json);
    return !reader.failed;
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
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(document->texts[stage]);
    ARRAY_FREE(&document->defines);
    ARRAY_FREE(&document->aliases);
}
