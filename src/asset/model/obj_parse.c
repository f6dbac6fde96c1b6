// Reads the statements of an OBJ file into lists, from which obj_build.c makes meshes.
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/obj.h"
#include "asset/model/origin.h"
#include "asset/model/readers.h"
#include "asset/model/statement.h"

enum {
    MOST_NUMBERS = 7, // x, y, z, red, green, blue, alpha
};

struct obj_parser {
    struct model_data *model;
    struct obj_links *links;
    struct scanner scanner;
    struct obj_content content;
    exact_positions exact; // only if the first vertex is far off

    // What the next face belongs to. Parts come into being with their first face.
    char *node_name;
    char *material_name;
    uint32_t mesh;
    uint32_t smoothing;
    bool has_objects;
    struct name_table nodes;
    struct name_table meshes;

    // The first of each, warned of at the end, unless an error explains more.
    struct scanner unknown_statement;
    int bad_tex_coord_line;
};

#define FAIL(parser, ...) MODEL_FAIL((parser)->model->path, (parser)->scanner.line, __VA_ARGS__)

static bool fail_expecting(struct obj_parser *parser, const char *expected) {
    struct scanner *scanner = &parser->scanner;
    if (tkr__has_word(scanner))
        return FAIL(parser, "expected %s, but found \"%.*s\"", expected, tkr__word_length(scanner),
                    scanner->at);
    if (*scanner->at)
        return FAIL(parser, "expected %s, but the line ends", expected);
    return FAIL(parser, "expected %s, but the file ends; is it cut short?", expected);
}

// ---- Vertices

// Exporters spell it nan, -nan(ind), inf, 1.#QNAN0 and more.
static bool skip_non_finite(struct scanner *scanner) {
    static const char *const marks[] = {"nan", "NaN", "NAN", "inf", "Inf", "INF", "1.#", "1,#"};
    const char *word = scanner->at + (*scanner->at == '-' || *scanner->at == '+');
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strncmp(word, marks[i], 3) == 0) {
            tkr__skip_word(scanner);
            return true;
        }
    }
    return false;
}

// Returns how many numbers the statement has, or 0 after an error.
static size_t read_numbers(struct obj_parser *parser, float numbers[MOST_NUMBERS], size_t fewest,
                           size_t most) {
    size_t count = 0;
    for (; count < most && tkr__has_word(&parser->scanner); count++) {
        numbers[count] = NAN;
        if (!tkr__read_number(&parser->scanner, &numbers[count]) &&
            !skip_non_finite(&parser->scanner))
            return fail_expecting(parser, "a number such as -1.5, with spaces round it");
    }
    if (count < fewest)
        return fail_expecting(parser, "another number");
    if (tkr__has_word(&parser->scanner))
        return fail_expecting(parser, "the end of the line");
    return count;
}

static bool append(struct obj_parser *parser, float_array *list, const float *values,
                   size_t width) {
    const size_t total = list->count + width;
    if (total > MODEL_VERTEX_LIMIT * width)
        return tkr__model_within(parser->model, total / width, MODEL_VERTEX_LIMIT, "vertices");
    if (!ARRAY_RESERVE(list, total))
        return false;
    for (size_t i = 0; i < width; i++)
        list->items[list->count++] = values[i];
    return true;
}

static bool append_color(struct obj_parser *parser, const float rgba[4]) {
    static const float none[4] = {NAN, NAN, NAN, NAN};
    struct obj_content *content = &parser->content;
    while (content->colors.count / 4 < tkr__obj_list_length(content, MESH_POSITION)) {
        if (!append(parser, &content->colors, none, 4))
            return false;
    }
    return append(parser, &content->colors, rgba, 4);
}

