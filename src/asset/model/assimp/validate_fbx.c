// Finds the tree of an FBX file: its "Model" records, and the "C" records that connect them.
#include "asset/model/assimp/validate.h"
#include "asset/signature.h"
#include "base/io/encoding.h"

#include <stdlib.h>

enum {
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500, // from which a record's header has 64-bit numbers
    ID_SIZE = 9,               // the type "L" and 64 bits
    CONNECTION_TYPE_SIZE = 7,  // the type "S", a length and two letters
};

struct fbx_connection {
    uint64_t child, parent;
};

struct fbx {
    struct reference_graph *graph;
    struct import_extras *extras;
    ARRAY(struct fbx_connection) connections;
    bool has_curves; // of animation; a file that does not move may still have an empty "take"
    struct fbx_curves curves;
};

static void add_model(struct fbx *fbx, uint64_t id) {
    const uint32_t vertex = tkr__graph_add(fbx->graph, "model %llu", (unsigned long long)id);
    tkr__graph_name(fbx->graph, &id, sizeof id, vertex);
}

// A type that ends in P connects to a property, which makes no child. The root is never a child.
static void add_connection(struct fbx *fbx, const char *type, uint64_t child, uint64_t parent) {
    if (type[1] != 'P' && child != 0)
        fbx->graph->failed = !ARRAY_PUSH(&fbx->connections, (struct fbx_connection){child, parent});
}

// Where the numbers of a record inside an object go, or NULL if they are not keys.
static fbx_numbers *find_keys(struct fbx *fbx, const char *name, size_t length) {
    const bool are_times = length == strlen("KeyTime") && memcmp(name, "KeyTime", length) == 0;
    if (!are_times &&
        (length != strlen("KeyValueFloat") || memcmp(name, "KeyValueFloat", length) != 0))
        return NULL;
    fbx->curves.has_keys = true;
    return are_times ? &fbx->curves.times : &fbx->curves.values;
}

// `name` is preceded by its length, and followed by `size` bytes of properties.
static void read_binary_record(struct fbx *fbx, char *name, uint64_t size) {
    tkr__fbx_end_curve(&fbx->curves);
    if (size >= ID_SIZE && strncmp(name - 1, "\5ModelL", 7) == 0) {
        add_model(fbx, tkr__read_unsigned(name + strlen("ModelL"), 8, false));
    } else if (strncmp(name - 1, "\16AnimationCurve", 15) == 0) {
        fbx->has_curves = true;
    } else if (strncmp(name - 1, "\16AnimationStack", 15) == 0) {
        fbx->graph->failed = !ARRAY_PUSH(&fbx->extras->stacks, name);
    } else if (size >= CONNECTION_TYPE_SIZE + 2 * ID_SIZE && strncmp(name - 1, "\1CS", 3) == 0) {
        const char *ids = name + 1 + CONNECTION_TYPE_SIZE;
        add_connection(fbx, ids - 2, tkr__read_unsigned(ids + 1, 8, false),
                       tkr__read_unsigned(ids + ID_SIZE + 1, 8, false));
    }
}

// A record's header gives its end, and the count and size of its properties. Records inside it
// follow those, up to one of zeros. assimp reports a record that does not fit.
static void read_binary(struct fbx *fbx, const struct file *file) {
    size_t at = VERSION_OFFSET + 4;
    if (file->size < at)
        return;
    const size_t width =
        tkr__read_unsigned(file->bytes + VERSION_OFFSET, 4, false) < FIRST_WIDE_VERSION ? 4 : 8;
    for (int depth = 0; depth >= 0 && !fbx->graph->failed && at + 3 * width < file->size;) {
        const uint64_t end = tkr__read_unsigned(file->bytes + at, width, false);
        const uint64_t size = tkr__read_unsigned(file->bytes + at + 2 * width, width, false);
        char *name = file->bytes + at + 3 * width + 1;
        at += 3 * width + 1 + (uint8_t)name[-1];
        if (at > file->size || size > file->size - at)
            return;
        if (depth == 1)
            read_binary_record(fbx, name, size);
        fbx_numbers *keys = depth == 2 ? find_keys(fbx, name, (uint8_t)name[-1]) : NULL;
        if (keys)
            fbx->graph->failed = !tkr__fbx_read_binary_keys(keys, file->bytes + at, (size_t)size);
        at += (size_t)size;
        tkr__graph_check_nesting(fbx->graph, (size_t)depth);
        depth += end == 0 ? -1 : at < end;
    }
}

