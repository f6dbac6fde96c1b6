// A shader's characters before they are tokens: comments, continued lines and strays.
#include "glsl/source.h"
#include "glsl/token.h"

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

bool tkr__strip_comments(struct source *source) {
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

static uint32_t decode_utf8(const unsigned char *bytes) {
    if (bytes[0] < 0xC0)
        return bytes[0];
    const unsigned length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t point = bytes[0] & (0x7FU >> length);
    for (unsigned i = 1; i < length && bytes[i]; i++)
        point = point << 6 | (bytes[i] & 0x3FU);
    return point;
}

bool tkr__check_characters(const struct source *source, uint32_t line, const char *code) {
    const unsigned char *at = (const unsigned char *)code;
    while (*at >= ' ' && *at <= '~')
        at++;
    if (!*at || *at == '\n')
        return true;
    const uint32_t point = decode_utf8(at);
    size_t i = 0;
    while (point < strays[i].first || point > strays[i].last)
        i++;
    return tkr__source_error(source, line, TKR_CODE_SHADER_COMPILE, "this line has %s (U+%04X); %s",
                             strays[i].name, (unsigned)point, strays[i].remedy);
}