// Reads a vertex again, from `start`.
static bool keep_exact(struct obj_parser *parser, struct scanner start, const float position[3]) {
    if (parser->exact.count == 0 &&
        (parser->content.lists[MESH_POSITION].count > 0 ||
         !tkr__is_far_off((vec3s){{position[0], position[1], position[2]}})))
        return true;
    bool is_fine = true;
    for (int i = 0; is_fine && i < 3; i++)
        is_fine = ARRAY_PUSH(&parser->exact, tkr__read_double(&start));
    return is_fine;
}

// A fourth number alone is a weight, which only curves use.
static bool read_position(struct obj_parser *parser) {
    const struct scanner start = parser->scanner;
    float numbers[MOST_NUMBERS] = {[MOST_NUMBERS - 1] = NAN};
    const size_t count = read_numbers(parser, numbers, 3, MOST_NUMBERS);
    if (count == 5)
        return FAIL(parser, "a vertex has 3 numbers, or 6 with a colour, but this one has 5");
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]))
            return FAIL(parser, "a number of this vertex is not finite; export the model again");
    }
    return count > 0 && (count < 6 || append_color(parser, numbers + 3)) &&
           keep_exact(parser, start, numbers) &&
           append(parser, &parser->content.lists[MESH_POSITION], numbers, 3);
}

// One that is not finite is made anew, like a missing one.
static bool read_normal(struct obj_parser *parser) {
    float numbers[MOST_NUMBERS];
    return read_numbers(parser, numbers, 3, 3) &&
           append(parser, &parser->content.lists[MESH_NORMAL], numbers, 3);
}

static bool read_tex_coord(struct obj_parser *parser) {
    const char *start = parser->scanner.at;
    float numbers[MOST_NUMBERS] = {0};
    const size_t count = read_numbers(parser, numbers, 1, 3);
    if (count == 1 && memchr(start, ',', (size_t)(parser->scanner.at - start)))
        return FAIL(parser, "this could be one number or two; put spaces between numbers");
    if (!parser->bad_tex_coord_line && !(isfinite(numbers[0]) && isfinite(numbers[1])))
        parser->bad_tex_coord_line = parser->scanner.line;
    numbers[1] = 1 - numbers[1]; // OBJ has v = 0 at the bottom
    return count > 0 && append(parser, &parser->content.lists[MESH_TEX_COORD], numbers, 2);
}

// ---- Parts

static uint32_t current_node(struct obj_parser *parser) {
    const char *name = parser->node_name;
    if (!name || !*name)
        return 0;
    uint32_t *slot = tkr__names_slot(&parser->nodes, name, strlen(name));
    if (slot && *slot == MODEL_NONE)
        *slot = tkr__model_add_node(parser->model, 0, name, NULL);
    return slot ? *slot : MODEL_NONE;
}

static uint32_t current_material(struct obj_parser *parser) {
    const char *name = parser->material_name ? parser->material_name : "";
    uint32_t *slot = tkr__names_slot(&parser->links->materials, name, strlen(name));
    if (slot && *slot == MODEL_NONE && tkr__model_add_material(parser->model, name))
        *slot = (uint32_t)parser->model->materials.count - 1;
    return slot ? *slot : MODEL_NONE;
}

// There is one mesh for each object and material, however often the file switches between them.
static bool choose_mesh(struct obj_parser *parser) {
    struct model_data *model = parser->model;
    const uint32_t node = current_node(parser);
    const uint32_t material = node == MODEL_NONE ? MODEL_NONE : current_material(parser);
    const uint32_t key[] = {node, material};
    uint32_t *slot =
        material == MODEL_NONE ? NULL : tkr__names_slot(&parser->meshes, key, sizeof key);
    if (!slot)
        return false;
    if (*slot == MODEL_NONE) {
        *slot = (uint32_t)model->meshes.count;
        struct model_mesh *mesh = tkr__model_add_mesh(model, model->nodes.items[node].name);
        if (!mesh || !ARRAY_PUSH(&model->nodes.items[node].meshes, *slot))
            return false;
        mesh->material = material;
    }
    parser->mesh = *slot;
    return true;
}

