// assimp believes a PLY header: where the data runs out or is no number, it repeats or invents
// values, for as many items as were promised. So the data is walked here first.
#include "asset/model/assimp/validate.h"
#include "asset/model/statement.h"
#include "base/io/encoding.h"
#include "base/io/number.h"

enum {
    PROPERTY_LIMIT = 256,
};

struct ply_property {
    uint8_t count_size; // 0 unless it is a list
    uint8_t value_size;
    bool is_corners;
};

struct ply_element {
    uint64_t count;
    size_t first_property, property_count;
};

struct ply {
    const struct file *file;
    struct scanner scanner;
    bool is_text, is_big_endian;
    struct ply_element elements[PROPERTY_LIMIT];
    struct ply_property properties[PROPERTY_LIMIT];
    size_t element_count, property_count;
    uint64_t vertex_count;
};

#define FAIL(ply, cause)                                                    \
    MODEL_FAIL((ply)->file->path, (ply)->is_text ? (ply)->scanner.line : 0, \
               "the model is damaged (%s); export it again", cause)

// ---- The header

static const char *next_word(struct ply *ply, char word[KEYWORD_CAPACITY]) {
    tkr__has_word(&ply->scanner);
    tkr__read_keyword(&ply->scanner, word);
    return word;
}

// 0 if it is no type.
static uint8_t size_of_type(const char *name) {
    static const struct {
        const char *part;
        uint8_t size;
    } types[] = {{"char", 1},   {"8", 1},  {"short", 2}, {"16", 2},
                 {"double", 8}, {"64", 8}, {"int", 4},   {"float", 4}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strstr(name, types[i].part))
            return types[i].size;
    }
    return 0;
}

static bool read_element(struct ply *ply) {
    char name[KEYWORD_CAPACITY];
    char number[KEYWORD_CAPACITY];
    double count = -1;
    next_word(ply, name);
    tkr__parse_double(next_word(ply, number), &count);
    if (!(count >= 0 && count <= UINT32_MAX) || ply->element_count == PROPERTY_LIMIT)
        return false;
    ply->elements[ply->element_count++] =
        (struct ply_element){(uint64_t)count, ply->property_count, 0};
    if (strcmp(name, "vertex") == 0)
        ply->vertex_count = (uint64_t)count;
    return true;
}

static bool read_property(struct ply *ply) {
    char word[KEYWORD_CAPACITY];
    struct ply_property property = {0};
    const bool is_list = strcmp(next_word(ply, word), "list") == 0;
    if (is_list) {
        property.count_size = size_of_type(next_word(ply, word));
        next_word(ply, word);
    }
    property.value_size = size_of_type(word);
    property.is_corners = is_list && strncmp(next_word(ply, word), "vertex_ind", 10) == 0;
    if (property.value_size == 0 || (is_list && property.count_size == 0) ||
        ply->element_count == 0 || ply->property_count == PROPERTY_LIMIT)
        return false;
    ply->properties[ply->property_count++] = property;
    ply->elements[ply->element_count - 1].property_count++;
    return true;
}

static bool read_header(struct ply *ply) {
    char word[KEYWORD_CAPACITY];
    bool is_fine = tkr__next_statement(&ply->scanner) && strcmp(next_word(ply, word), "ply") == 0;
    while (is_fine && tkr__next_statement(&ply->scanner)) {
        if (strcmp(next_word(ply, word), "end_header") == 0) {
            ply->scanner.at += strcspn(ply->scanner.at, "\n");
            return *ply->scanner.at == '\n' || FAIL(ply, "it is cut short");
        }
        if (strcmp(word, "format") == 0)
            ply->is_big_endian = strcmp(next_word(ply, word), "binary_big_endian") == 0;
        else if (strcmp(word, "element") == 0)
            is_fine = read_element(ply);
        else if (strcmp(word, "property") == 0)
            is_fine = read_property(ply);
    }
    return FAIL(ply, "bad PLY header");
}

// ---- The data

static bool read_value(struct ply *ply, size_t size, double *value) {
    struct scanner *scanner = &ply->scanner;
    if (ply->is_text) {
        const char *end = tkr__has_word(scanner) ? tkr__parse_double(scanner->at, value) : NULL;
        if (!end && (*scanner->at == 'n' || strncmp(scanner->at, "-n", 2) == 0)) {
            *value = NAN; // as scanners write for a normal that they lack
            tkr__skip_word(scanner);
            return true;
        }
        if (!end || !tkr__is_word_end(end))
            return FAIL(ply, "a number is missing or misspelt");
        scanner->at += end - scanner->at;
        return true;
    }
    if ((size_t)(ply->file->bytes + ply->file->size - scanner->at) < size)
        return FAIL(ply, "it is cut short");
    *value = (double)tkr__read_unsigned(scanner->at, size, ply->is_big_endian);
    scanner->at += size;
    return true;
}

static bool read_values(struct ply *ply, const struct ply_property *property) {
    double count = 1;
    if (property->count_size && !read_value(ply, property->count_size, &count))
        return false;
    if (!(count >= 0 && count <= UINT32_MAX))
        return FAIL(ply, "a list has a bad length");
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        double value = 0;
        if (!read_value(ply, property->value_size, &value))
            return false;
        if (property->is_corners && !(value >= 0 && value < (double)ply->vertex_count))
            return FAIL(ply, "a face uses a vertex that is not there");
    }
    return true;
}

static bool read_items(struct ply *ply, const struct ply_element *element) {
    if (element->count > 0 && element->property_count == 0)
        return FAIL(ply, "bad PLY header");
    for (uint64_t item = 0; item < element->count; item++) {
        if (ply->is_text && !tkr__next_statement(&ply->scanner))
            return FAIL(ply, "it is cut short");
        for (size_t i = 0; i < element->property_count; i++) {
            if (!read_values(ply, &ply->properties[element->first_property + i]))
                return false;
        }
    }
    return true;
}

// assimp takes an empty line for an item, and loses a last line that has no end.
static bool tidy_lines(struct file *file) {
    char *bytes = tkr__reallocate(file->bytes, file->size + 2, 1);
    if (!bytes)
        return false;
    bytes[file->size] = '\n';
    size_t size = 0;
    for (size_t i = 0; i <= file->size; i++) {
        const bool starts_line = size == 0 || bytes[size - 1] == '\n';
        if (!starts_line || (uint8_t)bytes[i] > ' ')
            bytes[size++] = bytes[i];
    }
    bytes[size] = '\0';
    file->bytes = bytes;
    file->size = size;
    return true;
}

bool tkr__validate_ply(struct file *file) {
    struct ply ply = {.file = file, .is_text = !strstr(file->bytes, "format binary_")};
    if (ply.is_text && !tkr__text_decode(file))
        return false;
    ply.scanner.at = file->bytes;
    if (!read_header(&ply))
        return false;
    ply.scanner.at += !ply.is_text;
    for (size_t i = 0; i < ply.element_count; i++) {
        if (!read_items(&ply, &ply.elements[i]))
            return false;
    }
    return !ply.is_text || tidy_lines(file);
}
