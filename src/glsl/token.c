#include "glsl/token.h"

static enum word_kind kind_of(const char *text) {
    if (!text[0])
        return WORD_END;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1])))
        return WORD_NUMBER;
    return is_name_character(text[0]) ? WORD_NAME : WORD_SYMBOL;
}

static struct word *find(const struct dictionary *dictionary, const char *text, size_t length) {
    struct word *word = NULL;
    HASH_FIND(hh, dictionary->words, text, (unsigned)length, word);
    return word;
}

struct word *tkr__word(struct dictionary *dictionary, const char *text, size_t length) {
    struct word *word = find(dictionary, text, length);
    if (word)
        return word;
    word = tkr__arena_allocate(&dictionary->arena, sizeof *word + length + 1);
    if (!word)
        return NULL;
    memcpy(word->text, text, length);
    word->kind = kind_of(word->text);
    word->number = HASH_COUNT(dictionary->words);
    HASH_ADD_KEYPTR(hh, dictionary->words, word->text, (unsigned)length, word);
    return HASH_WAS_ADDED(word) ? word : NULL;
}

struct word *tkr__word_find(const struct dictionary *dictionary, const char *text) {
    return find(dictionary, text, strlen(text));
}

void tkr__dictionary_free(struct dictionary *dictionary) {
    HASH_CLEAR(hh, dictionary->words);
    tkr__arena_free(&dictionary->arena);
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
    case WORD_NUMBER:
        return number_length(text);
    case WORD_SYMBOL:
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