static bool read_part_name(struct obj_parser *parser, char **name) {
    tkr__free(*name);
    *name = tkr__read_name(&parser->scanner);
    parser->mesh = MODEL_NONE;
    return *name != NULL;
}

static bool read_object(struct obj_parser *parser) {
    parser->has_objects = true;
    return read_part_name(parser, &parser->node_name);
}

// Exporters that write no objects use groups in their place.
static bool read_group(struct obj_parser *parser) {
    return parser->has_objects || read_part_name(parser, &parser->node_name);
}

static bool read_material_use(struct obj_parser *parser) {
    return read_part_name(parser, &parser->material_name);
}

static bool read_library(struct obj_parser *parser) {
    char *name = tkr__read_name(&parser->scanner);
    if (name && ARRAY_PUSH(&parser->links->libraries, name))
        return true;
    tkr__free(name);
    return false;
}

static bool read_smoothing(struct obj_parser *parser) {
    char word[KEYWORD_CAPACITY] = "";
    if (tkr__has_word(&parser->scanner))
        tkr__read_keyword(&parser->scanner, word);
    parser->smoothing = strcmp(word, "on") == 0 ? 1 : SMOOTHING_FLAT;
    for (const char *digit = word; *digit >= '0' && *digit <= '9'; digit++)
        parser->smoothing = parser->smoothing * 10 + (uint32_t)(*digit - '0');
    return true;
}

// ---- Faces

// Returns the end of the number, which is `at` if there is none or it is too long to hold.
static inline char *scan_index(char *at, int64_t *index) {
    const ptrdiff_t most_digits = 18;
    char *first = at;
    if (*first < '0' && (*first == '-' || *first == '+'))
        first++;
    char *end = first;
    uint64_t magnitude = 0;
    for (unsigned digit = 0; (digit = (unsigned)*end - '0') <= 9; end++)
        magnitude = magnitude * 10 + digit;
    if (end == first || end - first > most_digits)
        return at;
    *index = *at == '-' ? -(int64_t)magnitude : (int64_t)magnitude;
    return end;
}

// A negative index counts back from the latest entry of its list.
static inline bool set_place(struct obj_parser *parser, struct obj_corner *corner,
                             enum mesh_attribute list, int64_t index) {
    int64_t place = index;
    if (index < 0) {
        const size_t length = tkr__obj_list_length(&parser->content, list);
        place += (int64_t)length + 1;
        if (place < 1) {
            return FAIL(parser, "a face uses %s %lld, but only %zu come before it",
                        tkr__obj_list_name(list), (long long)index, length);
        }
    }
    corner->places[list] = place > UINT32_MAX ? UINT32_MAX : (uint32_t)place;
    return true;
}

static bool read_corner(struct obj_parser *parser, struct obj_corner *corner) {
    int64_t position = 0;
    int64_t tex_coord = 0;
    int64_t normal = 0;
    char *at = scan_index(parser->scanner.at, &position);
    const bool has_position = at != parser->scanner.at;
    if (*at == '/')
        at = scan_index(at + 1, &tex_coord);
    if (*at == '/')
        at = scan_index(at + 1, &normal);
    if (!has_position || !tkr__is_word_end(at))
        return fail_expecting(parser, "a corner such as 7, 7/2, 7//4 or 7/2/4");
    if (position == 0)
        return FAIL(parser,
                    "a face uses vertex 0, but OBJ files count from 1; add 1 to each index");
    parser->scanner.at = at;
    return set_place(parser, corner, MESH_POSITION, position) &&
           set_place(parser, corner, MESH_NORMAL, normal) &&
           set_place(parser, corner, MESH_TEX_COORD, tex_coord);
}

