// #include, which GLSL lacks: the file's lines take the directive's place.
#include "base/io/file.h"
#include "glsl/preprocessor.h"

#include <errno.h>

enum {
    INCLUDE_DEPTH_LIMIT = 32,
    INCLUDE_COUNT_LIMIT = 4096,
    PATH_LENGTH_LIMIT = 1024
};

static bool reject_stock_name(const struct preprocessor *preprocessor, const char *name) {
    struct text names = {0};
    for (const struct stock_shader *stock = tkr__stock_shaders; stock->path; stock++)
        if (strstr(stock->path, ".glsl"))
            tkr__text_format(&names, "%s<%s>", names.length ? ", " : " (there are ", stock->path);
    REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                "<%s> is no stock shader%s%s; put the name of a file of your own in double quotes",
                name, tkr__text_view(&names), names.length ? ")" : "");
    tkr__text_free(&names);
    return false;
}

static struct source *open_beside(const struct preprocessor *preprocessor, const char *name) {
    struct shaders *shaders = preprocessor->shaders;
    char *path = tkr__path_beside(preprocessor->reading->source->path, name);
    if (!path)
        return NULL;
    const bool is_at_hand = tkr__source_is_at_hand(shaders, path);
    char *found = is_at_hand ? NULL : tkr__file_locate(path);
    struct source *source = NULL;
    if (is_at_hand || found)
        source = tkr__source_open(shaders, found ? found : path);
    else if (errno != ENOMEM && tkr__source_watch(shaders, path))
        REJECT_LINE(preprocessor, TKR_CODE_MISSING_FILE,
                    "cannot include \"%s\": there is no %s; the name is relative to the folder of "
                    "the file that includes it",
                    name, path);
    tkr__free(found);
    tkr__free(path);
    return source;
}

// The length of the name in "name" or <name>; 0 if the line holds anything else.
static size_t name_length(const char *operand) {
    if (*operand != '<' && *operand != '"')
        return 0;
    const size_t length = strcspn(operand + 1, *operand == '<' ? ">\n" : "\"\n");
    const char *closer = operand + 1 + length;
    return !ends_line(closer) && ends_line(skip_spaces(closer + 1)) ? length : 0;
}

static struct source *open_operand(const struct preprocessor *preprocessor, const char *operand) {
    const struct reading *reading = preprocessor->reading;
    const bool is_quoted_late =
        (unsigned char)*operand > '~' && !ends_line(operand + strcspn(operand, "\"<\n"));
    if (is_quoted_late && !tkr__check_characters(reading->source, reading->line, operand))
        return NULL;
    const bool is_angled = *operand == '<';
    const size_t length = name_length(operand);
    if (length == 0 || length >= PATH_LENGTH_LIMIT) {
        REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                    "write #include \"file\" or #include <tukor/file>, with plain quotation marks "
                    "and nothing after them");
        return NULL;
    }
    char name[PATH_LENGTH_LIMIT] = "";
    memcpy(name, operand + 1, length);
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';

    if (tkr__stock_text(name))
        return tkr__source_open(preprocessor->shaders, name);
    if (!is_angled)
        return open_beside(preprocessor, name);
    reject_stock_name(preprocessor, name);
    return NULL;
}

// Names the files from the last time that `source` was entered down to `reading`.
static void append_chain(struct text *chain, const struct reading *reading,
                         const struct source *source) {
    if (reading->source != source && reading->outer)
        append_chain(chain, reading->outer, source);
    tkr__text_format(chain, "%s includes ", reading->source->path);
}

static bool reject_cycle(const struct preprocessor *preprocessor, const struct source *source) {
    struct text chain = {0};
    append_chain(&chain, preprocessor->reading, source);
    REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                "the includes form a cycle: %s%s; remove one, or start the files with #pragma once",
                tkr__text_view(&chain), source->path);
    tkr__text_free(&chain);
    return false;
}

bool tkr__run_include(struct preprocessor *preprocessor, const char *operand) {
    if (++preprocessor->include_count > INCLUDE_COUNT_LIMIT)
        return REJECT_LINE(preprocessor, TKR_CODE_LIMIT,
                           "the shader has too many includes; the limit is %d",
                           INCLUDE_COUNT_LIMIT);
    struct source *source = open_operand(preprocessor, operand);
    if (!source || !tkr__emit_line(preprocessor, ""))
        return false;

    unsigned depth = 0;
    unsigned times_open = 0;
    for (const struct reading *reading = preprocessor->reading; reading; reading = reading->outer) {
        depth++;
        times_open += reading->source == source;
    }
    const enum truth was_read_once = source->was_read_once[preprocessor->unit->stage];
    if (was_read_once == TRUTH_YES || (was_read_once == TRUTH_MAYBE && times_open > 0))
        return true;
    // An open file is entered once more, to give its include guard the chance to end the cycle.
    if (times_open > 1)
        return reject_cycle(preprocessor, source);
    if (depth > INCLUDE_DEPTH_LIMIT)
        return REJECT_LINE(preprocessor, TKR_CODE_LIMIT,
                           "includes are nested too deeply; the limit is %d", INCLUDE_DEPTH_LIMIT);
    return tkr__read_source(preprocessor, source);
}
