// Reads all of a material file but its values.
#include "content/material_file/document.h"

#include "base/text.h"
#include "content/material_file/fields.h"
#include "content/material_file/format.h"
#include "uniform/path.h"

#include <math.h>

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

// ---- What any provider can hold

static bool read_struct_names(const struct json *json, const struct json_value *names,
                              struct provider_record *record) {
    if (!names)
        return true;
    if (!tkr__json_expect(json, names, JSON_ARRAY, "\"struct_names\""))
        return false;
    JSON_EACH (name, names) {
        if (!tkr__expect_name(json, name, "a struct name"))
            return false;
        if (!tkr__is_struct_name(name->string))
            return JSON_FAIL(json, name, "no struct can be called \"%.200s\"", name->string);
        if (!ARRAY_PUSH(&record->struct_names, name->string))
            return false;
    }
    return true;
}

static bool read_provider(const struct json *json, const struct json_value *object,
                          struct provider_record *record) {
    return read_struct_names(json, tkr__json_get(object, "struct_names"), record) &&
           tkr__field_flag(json, object, "allow_unknown", &record->allows_unknown) &&
           tkr__read_entries(json, tkr__json_get(object, "unused_values"), true,
                             &record->entries) &&
           tkr__read_entries(json, tkr__json_get(object, "values"), false, &record->entries);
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

static bool read_defines(const struct json *json, const struct json_value *defines,
                         struct document *document) {
    if (!defines)
        return true;
    if (!tkr__json_expect(json, defines, JSON_ARRAY, "\"defines\""))
        return false;
    JSON_EACH (define, defines)
        if (!tkr__expect_name(json, define, "a define") ||
            !ARRAY_PUSH(&document->defines, define->string))
            return false;
    return true;
}

// A name may repeat, as it may in tkr_program_alias.
static bool read_aliases(const struct json *json, const struct json_value *aliases,
                         struct document *document) {
    if (!aliases)
        return true;
    if (!tkr__json_expect(json, aliases, JSON_OBJECT, "\"aliases\""))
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
           read_defines(json, tkr__json_get(program, "defines"), document) &&
           read_aliases(json, tkr__json_get(program, "aliases"), document) &&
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
    ARRAY_EACH (struct entry, entry, &record->entries)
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
