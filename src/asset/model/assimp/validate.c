// The graph of references, the checks of glTF and STL files, and the choice of check by format.
#include "asset/model/assimp/validate.h"

#include "asset/model/assimp/import.h"
#include "asset/signature.h"
#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/io/json.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    GLB_HEADER_SIZE = 20,
    STL_HEADER_SIZE = 84,
    STL_FACE_SIZE = 50,
};

// ---- The graph

enum node_visit {
    VISIT_NOT_BEGUN,
    VISIT_BEGUN, // the vertex is on the path from the root
    VISIT_DONE,
};

struct graph_vertex {
    char label[64];
    enum node_visit visit;
    bool is_target;  // of some edge
    uint32_t edge;   // the next of its edges to follow
    uint32_t caller; // the vertex that the search came from
    uint32_t height; // of the tree that it expands to
    uint32_t size;   // of that tree; counting stops past the limit
};

struct graph_edge {
    uint32_t to;
    uint32_t next; // from the same vertex
};

static bool is_within_expansion_limit(const struct reference_graph *graph, size_t count) {
    return tkr__model_within(graph->model, count, EXPANSION_LIMIT,
                             "nodes and instances, counting each use of a node");
}

uint32_t tkr__graph_add(struct reference_graph *graph, const char *format, ...) {
    struct graph_vertex vertex = {.edge = MODEL_NONE, .caller = MODEL_NONE, .size = 1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(vertex.label, sizeof vertex.label, format, arguments);
    va_end(arguments);
    graph->failed = graph->failed || !is_within_expansion_limit(graph, graph->vertices.count + 1) ||
                    !ARRAY_PUSH(&graph->vertices, vertex);
    return graph->failed ? MODEL_NONE : (uint32_t)graph->vertices.count - 1;
}

void tkr__graph_name(struct reference_graph *graph, const void *name, size_t size,
                     uint32_t vertex) {
    uint32_t *slot = graph->failed ? NULL : tkr__names_slot(&graph->names, name, size);
    graph->failed = !slot;
    if (slot)
        *slot = vertex;
}

void tkr__graph_link(struct reference_graph *graph, uint32_t from, uint32_t to) {
    if (graph->failed || from == MODEL_NONE || to == MODEL_NONE)
        return;
    ASSERT(from < graph->vertices.count && to < graph->vertices.count);
    struct graph_vertex *vertex = &graph->vertices.items[from];
    graph->failed = !ARRAY_PUSH(&graph->edges, (struct graph_edge){to, vertex->edge});
    vertex->edge = (uint32_t)graph->edges.count - 1;
    graph->vertices.items[to].is_target = true;
}

void tkr__graph_check_nesting(struct reference_graph *graph, size_t depth) {
    if (!graph->failed && depth > NESTING_LIMIT)
        graph->failed =
            !tkr__model_within(graph->model, depth, MODEL_DEPTH_LIMIT, "levels of nodes");
}

// One step of a depth-first search, which needs no recursion. Returns the vertex to go on from.
static uint32_t search_from(struct reference_graph *graph, uint32_t index) {
    struct graph_vertex *vertex = &graph->vertices.items[index];
    vertex->visit = vertex->edge == MODEL_NONE ? VISIT_DONE : VISIT_BEGUN;
    if (vertex->visit == VISIT_DONE)
        return vertex->caller;
    const struct graph_edge edge = graph->edges.items[vertex->edge];
    struct graph_vertex *target = &graph->vertices.items[edge.to];
    if (target->visit == VISIT_NOT_BEGUN) {
        target->caller = index;
        return edge.to;
    }
    if (target->visit == VISIT_BEGUN) {
        graph->failed = !MODEL_FAIL(graph->model->path, 0,
                                    "%s is its own ancestor, through a cycle of references; export "
                                    "the model again",
                                    target->label);
    }
    vertex->height = vertex->height > target->height ? vertex->height : target->height + 1;
    vertex->size += target->size;
    vertex->size = vertex->size > EXPANSION_LIMIT ? EXPANSION_LIMIT + 1 : vertex->size;
    vertex->edge = edge.next;
    return index;
}

void tkr__graph_check(struct reference_graph *graph, uint32_t root) {
    if (graph->failed || root >= graph->vertices.count)
        return;
    const struct graph_vertex *vertex = &graph->vertices.items[root];
    for (uint32_t at = root; vertex->visit != VISIT_DONE && !graph->failed;)
        at = search_from(graph, at);
    tkr__graph_check_nesting(graph, vertex->height);
    graph->failed = graph->failed || !is_within_expansion_limit(graph, vertex->size);
}

// ---- glTF

static uint32_t read_little_endian(const char *bytes) {
    return (uint32_t)tkr__read_unsigned(bytes, 4, false);
}

static bool refuse_cut_short(const struct file *file) {
    return MODEL_FAIL(file->path, 0, "the model is cut short; copy or download it again");
}

// Version 2 has an array of nodes, and version 1 an object, whose keys are in `names`.
static uint32_t find_gltf_node(const struct json_value *nodes, const struct name_table *names,
                               const struct json_value *reference) {
    if (reference->kind == JSON_STRING)
        return tkr__names_find(names, reference->string, strlen(reference->string));
    const bool is_there = reference->kind == JSON_NUMBER && reference->number >= 0 &&
                          reference->number < nodes->count;
    return is_there ? (uint32_t)reference->number : MODEL_NONE;
}

// The vertices of the graph have the numbers of the nodes.
static bool validate_gltf_nodes(struct reference_graph *graph, const struct json *json,
                                const struct json_value *nodes) {
    const bool has_keys = nodes->kind == JSON_OBJECT;
    JSON_EACH (item, nodes) {
        const uint32_t node =
            tkr__graph_add(graph, "node %lu", (unsigned long)graph->vertices.count);
        if (has_keys)
            tkr__graph_name(graph, item->string, strlen(item->string), node);
    }
    uint32_t parent = 0;
    JSON_EACH (item, nodes) {
        const struct json_value *children =
            tkr__json_get(has_keys ? tkr__json_value_of(item) : item, "children");
        if (tkr__json_is(children, JSON_ARRAY)) {
            JSON_EACH (child, children) {
                const uint32_t node = find_gltf_node(nodes, &graph->names, child);
                if (!has_keys && !graph->failed &&
                    (node == MODEL_NONE || graph->vertices.items[node].is_target))
                    graph->failed = !JSON_FAIL(json, child,
                                               "a child of node %lu is not there, or has "
                                               "two parents; export the model again",
                                               (unsigned long)parent);
                tkr__graph_link(graph, parent, node);
            }
        }
        parent++;
    }
    for (uint32_t node = 0; node < nodes->count; node++)
        tkr__graph_check(graph, node);
    return !graph->failed;
}

// assimp ignores the extensions that it does not know, even where the file cannot do without them.
static bool validate_gltf_extensions(const struct json *json) {
    const struct json_value *required = tkr__json_get(json->root, "extensionsRequired");
    if (!tkr__json_is(required, JSON_ARRAY))
        return true;
    JSON_EACH (name, required) {
        if (name->kind == JSON_STRING &&
            (strstr(name->string, "meshopt") || strstr(name->string, "quantization") ||
             strstr(name->string, "instancing"))) {
            tkr__report_in_file(json->path, name->line, TKR_ERROR, TKR_CODE_UNSUPPORTED,
                                "the model needs the extension %s; export it without that",
                                name->string);
            return false;
        }
    }
    return true;
}

static bool validate_gltf_text(struct reference_graph *graph, const char *text, size_t size) {
    struct file copy = {graph->model->path, tkr__copy_span(text, size), size};
    struct json json = {0};
    bool is_fine = copy.bytes && tkr__text_decode(&copy) &&
                   tkr__json_parse(&json, &copy, TKR_CODE_BAD_MODEL) &&
                   validate_gltf_extensions(&json);
    if (is_fine && !tkr__json_get(json.root, "asset"))
        is_fine = JSON_FAIL(&json, json.root, "this is not a glTF file, since it has no \"asset\"");
    const struct json_value *nodes = tkr__json_get(json.root, "nodes");
    if (is_fine && (tkr__json_is(nodes, JSON_ARRAY) || tkr__json_is(nodes, JSON_OBJECT))) {
        is_fine = tkr__model_within(graph->model, nodes->count, MODEL_PART_LIMIT, "nodes") &&
                  validate_gltf_nodes(graph, &json, nodes);
    }
    tkr__json_free(&json);
    tkr__free(copy.bytes);
    return is_fine;
}

static bool validate_gltf(struct reference_graph *graph, struct file *file) {
    if (!tkr__bytes_match(file->bytes, file->size, 0, "glTF"))
        return tkr__text_decode(file) && validate_gltf_text(graph, file->bytes, file->size);
    if (file->size < GLB_HEADER_SIZE || read_little_endian(file->bytes + 8) > file->size ||
        read_little_endian(file->bytes + 12) > file->size - GLB_HEADER_SIZE)
        return refuse_cut_short(file);
    // Some writers pad the text with zeros, not spaces.
    size_t size = read_little_endian(file->bytes + 12);
    while (size > 0 && file->bytes[GLB_HEADER_SIZE + size - 1] == '\0')
        size--;
    return validate_gltf_text(graph, file->bytes + GLB_HEADER_SIZE, size);
}

// ---- STL

static bool closes_last_solid(const char *text) {
    bool is_closed = false;
    for (const char *line = text; *(line += strspn(line, " \t\n")); line += strcspn(line, "\n")) {
        if (strncmp(line, "endsolid", strlen("endsolid")) == 0)
            is_closed = true;
        else if (strncmp(line, "solid", strlen("solid")) == 0)
            is_closed = false;
    }
    return is_closed;
}

static bool validate_stl(struct file *file) {
    const uint64_t face_count =
        file->size >= STL_HEADER_SIZE ? read_little_endian(file->bytes + 80) : 0;
    const uint64_t binary_size = STL_HEADER_SIZE + face_count * STL_FACE_SIZE;
    // A binary file may start with "solid" too, and may have padding after its faces.
    if (face_count > 0 && binary_size <= file->size && memchr(file->bytes + 80, '\0', 4)) {
        file->size = (size_t)binary_size;
        return true;
    }
    const bool is_wide_text = (uint8_t)file->bytes[0] >= 0xFE;
    if (!is_wide_text && memchr(file->bytes, '\0', file->size))
        return refuse_cut_short(file);
    return tkr__text_decode(file) && (closes_last_solid(file->bytes) || refuse_cut_short(file));
}

bool tkr__assimp_validate(const struct model_data *model, struct file *file,
                          const char *extension) {
    if (strcmp(extension, "stl") == 0)
        return validate_stl(file);
    if (strcmp(extension, "ply") == 0)
        return tkr__validate_ply(file);
    struct reference_graph graph = {model};
    const bool is_valid = tkr__is_gltf(extension)         ? validate_gltf(&graph, file)
                          : strcmp(extension, "dae") == 0 ? tkr__validate_collada(&graph, file)
                                                          : tkr__validate_fbx(&graph, file);
    ARRAY_FREE(&graph.vertices);
    ARRAY_FREE(&graph.edges);
    tkr__names_free(&graph.names);
    return is_valid;
}
