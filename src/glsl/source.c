#include "glsl/source.h"

#include "base/io/encoding.h"
#include "base/message.h"
#include "glsl/token.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    QUOTE_LIMIT = 160,
    COMPLAINT_CAPACITY = 2048
};

const char *tkr__stock_shader_path(size_t index) {
    const struct stock_shader *stock = tkr__stock_shaders;
    for (; stock->path && index > 0; index--)
        stock++;
    return stock->path;
}

const char *tkr__stock_text(const char *path) {
    for (const struct stock_shader *stock = tkr__stock_shaders; stock->path; stock++)
        if (strcmp(stock->path, path) == 0)
            return (const char *)stock->text;
    return NULL;
}

// Hashes the parts of a path from its end, leaving out those that "." and ".." cancel.
static uint64_t identify(const char *path) {
    uint64_t identity = HASH_INITIAL_STATE;
    size_t climbs = 0;
    for (size_t end = strlen(path); end > 0;) {
        size_t start = end;
        while (start > 0 && path[start - 1] != '/' && path[start - 1] != '\\')
            start--;
        const size_t length = end - start;
        const bool is_dots = length <= 2 && strspn(path + start, ".") == length;
        if (is_dots)
            climbs += length == 2;
        else if (climbs > 0)
            climbs--;
        else
            identity = tkr__hash_string(tkr__hash(identity, path + start, length), "/");
        end = start > 0 ? start - 1 : 0;
    }
    identity = tkr__hash(identity, &climbs, sizeof climbs);
    return tkr__hash_string(identity, tkr__path_is_absolute(path) ? "/" : ".");
}

static struct source *find_open(const struct shaders *shaders, const char *path) {
    const uint64_t identity = identify(path);
    for (struct source *source = shaders->sources; source; source = source->next)
        if (source->identity == identity)
            return source;
    return NULL;
}

// Takes over the strings of `file`, also when it fails.
static struct source *adopt(struct shaders *shaders, struct file *file) {
    struct source *source = NEW(struct source);
    if (!source) {
        tkr__file_free(file);
        return NULL;
    }
    source->next = shaders->sources;
    source->path = file->path;
    source->identity = identify(file->path);
    source->text = file->bytes;
    shaders->sources = source;
    return tkr__strip_comments(source) ? source : NULL;
}

struct source *tkr__source_from_text(struct shaders *shaders, const char *path, const char *text) {
    struct file file = {.size = strlen(text)};
    if (file.size > SHADER_SIZE_LIMIT) {
        tkr__report_in_file(path, 0, TKR_ERROR, TKR_CODE_LIMIT,
                            "the shader is larger than the limit of %d MiB",
                            SHADER_SIZE_LIMIT >> 20);
        return NULL;
    }
    file.path = tkr__copy_string(path);
    file.bytes = file.path ? tkr__copy_string(text) : NULL;
    if (file.bytes && tkr__text_decode(&file))
        return adopt(shaders, &file);
    tkr__file_free(&file);
    return NULL;
}

bool tkr__source_watch(struct shaders *shaders, const char *path) {
    for (size_t i = 0; i < shaders->files.count; i++)
        if (strcmp(shaders->files.items[i], path) == 0)
            return true;
    char *copy = tkr__copy_string(path);
    if (copy && ARRAY_PUSH(&shaders->files, copy))
        return true;
    tkr__free(copy);
    return false;
}

static struct source *read_from_disk(struct shaders *shaders, const char *path) {
    struct file file = {0};
    if (!tkr__file_read_text(&file, path, "shader", SHADER_SIZE_LIMIT)) {
        char *found = tkr__file_locate(path);
        tkr__source_watch(shaders, found ? found : path);
        tkr__free(found);
        return NULL;
    }
    if (tkr__source_watch(shaders, file.path))
        return adopt(shaders, &file);
    tkr__file_free(&file);
    return NULL;
}

struct source *tkr__source_open(struct shaders *shaders, const char *path) {
    struct source *source = find_open(shaders, path);
    if (source)
        return source;
    const char *stock = tkr__stock_text(path);
    return stock ? tkr__source_from_text(shaders, path, stock) : read_from_disk(shaders, path);
}

bool tkr__source_is_at_hand(const struct shaders *shaders, const char *path) {
    return tkr__stock_text(path) || find_open(shaders, path);
}

void tkr__sources_free(struct shaders *shaders) {
    while (shaders->sources) {
        struct source *source = shaders->sources;
        shaders->sources = source->next;
        tkr__free(source->path);
        tkr__free(source->text);
        tkr__free(source->code);
        tkr__free(source);
    }
}

void tkr__source_quote(struct text *message, const struct source *source, uint32_t line) {
    const char *start = source->text;
    for (uint32_t i = 1; start && i < line; i++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start || line == 0)
        return;
    const size_t length = strcspn(start, "\n");
    size_t shown = length < QUOTE_LIMIT ? length : QUOTE_LIMIT;
    while (shown > 0 && ((unsigned char)start[shown] & 0xC0) == 0x80)
        shown--; // never cut a character in two
    tkr__text_format(message, "\n%5u | %.*s%s", (unsigned)line, (int)shown, start,
                     shown < length ? "..." : "");
}

bool tkr__source_error(const struct source *source, uint32_t line, tkr_code code,
                       const char *format, ...) {
    char complaint[COMPLAINT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);

    struct text quote = {0};
    tkr__source_quote(&quote, source, line);
    tkr__report_in_file(source->path, (int)line, TKR_ERROR, code, "%s%s", complaint,
                        tkr__text_view(&quote));
    tkr__text_free(&quote);
    return false;
}
