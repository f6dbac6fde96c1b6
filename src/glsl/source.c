// Reads shader files, strips their comments, and quotes their lines in messages.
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

// ---- Characters

// The code is never longer than the text, and has as many lines.
struct stripper {
    const char *in;
    char *out;
    uint32_t line;
    uint32_t owed_lines; // ends of joined lines, to be written after the line they joined
    bool has_code;       // on this line so far
    bool is_directive;
};

// Steps over backslashes that continue a line, and returns the character that comes next.
static char peek(struct stripper *stripper) {
    while (stripper->in[0] == '\\' && stripper->in[1] == '\n') {
        stripper->in += 2;
        stripper->line++;
        stripper->owed_lines++;
    }
    return *stripper->in;
}

static void end_line(struct stripper *stripper) {
    memset(stripper->out, '\n', stripper->owed_lines + 1);
    stripper->out += stripper->owed_lines + 1;
    stripper->owed_lines = 0;
    stripper->line++;
    stripper->has_code = false;
    stripper->is_directive = false;
}

static bool skip_block_comment(struct stripper *stripper) {
    *stripper->out++ = ' ';
    for (stripper->in++; peek(stripper);) {
        const char c = *stripper->in++;
        if (c == '*' && peek(stripper) == '/') {
            stripper->in++;
            return true;
        }
        if (c == '\n' && stripper->is_directive) {
            stripper->line++; // the directive goes on after the comment
            stripper->owed_lines++;
        } else if (c == '\n') {
            end_line(stripper);
        }
    }
    return false;
}

static void skip_line_comment(struct stripper *stripper) {
    while (peek(stripper) && *stripper->in != '\n')
        stripper->in++;
}

static void copy_character(struct stripper *stripper, char c) {
    const bool is_space = strchr(" \t\f\v", c) != NULL;
    *stripper->out++ = is_space ? (char)' ' : c;
    stripper->is_directive |= c == '#' && !stripper->has_code;
    stripper->has_code |= !is_space;

    // Two slashes in the name of an included file start no comment.
    const size_t length = c == '"' && stripper->is_directive ? strcspn(stripper->in, "\"\n") : 0;
    if (length > 0 && stripper->in[length] == '"') {
        memcpy(stripper->out, stripper->in, length + 1);
        stripper->in += length + 1;
        stripper->out += length + 1;
    }
}

static bool strip_comments(struct source *source) {
    source->code = tkr__allocate(strlen(source->text) + 1, 1);
    if (!source->code)
        return false;
    struct stripper stripper = {.in = source->text, .out = source->code, .line = 1};
    while (peek(&stripper)) {
        const uint32_t line = stripper.line;
        const char c = *stripper.in++;
        if (c == '\n')
            end_line(&stripper);
        else if (c == '/' && peek(&stripper) == '/')
            skip_line_comment(&stripper);
        else if (c != '/' || peek(&stripper) != '*')
            copy_character(&stripper, c);
        else if (!skip_block_comment(&stripper))
            return tkr__source_error(source, line, TKR_CODE_SHADER_COMPILE,
                                     "this comment never ends; close it with */");
    }
    return true;
}

// What word processors, slides and web pages put into pasted code.
static const struct {
    uint32_t first;
    uint32_t last;
    const char *name;
    const char *remedy;
} strays[] = {
    {0x0001, 0x001F, "a control character", "delete it"},
    {0x007F, 0x009F, "a control character", "delete it"},
    {0x00A0, 0x00A0, "a non-breaking space", "type a plain space in its place"},
    {0x00AD, 0x00AD, "an invisible soft hyphen", "delete it"},
    {0x00D7, 0x00D7, "a multiplication sign", "type * in its place"},
    {0x037E, 0x037E, "a Greek question mark", "type ; in its place"},
    {0x2000, 0x200A, "a typographic space", "type a plain space in its place"},
    {0x200B, 0x200F, "an invisible zero-width character", "delete it"},
    {0x2010, 0x2015, "a dash", "type - in its place"},
    {0x2018, 0x201F, "a curly quotation mark", "delete it"},
    {0x202F, 0x202F, "a narrow non-breaking space", "type a plain space in its place"},
    {0x2212, 0x2212, "a typographic minus sign", "type - in its place"},
    {0x2217, 0x2217, "a typographic asterisk", "type * in its place"},
    {0x3000, 0x3000, "a full-width space", "type a plain space in its place"},
    {0xFEFF, 0xFEFF, "an invisible byte order mark", "delete it"},
    {0xFF01, 0xFF5E, "a full-width character", "type the plain one in its place"},
    {0, UINT32_MAX, "a character that is not ASCII", "GLSL allows those only in comments"},
};

bool tkr__check_characters(const struct source *source, uint32_t line, const char *code) {
    const char *at = code;
    while (*at >= ' ' && *at <= '~')
        at++;
    if (ends_line(at))
        return true;
    uint32_t point = REPLACEMENT_CHARACTER;
    tkr__utf8_decode(at, strlen(at), &point);
    size_t i = 0;
    while (point < strays[i].first || point > strays[i].last)
        i++;
    return tkr__source_error(source, line, TKR_CODE_SHADER_COMPILE, "this line has %s (U+%04X); %s",
                             strays[i].name, (unsigned)point, strays[i].remedy);
}

// ---- Files

const char *tkr__stock_shader_path(size_t index) {
    return tkr__stock_shaders[index].path;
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

struct source *tkr__source_find(const struct shaders *shaders, const char *path) {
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
    return strip_comments(source) ? source : NULL;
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
    struct source *source = tkr__source_find(shaders, path);
    if (source)
        return source;
    const char *stock = tkr__stock_text(path);
    return stock ? tkr__source_from_text(shaders, path, stock) : read_from_disk(shaders, path);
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
