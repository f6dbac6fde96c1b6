#include "asset/model/search.h"

#include "base/array.h"
#include "base/io/encoding.h"
#include "base/platform/platform.h"
#include "base/text.h"

#include <errno.h>

enum {
    REFERENCE_LIMIT = 1024, // bytes
};

// ---- Names

struct letter {
    uint32_t folded;
    bool has_loose_accent;
};

// To lower case, for the Latin, Greek and Cyrillic alphabets.
static uint32_t fold_case(uint32_t c) {
    if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE) || (c >= 0x391 && c <= 0x3AB) ||
        (c >= 0x410 && c <= 0x42F))
        return c + 0x20;
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177))
        return c | 1;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
        return c + (c & 1);
    return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

// The terminator ends any character, so nothing past it is read.
static size_t peek_character(const char *text, uint32_t *character) {
    const size_t length = tkr__utf8_decode(text, UTF8_MAX_LENGTH, character);
    if (length == 0)
        *character = (uint8_t)*text;
    return length ? length : 1;
}

static struct letter next_letter(const char **text) {
    uint32_t character = 0;
    *text += peek_character(*text, &character);
    struct letter letter = {fold_case(character), false};
    for (size_t length = peek_character(*text, &character);
         character >= 0x300 && character <= 0x36F; length = peek_character(*text, &character)) {
        letter.has_loose_accent = true;
        *text += length;
    }
    return letter;
}

static bool letters_match(struct letter a, struct letter b) {
    if (a.has_loose_accent == b.has_loose_accent)
        return a.folded == b.folded;
    const uint32_t composed = a.has_loose_accent ? b.folded : a.folded;
    return composed >= 0xC0 && composed <= 0x4FF;
}

bool tkr__names_match(const char *first, const char *second) {
    while (*first && *second) {
        if (!letters_match(next_letter(&first), next_letter(&second)))
            return false;
    }
    return *first == *second;
}

// ---- Walking down folders

struct search {
    const char *owner;
    char *found;
    bool has_failed;
};

struct likeness {
    const char *wanted;
    char best[REFERENCE_LIMIT + 1];
};

// Of several, the first in byte order wins, since a folder's own order is anyone's guess.
static bool consider(const char *name, void *context) {
    struct likeness *likeness = context;
    if (strlen(name) < sizeof likeness->best && tkr__names_match(name, likeness->wanted) &&
        (!likeness->best[0] || strcmp(name, likeness->best) < 0))
        memcpy(likeness->best, name, strlen(name) + 1);
    return true;
}

static bool is_file(const char *path) {
    struct file_status status;
    return tkr__platform_status(path, &status) && status.is_regular;
}

// Appends to a folder's path the entry that `name` means.
static bool step_into(struct text *path, const char *name) {
    const size_t folder_length = path->length;
    struct file_status status;
    tkr__text_append(path, name);
    if (path->failed || tkr__platform_status(path->chars, &status))
        return !path->failed;

    path->length = folder_length;
    path->chars[folder_length] = '\0';
    struct likeness likeness = {.wanted = name};
    if (!tkr__platform_list(folder_length ? path->chars : ".", consider, &likeness))
        path->failed = errno == ENOMEM;
    tkr__text_append(path, likeness.best);
    return !path->failed && likeness.best[0];
}

static bool walk(struct text *path, const char *relative) {
    while (*relative) {
        char name[REFERENCE_LIMIT + 1];
        const size_t length = strcspn(relative, "/");
        snprintf(name, sizeof name, "%.*s", (int)length, relative);
        relative += length;
        if (length && strcmp(name, ".") != 0) {
            if (!step_into(path, name))
                return false;
            tkr__text_append(path, *relative ? "/" : "");
        }
        relative += *relative == '/';
    }
    return true;
}

static bool is_over(const struct search *search) {
    return search->found || search->has_failed;
}

static void try_beside(struct search *search, const char *folder, const char *relative) {
    if (is_over(search))
        return;
    struct text path = {0};
    tkr__text_append_span(&path, search->owner,
                          (size_t)(tkr__path_name(search->owner) - search->owner));
    const bool is_there =
        walk(&path, folder) && walk(&path, relative) && !path.failed && is_file(path.chars);
    search->has_failed = path.failed;
    if (is_there)
        search->found = tkr__text_take(&path);
    tkr__text_free(&path);
}

static void try_spelling(struct search *search, const char *spelling) {
    static const char *const usual_folders[] = {"textures/", "texture/", "maps/", "images/",
                                                "../textures/"};
    // Merely asking about "//host/share" would make Windows log on to that host.
    const bool is_remote = spelling[0] == '/' && spelling[1] == '/';
    if (!is_over(search) && tkr__path_is_absolute(spelling) && !is_remote && is_file(spelling)) {
        search->found = tkr__copy_string(spelling);
        search->has_failed = !search->found;
    }
    const char *tail = spelling;
    for (; strchr(tail, '/'); tail = strchr(tail, '/') + 1) {
        if (*tail != '/' && !tkr__path_is_absolute(tail))
            try_beside(search, "", tail);
    }
    try_beside(search, "", tail);
    for (size_t i = 0; i < COUNT_OF(usual_folders); i++)
        try_beside(search, usual_folders[i], tail);
}

// ---- Spellings

static void use_forward_slashes(char *text) {
    for (; *text; text++)
        *text = *text == '\\' ? '/' : *text;
}

// False if there are none.
static bool decode_percent_escapes(char *text) {
    char *out = text;
    for (; *text; text++) {
        const int high = *text == '%' ? tkr__hex_digit(text[1]) : -1;
        const int low = high > 0 ? tkr__hex_digit(text[2]) : -1;
        *out++ = low >= 0 ? (char)(high << 4 | low) : *text;
        text += low >= 0 ? 2 : 0;
    }
    *out = '\0';
    return out != text;
}

bool tkr__find_companion(const char *owner, const char *reference, char **found) {
    static const char file_scheme[] = "file://";
    struct search search = {.owner = owner};
    if (strncmp(reference, file_scheme, strlen(file_scheme)) == 0)
        reference += strlen(file_scheme);

    char spelling[REFERENCE_LIMIT + 1];
    if (strlen(reference) < sizeof spelling) {
        memcpy(spelling, reference, strlen(reference) + 1);
        do {
            use_forward_slashes(spelling);
            try_spelling(&search, spelling);
        } while (!is_over(&search) && decode_percent_escapes(spelling));
    }
    *found = search.found;
    return !search.has_failed;
}