static bool read_face(struct obj_parser *parser) {
    struct obj_content *content = &parser->content;
    struct obj_face face = {.smoothing = parser->smoothing, .line = parser->scanner.line};
    for (; tkr__has_word(&parser->scanner); face.corner_count++) {
        if (!ARRAY_PUSH(&content->corners, (struct obj_corner){0}) ||
            !read_corner(parser, &content->corners.items[content->corners.count - 1]))
            return false;
    }
    if (face.corner_count < 3) {
        // Some exporters write a loose edge as a face.
        content->corners.count -= face.corner_count;
        return (face.corner_count == 2 && *parser->scanner.at) ||
               fail_expecting(parser, "another corner");
    }
    if (parser->mesh == MODEL_NONE && !choose_mesh(parser))
        return false;
    face.mesh = parser->mesh;
    return ARRAY_PUSH(&content->faces, face);
}

// ---- The file

static bool read_statement(struct obj_parser *parser) {
    // The commonest come first. Those with no reader change no triangle.
    static const struct {
        char keyword[12];
        bool (*read)(struct obj_parser *parser);
    } statements[] = {
        {"f", read_face},
        {"v", read_position},
        {"vt", read_tex_coord},
        {"vn", read_normal},
        {"s", read_smoothing},
        {"g", read_group},
        {"o", read_object},
        {"usemtl", read_material_use},
        {"mtllib", read_library},
        {"fo", read_face},
        {"l"},
        {"p"},
        {"vp"},
        {"mg"},
        {"lod"},
        {"bevel"},
        {"usemap"},
        {"maplib"},
        {"c_interp"},
        {"d_interp"},
        {"shadow_obj"},
        {"trace_obj"},
    };
    const struct scanner start = parser->scanner;
    char keyword[KEYWORD_CAPACITY] = "";
    tkr__read_keyword(&parser->scanner, keyword);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (memcmp(keyword, statements[i].keyword, sizeof statements[i].keyword) == 0)
            return !statements[i].read || statements[i].read(parser);
    }
    if (!parser->unknown_statement.at)
        parser->unknown_statement = start;
    return true;
}

static bool finish(struct obj_parser *parser) {
    const char *path = parser->model->path;
    const struct scanner *unknown = &parser->unknown_statement;
    if (parser->content.faces.count == 0 && unknown->at) {
        return MODEL_FAIL(
            path, unknown->line,
            "\"%.*s\" is not a statement that Tukor reads, and the file has no faces; "
            "export it as an OBJ mesh of polygons",
            tkr__word_length(unknown), unknown->at);
    }
    const vec3s origin = tkr__recentre(&parser->exact, parser->content.lists[MESH_POSITION].items);
    if (!tkr__obj_build(parser->model, &parser->content) ||
        !tkr__model_shift(parser->model, origin))
        return false;
    if (unknown->at) {
        MODEL_WARN(
            path, unknown->line,
            "\"%.*s\" is not a statement that Tukor reads, so such lines are skipped; correct "
            "them, or export the model as polygons",
            tkr__word_length(unknown), unknown->at);
    } else if (parser->bad_tex_coord_line) {
        MODEL_WARN(path, parser->bad_tex_coord_line,
                   "a texture coordinate is not finite, so 0 is used; unwrap the model again");
    }
    return true;
}

bool tkr__obj_read(struct model_data *model, struct file *file, struct obj_links *links) {
    struct obj_parser parser = {
        .model = model,
        .links = links,
        .scanner = {.at = file->bytes},
        .mesh = MODEL_NONE,
        .smoothing = SMOOTHING_BY_ANGLE,
    };
    bool is_fine = true;
    while (is_fine && tkr__next_statement(&parser.scanner))
        is_fine = read_statement(&parser);
    is_fine = is_fine && finish(&parser);

    for (int list = 0; list < OBJ_LIST_COUNT; list++)
        ARRAY_FREE(&parser.content.lists[list]);
    ARRAY_FREE(&parser.exact);
    ARRAY_FREE(&parser.content.colors);
    ARRAY_FREE(&parser.content.corners);
    ARRAY_FREE(&parser.content.faces);
    tkr__free(parser.node_name);
    tkr__free(parser.material_name);
    tkr__names_free(&parser.nodes);
    tkr__names_free(&parser.meshes);
    return is_fine;
}
