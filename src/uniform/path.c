// Parsing the names of members.
#include "uniform/path.h"

#include "base/hash.h"

enum {
    MOST_DIGITS = 9, // so that an index cannot overflow
};

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool starts_identifier(char letter) {
    return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// Reads "[12]". Returns what follows it, or NULL if that is not what `text` starts with.
static const char *read_index(const char *text, uint32_t *index) {
    if (*text != '[')
        return NULL;
    const char *digits = text + 1;
    size_t count = 0;
    *index = 0;
    for (; count < MOST_DIGITS && is_digit(digits[count]); count++)
        *index = *index * 10 + (uint32_t)(digits[count] - '0');
    // GLSL would read "010" as octal; refusing it beats guessing.
    const bool is_plain = count == 1 || (count > 1 && digits[0] != '0');
    return is_plain && digits[count] == ']' ? digits + count + 1 : NULL;
}

static struct path make_path(const char *text, size_t length, uint32_t index) {
    struct path path = {.text = text, .length = length, .index = index};
    HASH_VALUE(text, length, path.hash);
    return path;
}

struct path tkr__path_parse(const char *text) {
    const size_t length = strlen(text);
    const char *bracket = length && text[length - 1] == ']' ? strrchr(text, '[') : NULL;
    uint32_t index = 0;
    if (bracket && read_index(bracket, &index) == text + length)
        return make_path(text, (size_t)(bracket - text), index);
    return make_path(text, length, NO_INDEX);
}

struct path tkr__path_of_element(const char *member, uint32_t index) {
    return make_path(member, strlen(member), index);
}

bool tkr__paths_share_member(const struct path *a, const struct path *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

bool tkr__is_struct_name(const char *text) {
    if (!starts_identifier(*text))
        return false;
    while (starts_identifier(*text) || is_digit(*text))
        text++;
    uint32_t index = 0;
    while (text && *text)
        text = read_index(text, &index);
    return text != NULL;
}