// Skips what separates two values, comments included.
static char *next_value(char *at) {
    while (*(at += strspn(at, " \t\n\f,")) == ';')
        at += strcspn(at, "\n");
    return at;
}

static void read_text_record(struct fbx *fbx, char *name, size_t length, char *values) {
    tkr__fbx_end_curve(&fbx->curves);
    if (length == strlen("Model") && strncmp(name, "Model", length) == 0) {
        add_model(fbx, strtoull(values, NULL, 10));
    } else if (length == strlen("AnimationCurve") && strncmp(name, "AnimationCurve", length) == 0) {
        fbx->has_curves = true;
    } else if (length == strlen("AnimationStack") && strncmp(name, "AnimationStack", length) == 0) {
        fbx->graph->failed = !ARRAY_PUSH(&fbx->extras->stacks, name);
    } else if (length == 1 && *name == 'C' && *values == '"' && strcspn(values + 1, "\"") == 2 &&
               values[3]) {
        char *rest = NULL;
        const uint64_t child = strtoull(next_value(values + 4), &rest, 10);
        add_connection(fbx, values + 1, child, strtoull(next_value(rest), NULL, 10));
    }
}

static void read_text(struct fbx *fbx, char *text) {
    size_t depth = 0;
    for (char *at = next_value(text); *at && !fbx->graph->failed; at = next_value(at)) {
        char *word = at;
        const size_t length = strcspn(word, " \t\n\f,;:{}\"");
        at += length ? length + strspn(at + length, " \t\n\f") : 1;
        if (length && *at == ':' && depth == 1) {
            read_text_record(fbx, word, length, next_value(at + 1));
        } else if (length && *at == ':' && depth == 2) {
            fbx_numbers *keys = find_keys(fbx, word, length);
            fbx->graph->failed = keys && !tkr__fbx_read_text_keys(keys, next_value(at + 1));
        } else if (*word == '"') {
            at += strcspn(at, "\"");
            at += *at != '\0';
        } else if (*word == '{') {
            tkr__graph_check_nesting(fbx->graph, ++depth);
        } else if (*word == '}' && depth > 0) {
            depth--;
        }
    }
}

static uint32_t find_model(const struct fbx *fbx, uint64_t id) {
    return tkr__names_find(&fbx->graph->names, &id, sizeof id);
}

bool tkr__validate_fbx(struct reference_graph *graph, struct file *file,
                       struct import_extras *extras) {
    const bool is_binary = tkr__bytes_match(file->bytes, file->size, 0, "Kaydara FBX Binary");
    if (!is_binary && !tkr__text_decode(file))
        return false;
    struct fbx fbx = {graph, extras};
    add_model(&fbx, 0); // the root
    if (is_binary)
        read_binary(&fbx, file);
    else
        read_text(&fbx, file->bytes);
    ARRAY_EACH (const struct fbx_connection, connection, &fbx.connections)
        tkr__graph_link(graph, find_model(&fbx, connection->parent),
                        find_model(&fbx, connection->child));
    tkr__graph_check(graph, find_model(&fbx, 0));
    extras->has_animations = fbx.has_curves;
    tkr__fbx_end_curve(&fbx.curves);
    extras->curve_fault = fbx.curves.fault;
    ARRAY_FREE(&fbx.curves.times);
    ARRAY_FREE(&fbx.curves.values);
    ARRAY_FREE(&fbx.connections);
    return !graph->failed;
}
