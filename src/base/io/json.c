// Reads JSON.
//
// jsmn finds the tokens. It checks little of the grammar and slows down with depth, so one pass
// before it bounds the nesting, and one after it checks what stands between the tokens.
#include "base/io/json.h"

#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/io/number.h"
#include "base/memory.h"

#include <string.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum {
    QUOTED_LENGTH = 24,
};

struct json_parser {
    const struct json *json;
    char *text;
    char *at;
    int line;
    const jsmntok_t *tokens;
    uint32_t token_count;
    uint32_t next_token;
};

#define FAIL(parser, ...) JSON_FAIL((parser)->json, parser, __VA_ARGS__)

static bool fail_expecting(const struct json_parser *parser, const char *expected) {
    if (!*parser->at)
        return FAIL(parser, "expected %s, but the file ends here", expected);
    size_t length = 1 + strcspn(parser->at + 1, " \t\n,:]}");
    if (length > QUOTED_LENGTH)
        length = QUOTED_LENGTH;
    while (length > 1 && (parser->at[length] & 0xC0) == 0x80)
        length--;
    return FAIL(parser, "expected %s, but found `%.*s`", expected, (int)length, parser->at);
}

// ---- Before jsmn

static bool skip_string(struct json_parser *parser) {
    for (parser->at++; *parser->at != '"'; parser->at++) {
        if (*parser->at == '\\' && parser->at[1] && strchr("\"\\/bfnrtu", parser->at[1]))
            parser->at++;
        else if (*parser->at == '\\')
            return FAIL(parser, "this string has a lone backslash; write \\\\ or /");
        else if (*parser->at == '\n' || !*parser->at)
            return FAIL(parser, "this string has no closing quotation mark");
    }
    parser->at++;
    return true;
}

static bool blank_comment(struct json_parser *parser) {
    const bool is_block = parser->at[1] == '*';
    const char *end =
        is_block ? strstr(parser->at + 2, "*/") : parser->at + strcspn(parser->at, "\n");
    if (!end)
        return FAIL(parser, "this comment has no closing */");
    for (end += is_block ? 2 : 0; parser->at < end; parser->at++) {
        if (*parser->at == '\n')
            parser->line++;
        else
            *parser->at = ' ';
    }
    return true;
}

struct json_nesting {
    struct {
        char closer;
        int line;
    } levels[JSON_DEPTH_LIMIT];
    size_t depth;
};

static bool track_bracket(const struct json_parser *parser, struct json_nesting *nesting, char c) {
    if (c == '[' || c == '{') {
        if (nesting->depth == JSON_DEPTH_LIMIT) {
            tkr__report_in_file(parser->json->path, parser->line, TKR_ERROR, TKR_CODE_LIMIT,
                                "the JSON is nested deeper than the limit of %d levels",
                                JSON_DEPTH_LIMIT);
            return false;
        }
        nesting->levels[nesting->depth].closer = c == '[' ? ']' : '}';
        nesting->levels[nesting->depth++].line = parser->line;
    } else if (c == ']' || c == '}') {
        if (nesting->depth == 0)
            return FAIL(parser, "this %c closes nothing", c);
        nesting->depth--;
        if (nesting->levels[nesting->depth].closer != c) {
            return FAIL(parser, "expected the %c for the bracket on line %d, but found %c",
                        nesting->levels[nesting->depth].closer,
                        nesting->levels[nesting->depth].line, c);
        }
    }
    return true;
}

static bool prepare(struct json_parser parser) {
    struct json_nesting nesting = {0};
    bool is_fine = true;
    while (is_fine && *(parser.at += strcspn(parser.at, "\"/[]{}\n"))) {
        if (*parser.at == '"') {
            is_fine = skip_string(&parser);
        } else if (*parser.at == '/' && (parser.at[1] == '/' || parser.at[1] == '*')) {
            is_fine = blank_comment(&parser);
        } else {
            parser.line += *parser.at == '\n';
            is_fine = track_bracket(&parser, &nesting, *parser.at++);
        }
    }
    if (!is_fine || nesting.depth == 0)
        return is_fine;
    return FAIL(&parser, "the file ends before the %c for the bracket on line %d; is it cut short?",
                nesting.levels[nesting.depth - 1].closer, nesting.levels[nesting.depth - 1].line);
}

