// GLSL's tokens. Each spelling is stored once, as an atom, which also holds what it means.
#ifndef TUKOR_GLSL_TOKEN_H
#define TUKOR_GLSL_TOKEN_H

#include "base/array.h"
#include "base/hash.h"

enum {
    ATOM_LENGTH_LIMIT = 1024 // as in GLSL ES
};

enum atom_kind {
    ATOM_END, // the empty atom that stands before and after a shader's tokens
    ATOM_NAME,
    ATOM_NUMBER,
    ATOM_SYMBOL,
};

struct atom {
    UT_hash_handle hh;
    enum atom_kind kind;
    uint32_t number;          // atoms count up from 0
    struct macro *macro;      // its definition at this point of the preprocessing
    struct variable *meaning; // its declaration at this point of the parsing; afterwards, global
    const char *precision;    // of a type: its default, as the last "precision" statement gave it
    bool was_defined;         // by a #define somewhere
    bool is_uncertain_macro;  // only the driver knows whether, or how, it is defined
    bool is_ever_local;       // some function declares a variable or type of this name
    bool is_function;         // that the shader declares
    const struct token *body; // the opening brace of its shortest overload, or NULL
    bool has_out_parameter;   // in any overload
    char text[];
};

struct dictionary {
    struct atom *atoms;      // a hash table
    struct arena_page *page; // the memory of the atoms, and of all that they point to
};

struct token {
    struct atom *atom;               // its spelling
    const struct variable *variable; // what a name refers to, if the shader declares it
    struct token *partner;           // of a bracket; the end if it is never closed
    struct token *parent;            // the opening bracket around it, or NULL
    uint32_t line;                   // in the driver's text, from 1
    bool follows_space;              // tells "#define F (a)" from "#define F(a)"
    bool is_uncertain;               // the driver may see something else here
    bool is_unexpandable;            // it named a macro inside that macro's own expansion
    bool reaches_position;           // it is in an expression whose value flows to gl_Position
    bool is_added;                   // the loader put it before the shader's own code
};

typedef ARRAY(struct token) token_list;

// The tokens from `first` up to, but without, `end`.
struct token_span {
    const struct token *first;
    const struct token *end;
};

// Zeroed memory that lasts as long as the dictionary. NULL if memory ran out.
void *tkr__dictionary_allocate(struct dictionary *dictionary, size_t size);

// Adds the atom if it is new. NULL if memory ran out.
struct atom *tkr__atom(struct dictionary *dictionary, const char *text, size_t length);
struct atom *tkr__atom_find(const struct dictionary *dictionary, const char *text);
void tkr__dictionary_free(struct dictionary *dictionary);

// The length of the token that starts `text`, which holds no comments.
size_t tkr__token_length(const char *text);

// Whether `text` is in `list`, whose entries are separated by single spaces.
bool tkr__is_listed(const char *text, const char *list);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

static inline const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static inline bool ends_line(const char *text) {
    return !*text || *text == '\n';
}

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool token_is(const struct token *token, const char *text) {
    return strcmp(token->atom->text, text) == 0;
}

static inline bool token_is_any(const struct token *token, const char *list) {
    return tkr__is_listed(token->atom->text, list);
}

static inline bool token_is_name(const struct token *token) {
    return token->atom->kind == ATOM_NAME;
}

static inline bool token_is_end(const struct token *token) {
    return token->atom->kind == ATOM_END;
}

static inline bool token_opens(const struct token *token) {
    return token->partner && token->partner > token;
}

static inline bool token_closes(const struct token *token) {
    return token->partner && token->partner < token;
}

// How far away the next token is, past all that this one brackets. The end is never passed.
static inline ptrdiff_t token_extent(const struct token *token) {
    const struct token *last = token_opens(token) ? token->partner : token;
    return last - token + (token_is_end(last) ? 0 : 1);
}

static inline struct token_span list_span(const token_list *list, size_t first) {
    if (first >= list->count)
        return (struct token_span){0};
    return (struct token_span){list->items + first, list->items + list->count};
}

// The first token from here on that ends an expression: a comma, a semicolon or a closing bracket.
const struct token *tkr__expression_end(const struct token *token);

#endif
