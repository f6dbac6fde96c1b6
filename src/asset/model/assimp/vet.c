#include "asset/model/assimp/import.h"
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/signature.h"
#include "base/io/encoding.h"
#include "base/io/json.h"

#include <stdlib.h>

enum {
    GLB_HEADER_SIZE = 20,
    STL_HEADER_SIZE = 84,
    STL_FACE_SIZE = 50,
    NESTING_LIMIT = MODEL_DEPTH_LIMIT + 16, // the elements round the nodes count too
};

static uint32_t read_little_endian(const char *bytes) {
    uint32_t number = 0;
    for (int i = 3; i >= 0; i--)
        number = number << 8 | (uint8_t)bytes[i];
    return number;
}

static bool refuse_cut_short(const struct file *file) {
    return MODEL_FAIL(file->path, 0, "the model is cut short; copy or download it again");
}

// ---- glTF

// assimp recurses down the nodes, and copies a node once for each way to it.
static bool vet_gltf_nodes(const struct model_data *model, const struct json *json,
                           const struct json_value *nodes, uint32_t *parents) {
    uint32_t parent = 0;
    JSON_EACH (node, nodes) {
        const struct json_value *children = tkr__json_get(node, "children");
        if (tkr__json_is(children, JSON_ARRAY)) {
            JSON_EACH (child, children) {
                if (child->kind != JSON_NUMBER ||
                    !(child->number >= 0 && child->number < nodes->count) ||
                    parents[(size_t)child->number] != MODEL_NONE)
                    return JSON_FAIL(json, child,
                                     "a child of node %lu is not there, or has two parents; export "
                                     "the model again",
                                     (unsigned long)parent);
                parents[(size_t)child->number] = parent;
            }
        }
        parent++;
    }
    for (uint32_t node = 0; node < nodes->count; node++) {
        size_t depth = 1;
        for (uint32_t above = parents[node]; above != MODEL_NONE; above = parents[above]) {
            if (above == node)
                return JSON_FAIL(json, nodes,
                                 "node %lu is its own ancestor; export the model again",
                                 (unsigned long)node);
            if (!tkr__model_within(model, ++depth, MODEL_DEPTH_LIMIT, "levels of nodes"))
                return false;
        }
    }
    return true;
}

// assimp ignores the extensions that it does not know, even where the file cannot do without them.
static bool vet_gltf_extensions(const struct json *json) {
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

static bool vet_gltf_text(const struct model_data *model, const char *text, size_t size) {
    struct file copy = {model->path, tkr__copy_span(text, size), size};
    struct json json = {0};
    bool is_fine = copy.bytes && tkr__text_decode(&copy) &&
                   tkr__json_parse(&json, &copy, TKR_CODE_BAD_MODEL) && vet_gltf_extensions(&json);
    if (is_fine && !tkr__json_get(json.root, "asset"))
        is_fine = JSON_FAIL(&json, json.root, "this is not a glTF file, since it has no \"asset\"");
    const struct json_value *nodes = tkr__json_get(json.root, "nodes");
    if (is_fine && tkr__json_is(nodes, JSON_ARRAY)) {
        uint32_t *parents = tkr__new_index_table(nodes->count);
        is_fine = parents && tkr__model_within(model, nodes->count, MODEL_PART_LIMIT, "nodes") &&
                  vet_gltf_nodes(model, &json, nodes, parents);
        tkr__free(parents);
    }
    tkr__json_free(&json);
    tkr__free(copy.bytes);
    return is_fine;
}

static bool vet_gltf(const struct model_data *model, struct file *file) {
    if (!tkr__bytes_match(file->bytes, file->size, 0, "glTF"))
        return tkr__text_decode(file) && vet_gltf_text(model, file->bytes, file->size);
    if (file->size < GLB_HEADER_SIZE || read_little_endian(file->bytes + 8) > file->size ||
        read_little_endian(file->bytes + 12) > file->size - GLB_HEADER_SIZE)
        return refuse_cut_short(file);
    // Some writers pad the text with zeros, not spaces.
    size_t size = read_little_endian(file->bytes + 12);
    while (size > 0 && file->bytes[GLB_HEADER_SIZE + size - 1] == '\0')
        size--;
    return vet_gltf_text(model, file->bytes + GLB_HEADER_SIZE, size);
}

// ---- The rest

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

static bool vet_stl(struct file *file) {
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

// assimp recurses into each level of an XML file or a text FBX file.
static bool vet_nesting(const struct model_data *model, const struct file *file, bool is_xml) {
    long depth = 0;
    for (const char *at = file->bytes; *(at += strcspn(at, is_xml ? "</" : "{}")); at++) {
        if (*at == '{' || (*at == '<' && !strchr("/!?", at[1])))
            depth++;
        else if (*at == '}' || (*at == '<' && at[1] == '/') || (*at == '/' && at[1] == '>'))
            depth--;
        if (depth > NESTING_LIMIT)
            return tkr__model_within(model, (uint64_t)depth, MODEL_DEPTH_LIMIT, "levels of nodes");
    }
    return true;
}

// assimp cannot read the numbers of an element if blanks come before them, as in indented XML.
static void drop_blanks_after_tags(struct file *file) {
    size_t size = 0;
    for (size_t i = 0; i < file->size; i++) {
        if (size == 0 || file->bytes[size - 1] != '>' || (uint8_t)file->bytes[i] > ' ')
            file->bytes[size++] = file->bytes[i];
    }
    file->bytes[size] = '\0';
    file->size = size;
}

bool tkr__assimp_vet(const struct model_data *model, struct file *file, const char *extension) {
    if (tkr__is_gltf(extension))
        return vet_gltf(model, file);
    if (strcmp(extension, "stl") == 0)
        return vet_stl(file);
    if (strcmp(extension, "ply") == 0)
        return tkr__vet_ply(file);
    if (tkr__bytes_match(file->bytes, file->size, 0, "Kaydara FBX Binary"))
        return true;
    if (!tkr__text_decode(file))
        return false;
    const bool is_xml = strcmp(extension, "dae") == 0;
    if (is_xml)
        drop_blanks_after_tags(file);
    return vet_nesting(model, file, is_xml);
}