// ---- After jsmn

static char peek(struct json_parser *parser) {
    for (; *parser->at == ' ' || *parser->at == '\t' || *parser->at == '\n'; parser->at++)
        parser->line += *parser->at == '\n';
    return *parser->at;
}

static bool accept(struct json_parser *parser, char c) {
    const bool is_there = peek(parser) == c;
    parser->at += is_there;
    return is_there;
}

// jsmn has checked the four digits.
static uint32_t read_unit(const char *escape) {
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++)
        unit = unit << 4 | ((uint32_t)tkr__hex_digit(escape[i]) & 0xF);
    return unit;
}

static uint32_t read_escape(char **at) {
    static const char letters[] = "bfnrt";
    const char *escape = *at;
    if (escape[1] != 'u') {
        const char *letter = strchr(letters, escape[1]);
        *at += 2;
        return (uint32_t)(letter ? "\b\f\n\r\t"[letter - letters] : escape[1]);
    }
    const bool has_second = escape[6] == '\\' && escape[7] == 'u';
    const uint32_t pair =
        has_second ? tkr__join_surrogates(read_unit(escape), read_unit(escape + 6)) : 0;
    *at += pair ? 12 : 6;
    return pair ? pair : read_unit(escape);
}

static bool read_string(struct json_parser *parser, const char *end, struct json_value *value) {
    ASSERT(*parser->at == '"' && *end == '"');
    char *out = ++parser->at;
    value->kind = JSON_STRING;
    value->string = out;
    while (parser->at < end) {
        if (*parser->at != '\\') {
            *out++ = *parser->at++;
            continue;
        }
        const uint32_t character = read_escape(&parser->at);
        if (character == 0)
            return FAIL(parser, "a string cannot hold \\u0000");
        out += tkr__utf8_encode(character, out);
    }
    *out = '\0';
    parser->at++;
    return true;
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && memcmp(start, word, strlen(word)) == 0;
}

static bool read_primitive(struct json_parser *parser, char *end, struct json_value *value) {
    if (tkr__parse_double(parser->at, &value->number) == end) {
        value->kind = JSON_NUMBER;
    } else if (is_word(parser->at, end, "true") || is_word(parser->at, end, "false")) {
        value->kind = JSON_BOOLEAN;
        value->boolean = *parser->at == 't';
    } else if (!is_word(parser->at, end, "null")) {
        return fail_expecting(parser, "a number, a \"string\", true, false or null");
    }
    parser->at = end;
    return true;
}

static bool read_value(struct json_parser *parser);

static bool read_pair(struct json_parser *parser) {
    const uint32_t key = parser->next_token;
    if (peek(parser) != '"')
        return fail_expecting(parser, "a name in double quotes");
    if (!read_value(parser))
        return false;
    if (!accept(parser, ':'))
        return fail_expecting(parser, "a colon");
    const bool was_read = read_value(parser);
    parser->json->root[key].span = parser->next_token - key;
    return was_read;
}

static bool read_container(struct json_parser *parser, struct json_value *value) {
    const bool is_object = *parser->at++ == '{';
    const char closer = is_object ? '}' : ']';
    value->kind = is_object ? JSON_OBJECT : JSON_ARRAY;
    while (!accept(parser, closer)) {
        if (!(is_object ? read_pair(parser) : read_value(parser)))
            return false;
        value->count++;
        if (!accept(parser, ',') && peek(parser) != closer)
            return fail_expecting(parser, is_object ? "a comma or }" : "a comma or ]");
    }
    return true;
}

