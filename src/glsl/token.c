// Cuts text into tokens, and stores each spelling once.
#include "glsl/token.h"

enum {
    PAGE_SIZE_IN_UNITS = 2048
};

// The dictionary hands out memory from the end of its newest page, and frees all pages together.
struct arena_page {
    struct arena_page *older;
    size_t free_units;
    uint64_t units[]; // aligned well enough for pointers and doubles
};

void *tkr__dictionary_allocate(struct dictionary *dictionary, size_t size) {
    const size_t wanted = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    struct arena_page *page = dictionary->page;
    if (!page || page->free_units < wanted) {
        const size_t count = wanted > PAGE_SIZE_IN_UNITS ? wanted : PAGE_SIZE_IN_UNITS;
        page = tkr__allocate(1, sizeof *page + count * sizeof(uint64_t));
        if (!page)
            return NULL;
        page->older = dictionary->page;
        page->free_units = count;
        dictionary->page = page;
    }
    page->free_units -= wanted;
    return &page->units[page->free_units];
}

static enum atom_kind kind_of(const char *text) {
    if (!text[0])
        return ATOM_END;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1])))
        return ATOM_NUMBER;
    return is_name_character(text[0]) ? ATOM_NAME : ATOM_SYMBOL;
}

static struct atom *find(const struct dictionary *dictionary, const char *text, size_t length) {
    struct atom *atom = NULL;
    HASH_FIND(hh, dictionary->atoms, text, (unsigned)length, atom);
    return atom;
}

struct atom *tkr__atom(struct dictionary *dictionary, const char *text, size_t length) {
    struct atom *atom = find(dictionary, text, length);
    if (atom)
        return atom;
    atom = tkr__dictionary_allocate(dictionary, sizeof *atom + length + 1);
    if (!atom)
        return NULL;
    memcpy(atom->text, text, length);
    atom->kind = kind_of(atom->text);
    atom->number = HASH_COUNT(dictionary->atoms);
    HASH_ADD_KEYPTR(hh, dictionary->atoms, atom->text, (unsigned)length, atom);
    return HASH_WAS_ADDED(atom) ? atom : NULL;
}

struct atom *tkr__atom_find(const struct dictionary *dictionary, const char *text) {
    return find(dictionary, text, strlen(text));
}

void tkr__dictionary_free(struct dictionary *dictionary) {
    HASH_CLEAR(hh, dictionary->atoms);
    while (dictionary->page) {
        struct arena_page *older = dictionary->page->older;
        tkr__free(dictionary->page);
        dictionary->page = older;
    }
}

static size_t number_length(const char *text) {
    const bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    size_t length = 1;
    for (;; length++) {
        const char c = text[length];
        const bool follows_e = text[length - 1] == 'e' || text[length - 1] == 'E';
        const bool is_exponent_sign = (c == '+' || c == '-') && follows_e && !is_hexadecimal;
        if (!is_name_character(c) && c != '.' && !is_exponent_sign)
            return length;
    }
}

static size_t symbol_length(const char *text) {
    if (text[1] == text[0] && strchr("<>", text[0]))
        return text[2] == '=' ? 3 : 2;
    if (text[1] == text[0] && strchr("+-&|^#", text[0]))
        return 2;
    return text[1] == '=' && strchr("+-*/%<>=!&|^", text[0]) ? 2 : 1;
}

size_t tkr__token_length(const char *text) {
    size_t length = 0;
    switch (kind_of(text)) {
    case ATOM_NUMBER:
        return number_length(text);
    case ATOM_SYMBOL:
        return symbol_length(text);
    default:
        while (is_name_character(text[length]))
            length++;
        return length;
    }
}

bool tkr__is_listed(const char *text, const char *list) {
    if (!text[0])
        return false;
    const size_t length = strlen(text);
    for (const char *at = strstr(list, text); at; at = strstr(at + 1, text))
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

const struct token *tkr__expression_end(const struct token *token) {
    while (!token_is_end(token) && !token_closes(token) && !token_is_any(token, ", ;"))
        token += token_extent(token);
    return token;
}
