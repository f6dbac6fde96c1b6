// The graph of references, the checks of glTF 1 and STL files, and the choice of check by format.
#include "asset/model/assimp/validate.h"

#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/io/number.h"

#include <stdarg.h>
#include <stdio.h>

enum {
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

static void free_graph(struct reference_graph *graph) {
    ARRAY_FREE(&graph->vertices);
    ARRAY_FREE(&graph->edges);
    tkr__names_free(&graph->names);
}

// ---- Version 1 of glTF, whose nodes are an object and refer to each other by key

static void link_children(struct reference_graph *graph, uint32_t parent,
                          const struct json_value *children) {
    if (!tkr__json_is(children, JSON_ARRAY))
        return;
    JSON_EACH (child, children) {
        if (child->kind == JSON_STRING)
            tkr__graph_link(graph, parent,
                            tkr__names_find(&graph->names, child->string, strlen(child->string)));
    }
}

bool tkr__validate_gltf1(const struct model_data *model, const struct json *json) {
    const struct json_value *nodes = tkr__json_get(json->root, "nodes");
    if (!tkr__json_is(nodes, JSON_OBJECT))
        return !nodes || tkr__json_expect(json, nodes, JSON_OBJECT, "in glTF 1, \"nodes\"");
    struct reference_graph graph = {model};
    JSON_EACH (key, nodes) {
        const uint32_t node = tkr__graph_add(&graph, "node \"%s\"", key->string);
        tkr__graph_name(&graph, key->string, strlen(key->string), node);
    }
    uint32_t parent = 0;
    JSON_EACH (key, nodes)
        link_children(&graph, parent++, tkr__json_get(tkr__json_value_of(key), "children"));
    for (uint32_t node = 0; node < nodes->count; node++)
        tkr__graph_check(&graph, node);
    free_graph(&graph);
    return !graph.failed;
}

// ---- STL

static bool refuse_cut_short(const struct file *file) {
    return MODEL_FAIL(file->path, 0, "the model is cut short; copy or download it again");
}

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

// assimp gives each corner its own vertex, in the order of the file.
static bool keep_far_positions(const char *text, exact_positions *kept) {
    for (const char *line = text; *(line += strspn(line, " \t\n")); line += strcspn(line, "\n")) {
        if (strncmp(line, "vertex", strlen("vertex")) != 0)
            continue;
        double position[3] = {0};
        const char *at = line + strlen("vertex");
        for (int i = 0; at && i < 3; i++)
            at = tkr__parse_double(at + strspn(at, " \t"), &position[i]);
        const vec3s rounded = {{(float)position[0], (float)position[1], (float)position[2]}};
        if (!at || (kept->count == 0 && !tkr__is_far_off(rounded)))
            return true; // with too few positions, which are then not used
        if (!ARRAY_PUSH(kept, position[0]) || !ARRAY_PUSH(kept, position[1]) ||
            !ARRAY_PUSH(kept, position[2]))
            return false;
    }
    return true;
}

static bool validate_stl(struct file *file, struct import_extras *extras) {
    const uint64_t face_count =
        file->size >= STL_HEADER_SIZE ? tkr__read_unsigned(file->bytes + 80, 4, false) : 0;
    const uint64_t binary_size = STL_HEADER_SIZE + face_count * STL_FACE_SIZE;
    // A binary file may start with "solid" too, and may have padding after its faces.
    if (face_count > 0 && binary_size <= file->size && memchr(file->bytes + 80, '\0', 4)) {
        file->size = (size_t)binary_size;
        return true;
    }
    const bool is_wide_text = (uint8_t)file->bytes[0] >= 0xFE;
    if (!is_wide_text && memchr(file->bytes, '\0', file->size))
        return refuse_cut_short(file);
    return tkr__text_decode(file) && (closes_last_solid(file->bytes) || refuse_cut_short(file)) &&
           keep_far_positions(file->bytes, &extras->positions);
}

void tkr__import_extras_free(struct import_extras *extras) {
    ARRAY_FREE(&extras->positions);
    ARRAY_FREE(&extras->corner_coords);
    ARRAY_FREE(&extras->stacks);
}

bool tkr__assimp_validate(const struct model_data *model, struct file *file, const char *extension,
                          struct import_extras *extras) {
    if (strcmp(extension, "stl") == 0)
        return validate_stl(file, extras);
    if (strcmp(extension, "ply") == 0)
        return tkr__validate_ply(file, extras);
    struct reference_graph graph = {model};
    const bool is_valid = strcmp(extension, "dae") == 0
                              ? tkr__validate_collada(&graph, file, extras)
                              : tkr__validate_fbx(&graph, file, extras);
    free_graph(&graph);
    return is_valid;
}