static bool read_value(struct json_parser *parser) {
    const char first = peek(parser);
    const uint32_t index = parser->next_token;
    const jsmntok_t *token = &parser->tokens[index];
    if (index == parser->token_count || parser->text + token->start != parser->at + (first == '"'))
        return fail_expecting(parser,
                              first == '"' ? "four hexadecimal digits after \\u" : "a value");

    struct json_value *value = &parser->json->root[parser->next_token++];
    value->line = parser->line;
    bool was_read = false;
    if (token->type == JSMN_STRING)
        was_read = read_string(parser, parser->text + token->end, value);
    else if (token->type == JSMN_PRIMITIVE)
        was_read = read_primitive(parser, parser->text + token->end, value);
    else
        was_read = read_container(parser, value);
    value->span = parser->next_token - index;
    return was_read;
}

// Where jsmn gives up, its tokens end, and reading them finds the same fault or an earlier one.
static jsmntok_t *find_tokens(const struct file *file, uint32_t *count) {
    jsmn_parser jsmn;
    jsmn_init(&jsmn);
    jsmntok_t *tokens = NULL;
    int result = JSMN_ERROR_NOMEM;
    for (size_t capacity = 64 + file->size / 16; result == JSMN_ERROR_NOMEM; capacity *= 2) {
        jsmntok_t *grown = tkr__reallocate(tokens, capacity, sizeof *tokens);
        if (!grown) {
            tkr__free(tokens);
            return NULL;
        }
        tokens = grown;
        result = jsmn_parse(&jsmn, file->bytes, file->size, tokens, (unsigned)capacity);
    }
    *count = jsmn.toknext;
    return tokens;
}

bool tkr__json_parse(struct json *json, struct file *file, tkr_code code) {
    *json = (struct json){.path = file->path, .code = code};
    struct json_parser parser = {.json = json, .text = file->bytes, .at = file->bytes, .line = 1};
    if (file->size > JSON_SIZE_LIMIT) {
        tkr__report_in_file(file->path, 0, TKR_ERROR, TKR_CODE_LIMIT,
                            "the JSON is over the limit of %d MiB", JSON_SIZE_LIMIT >> 20);
        return false;
    }
    if (!prepare(parser))
        return false;
    if (!peek(&parser))
        return FAIL(&parser, "the file is empty");

    jsmntok_t *tokens = find_tokens(file, &parser.token_count);
    parser.tokens = tokens;
    json->root = tokens ? tkr__allocate(parser.token_count, sizeof *json->root) : NULL;
    const bool was_read = json->root && read_value(&parser) &&
                          (!peek(&parser) || fail_expecting(&parser, "the end of the file"));
    tkr__free(tokens);
    if (!was_read)
        tkr__json_free(json);
    return was_read;
}

void tkr__json_free(struct json *json) {
    tkr__free(json->root);
    json->root = NULL;
}

// ---- Looking values up

const struct json_value *tkr__json_get(const struct json_value *object, const char *key) {
    if (!tkr__json_is(object, JSON_OBJECT))
        return NULL;
    const struct json_value *found = NULL;
    JSON_EACH (name, object) {
        if (strcmp(name->string, key) == 0)
            found = tkr__json_value_of(name);
    }
    return found;
}

const char *tkr__json_describe(enum json_kind kind) {
    static const char *const descriptions[] = {
        [JSON_NULL] = "null",       [JSON_BOOLEAN] = "true or false", [JSON_NUMBER] = "a number",
        [JSON_STRING] = "a string", [JSON_ARRAY] = "an array",        [JSON_OBJECT] = "an object",
    };
    return descriptions[kind];
}

bool tkr__json_expect(const struct json *json, const struct json_value *value, enum json_kind kind,
                      const char *what) {
    return value->kind == kind ||
           JSON_FAIL(json, value, "%s must be %s, not %s", what, tkr__json_describe(kind),
                     tkr__json_describe(value->kind));
}
