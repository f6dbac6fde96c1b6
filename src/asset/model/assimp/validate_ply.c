// assimp believes a PLY header: where the data runs out or is no number, it repeats or invents
// values, for as many items as were promised. So the data is walked here first.
#include "asset/model/assimp/validate.h"
#include "asset/model/statement.h"
#include "base/io/encoding.h"
#include "base/io/number.h"

enum {
    PROPERTY_LIMIT = 256,
};

enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_CORNERS,
    PLY_CORNER_COORDS,
    PLY_OTHER,
};

struct ply_property {
    uint8_t count_size; // 0 unless it is a list
    uint8_t value_size;
    bool is_real; // a float or a double
    enum ply_role role;
};

struct ply_element {
    uint64_t count;
    size_t first_property, property_count;
    bool is_vertex;
    bool has_corner_coords;
};

struct ply {
    const struct file *file;
    struct import_extras *extras;
    struct scanner scanner;
    bool is_text, is_big_endian;
    struct ply_element elements[PROPERTY_LIMIT];
    struct ply_property properties[PROPERTY_LIMIT];
    size_t element_count, property_count;
    uint64_t vertex_count;

    // Of the item that is being read.
    double position[3];
    size_t corner_count;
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
    ply->elements[ply->element_count++] = (struct ply_element){
        (uint64_t)count, ply->property_count, .is_vertex = strcmp(name, "vertex") == 0};
    if (strcmp(name, "vertex") == 0)
        ply->vertex_count = (uint64_t)count;
    return true;
}

static enum ply_role role_of(const char *name, bool is_list) {
    if (is_list && strncmp(name, "vertex_ind", strlen("vertex_ind")) == 0)
        return PLY_CORNERS;
    if (is_list)
        return strcmp(name, "texcoord") == 0 ? PLY_CORNER_COORDS : PLY_OTHER;
    return name[0] >= 'x' && name[0] <= 'z' && !name[1] ? (enum ply_role)(name[0] - 'x')
                                                        : PLY_OTHER;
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
    property.is_real = strstr(word, "float") || strstr(word, "double");
    property.role = role_of(next_word(ply, word), is_list);
    if (property.value_size == 0 || (is_list && property.count_size == 0) ||
        ply->element_count == 0 || ply->property_count == PROPERTY_LIMIT)
        return false;
    ply->properties[ply->property_count++] = property;
    ply->elements[ply->element_count - 1].property_count++;
    ply->elements[ply->element_count - 1].has_corner_coords |= property.role == PLY_CORNER_COORDS;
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

static double to_number(uint64_t bits, size_t size, bool is_real) {
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    if (!is_real)
        return (double)bits;
    return size == sizeof(double) ? wide.value : narrow.value;
}

static bool read_value(struct ply *ply, size_t size, bool is_real, double *value) {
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
    *value = to_number(tkr__read_unsigned(scanner->at, size, ply->is_big_endian), size, is_real);
    scanner->at += size;
    return true;
}

static bool read_values(struct ply *ply, const struct ply_property *property) {
    double count = 1;
    if (property->count_size && !read_value(ply, property->count_size, false, &count))
        return false;
    if (!(count >= 0 && count <= UINT32_MAX))
        return FAIL(ply, "a list has a bad length");
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        double value = 0;
        if (!read_value(ply, property->value_size, property->is_real, &value))
            return false;
        if (property->role == PLY_CORNERS && !(value >= 0 && value < (double)ply->vertex_count))
            return FAIL(ply, "a face uses a vertex that is not there");
        if (property->role == PLY_CORNER_COORDS &&
            !ARRAY_PUSH(&ply->extras->corner_coords, (float)value))
            return false;
        if (property->role <= PLY_Z)
            ply->position[property->role] = property->is_real ? value : NAN;
    }
    if (property->role == PLY_CORNERS)
        ply->corner_count = (size_t)count;
    return true;
}

static bool keep_position(const struct ply *ply, bool is_first) {
    exact_positions *kept = &ply->extras->positions;
    const double *position = ply->position;
    const vec3s rounded = {{(float)position[0], (float)position[1], (float)position[2]}};
    if (is_first ? !(tkr__is_finite(rounded) && tkr__is_far_off(rounded)) : kept->count == 0)
        return true;
    return ARRAY_PUSH(kept, position[0]) && ARRAY_PUSH(kept, position[1]) &&
           ARRAY_PUSH(kept, position[2]);
}

// A face with no picture has an empty list. Every face must take up two numbers for each corner.
static bool fit_corner_coords(const struct ply *ply, size_t start) {
    const size_t end = start + 2 * ply->corner_count;
    while (ply->extras->corner_coords.count < end) {
        if (!ARRAY_PUSH(&ply->extras->corner_coords, 0))
            return false;
    }
    ply->extras->corner_coords.count = end;
    return true;
}

static bool read_items(struct ply *ply, const struct ply_element *element) {
    if (element->count > 0 && element->property_count == 0)
        return FAIL(ply, "bad PLY header");
    for (uint64_t item = 0; item < element->count; item++) {
        if (ply->is_text && !tkr__next_statement(&ply->scanner))
            return FAIL(ply, "it is cut short");
        const size_t start = ply->extras->corner_coords.count;
        ply->corner_count = 0;
        for (size_t i = 0; i < element->property_count; i++) {
            if (!read_values(ply, &ply->properties[element->first_property + i]))
                return false;
        }
        if ((element->is_vertex && !keep_position(ply, item == 0)) ||
            (element->has_corner_coords && !fit_corner_coords(ply, start)))
            return false;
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

bool tkr__validate_ply(struct file *file, struct import_extras *extras) {
    struct ply ply = {
        .file = file, .extras = extras, .is_text = !strstr(file->bytes, "format binary_")};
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
