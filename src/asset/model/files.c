// Looks for the files that a model names, and tells later whether they have changed.
#include "asset/model/files.h"

#include "base/hash.h"
#include "base/io/encoding.h"
#include "base/message.h"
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
    struct letter letter = {tkr__fold_case(character), false};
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

struct file_search {
    const char *owner;
    char *found;
    bool has_failed;
};

struct name_match {
    const char *wanted;
    char best[REFERENCE_LIMIT + 1];
};

// Of several, the first in byte order wins, since a folder's own order is anyone's guess.
static bool consider(const char *name, void *context) {
    struct name_match *match = context;
    if (strlen(name) < sizeof match->best && tkr__names_match(name, match->wanted) &&
        (!match->best[0] || strcmp(name, match->best) < 0))
        memcpy(match->best, name, strlen(name) + 1);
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
    struct name_match match = {.wanted = name};
    if (!tkr__platform_list(folder_length ? path->chars : ".", consider, &match))
        path->failed = errno == ENOMEM;
    tkr__text_append(path, match.best);
    return !path->failed && match.best[0];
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

static bool is_over(const struct file_search *search) {
    return search->found || search->has_failed;
}

static void try_beside(struct file_search *search, const char *folder, const char *relative) {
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

static void try_spelling(struct file_search *search, const char *spelling) {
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

static bool find_file(const char *owner, const char *reference, char **found) {
    static const char file_scheme[] = "file://";
    struct file_search search = {.owner = owner};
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

// ---- The record of what was read, and of what was not found

static uint64_t fingerprint_of(const struct file *file) {
    return tkr__hash(file->size, file->bytes, file->size);
}

bool tkr__model_note_input(struct model_data *model, const struct file *file) {
    const struct model_input input = {tkr__copy_string(file->path), fingerprint_of(file)};
    if (input.path && ARRAY_PUSH(&model->inputs, input))
        return true;
    tkr__free(input.path);
    return false;
}

bool tkr__model_search(struct model_data *model, const char *owner, const char *reference,
                       char **found) {
    if (!find_file(owner, reference, found))
        return false;
    if (*found)
        return true;
    struct model_absence absence = {tkr__copy_string(owner)};
    absence.reference = absence.owner ? tkr__copy_string(reference) : NULL;
    if (absence.reference && ARRAY_PUSH(&model->absences, absence))
        return true;
    tkr__free(absence.owner);
    tkr__free(absence.reference);
    return false;
}

bool tkr__model_read_companion(struct model_data *model, const char *reference, struct file *file) {
    char *path = NULL;
    *file = (struct file){0};
    if (tkr__model_search(model, model->path, reference, &path) && !path) {
        tkr__report_in_file(
            model->path, 0, TKR_ERROR, TKR_CODE_MISSING_FILE,
            "cannot find \"%.500s\", which holds the model's data; put it beside this file",
            reference);
    }
    const bool is_read = path && tkr__file_read(file, path, "model buffer", FILE_SIZE_LIMIT) &&
                         tkr__model_note_input(model, file);
    tkr__free(path);
    if (!is_read)
        tkr__file_free(file);
    return is_read;
}

bool tkr__model_find_images(struct model_data *model, size_t first, const char *owner) {
    for (size_t i = first; i < model->images.count; i++) {
        struct model_image *image = &model->images.items[i];
        if (image->bytes)
            continue;
        if (!tkr__model_search(model, owner, image->name, &image->path))
            return false;
        if (!image->path && model->use == MODEL_USE_ALL) {
            tkr__report_in_file(owner, 0, TKR_WARNING, TKR_CODE_MISSING_FILE,
                                "cannot find the picture \"%s\", so the model goes without it; put "
                                "it beside this file",
                                image->name);
        }
    }
    return true;
}

static bool is_unchanged(const struct model_input *input) {
    struct file file = {0};
    const bool is_same = is_file(input->path) &&
                         tkr__file_read(&file, input->path, "model", FILE_SIZE_LIMIT) &&
                         fingerprint_of(&file) == input->fingerprint;
    tkr__file_free(&file);
    return is_same;
}

static bool is_still_absent(const struct model_absence *absence) {
    char *found = NULL;
    const bool is_absent = find_file(absence->owner, absence->reference, &found) && !found;
    tkr__free(found);
    return is_absent;
}

bool tkr__model_data_is_current(const struct model_data *model) {
    bool is_current = true;
    ARRAY_EACH (const struct model_input, input, &model->inputs)
        is_current = is_current && is_unchanged(input);
    ARRAY_EACH (const struct model_absence, absence, &model->absences)
        is_current = is_current && is_still_absent(absence);
    ARRAY_EACH (const struct model_image, image, &model->images)
        is_current = is_current && (!image->path || is_file(image->path));
    return is_current;
}
