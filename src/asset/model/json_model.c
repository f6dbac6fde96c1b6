// The course's JSON meshes. Their materials are unreliable, so the caller gives its own.
#include "asset/model/build.h"
#include "asset/model/json_rigs.h"
#include "asset/model/mesh.h"
#include "asset/model/readers.h"
#include "base/io/json.h"

struct json_model_reader {
    struct model_data *model;
    struct json json;
    struct polygon polygon;
    bool *is_placed;                       // by mesh
    const struct json_value *unknown_mesh; // the first that a node names
};

#define FAIL(reader, value, ...) JSON_FAIL(&(reader)->json, value, __VA_ARGS__)

// Sets `*array` to NULL if the key is absent, null or empty.
static bool find_array(const struct json_model_reader *reader, const struct json_value *object,
                       const char *key, const struct json_value **array) {
    const struct json_value *value = tkr__json_get(object, key);
    *array = tkr__json_is(value, JSON_ARRAY) && value->count > 0 ? value : NULL;
    return !value || value->kind == JSON_NULL || value->kind == JSON_ARRAY ||
           FAIL(reader, value, "\"%s\" must be an array, not %s", key,
                tkr__json_describe(value->kind));
}

static bool is_index_below(const struct json_value *value, size_t count) {
    return value->kind == JSON_NUMBER && value->number >= 0 && value->number < (double)count &&
           value->number == floor(value->number);
}

// ---- Meshes

struct attribute_form {
    const char *key;
    enum mesh_attribute attribute;
    size_t fewest, most; // numbers a vertex
};

static bool read_attribute(struct json_model_reader *reader, const struct json_value *object,
                           const struct attribute_form *form, struct model_mesh *mesh) {
    const struct json_value *array = NULL;
    if (!find_array(reader, object, form->key, &array))
        return false;
    const bool has_sets = form->fewest != form->most;
    if (array && has_sets && array[1].kind == JSON_ARRAY)
        array = array[1].count > 0 ? &array[1] : NULL;
    if (!array)
        return true;

    const size_t given = mesh->vertex_count ? array->count / mesh->vertex_count : 0;
    if (given < form->fewest || given > form->most || given * mesh->vertex_count != array->count) {
        return FAIL(reader, array, "\"%s\" has %lu numbers, but %zu vertices need %zu each",
                    form->key, (unsigned long)array->count, mesh->vertex_count, form->fewest);
    }
    float *values = tkr__mesh_add_attribute(mesh, form->attribute);
    if (!values)
        return false;
    // Exporters write null or "NaN" for a direction that they could not work out. It is made anew.
    const bool is_direction = !has_sets && form->attribute != MESH_POSITION;
    const size_t width = tkr__attribute_width(form->attribute);
    size_t place = 0;
    JSON_EACH (item, array) {
        const float number = item->kind == JSON_NUMBER ? (float)item->number : NAN;
        const bool is_excused =
            is_direction && (item->kind == JSON_NULL || item->kind == JSON_STRING);
        if (!isfinite(number) && !is_excused) {
            return FAIL(reader, item, "item %zu of \"%s\" must be a number, but is %s", place,
                        form->key,
                        item->kind == JSON_NUMBER ? "too large" : tkr__json_describe(item->kind));
        }
        if (place % given < width)
            values[place / given * width + place % given] = number;
        place++;
    }
    for (size_t vertex = 0; given < width && vertex < mesh->vertex_count; vertex++)
        values[vertex * width + given] = 1; // alpha
    return true;
}

static bool read_face(struct json_model_reader *reader, const struct json_value *face,
                      struct model_mesh *mesh) {
    if (!tkr__json_expect(&reader->json, face, JSON_ARRAY, "each item of \"faces\""))
        return false;
    reader->polygon.vertices.count = 0;
    JSON_EACH (index, face) {
        if (!is_index_below(index, mesh->vertex_count)) {
            return FAIL(
                reader, index,
                "a face has a corner that is not one of the mesh's %zu vertices, counted from 0",
                mesh->vertex_count);
        }
        if (!ARRAY_PUSH(&reader->polygon.vertices, (uint32_t)index->number))
            return false;
    }
    return tkr__polygon_add_to_mesh(&reader->polygon, mesh, reader->model);
}

static bool read_mesh(struct json_model_reader *reader, const struct json_value *object) {
    static const struct attribute_form forms[] = {
        {"vertices", MESH_POSITION, 3, 3},       {"normals", MESH_NORMAL, 3, 3},
        {"texturecoords", MESH_TEX_COORD, 2, 3}, {"colors", MESH_COLOR, 3, 4},
        {"tangents", MESH_TANGENT, 3, 3},        {"bitangents", MESH_BITANGENT, 3, 3},
    };
    const struct json_value *vertices = tkr__json_get(object, "vertices");
    const struct json_value *faces = tkr__json_get(object, "faces");
    if (!tkr__json_is(vertices, JSON_ARRAY) || !tkr__json_is(faces, JSON_ARRAY))
        return FAIL(reader, object,
                    "a mesh must be an object with the arrays \"vertices\" and \"faces\"");
    if (vertices->count % 3 != 0) {
        return FAIL(reader, vertices,
                    "\"vertices\" has %lu items, but needs three numbers for each vertex",
                    (unsigned long)vertices->count);
    }
    struct model_mesh *mesh = tkr__model_add_mesh(reader->model, tkr__json_name_of(object));
    if (!mesh)
        return false;
    mesh->vertex_count = vertices->count / 3;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!read_attribute(reader, object, &forms[i], mesh))
            return false;
    }
    JSON_EACH (face, faces) {
        if (!read_face(reader, face, mesh))
            return false;
    }
    return true;
}

// ---- Nodes

static bool read_transform(const struct json_model_reader *reader, const struct json_value *object,
                           struct matrix *transform) {
    const struct json_value *matrix = NULL;
    if (!find_array(reader, object, "transformation", &matrix))
        return false;
    *transform = IDENTITY_MATRIX;
    return !matrix || tkr__json_read_matrix(matrix, transform) ||
           FAIL(reader, matrix,
                "\"transformation\" must be 16 numbers, row by row, that end in 0, 0, 0, 1");
}

static bool place_meshes(struct json_model_reader *reader, const struct json_value *meshes,
                         uint32_t node) {
    JSON_EACH (index, meshes) {
        if (!is_index_below(index, reader->model->meshes.count)) {
            reader->unknown_mesh = reader->unknown_mesh ? reader->unknown_mesh : index;
            continue;
        }
        reader->is_placed[(size_t)index->number] = true;
        if (!ARRAY_PUSH(&reader->model->nodes.items[node].meshes, (uint32_t)index->number))
            return false;
    }
    return true;
}

static bool read_node(struct json_model_reader *reader, const struct json_value *object,
                      uint32_t parent) {
    const struct json_value *meshes = NULL;
    const struct json_value *children = NULL;
    struct matrix transform;
    if (!tkr__json_expect(&reader->json, object, JSON_OBJECT, "a node") ||
        !find_array(reader, object, "meshes", &meshes) ||
        !find_array(reader, object, "children", &children) ||
        !read_transform(reader, object, &transform))
        return false;
    const uint32_t node =
        tkr__model_add_node(reader->model, parent, tkr__json_name_of(object), &transform);
    if (node == MODEL_NONE || (meshes && !place_meshes(reader, meshes, node)))
        return false;
    if (!children)
        return true;
    JSON_EACH (child, children) {
        if (!read_node(reader, child, node))
            return false;
    }
    return true;
}

// The course's own loader draws every mesh, so those that no node names go on the root.
static bool read_tree(struct json_model_reader *reader) {
    struct model_data *model = reader->model;
    const struct json_value *root = tkr__json_get(reader->json.root, "rootnode");
    reader->is_placed = tkr__allocate(model->meshes.count, sizeof *reader->is_placed);
    if (!reader->is_placed || (root && root->kind != JSON_NULL && !read_node(reader, root, 0)))
        return false;
    for (uint32_t mesh = 0; mesh < model->meshes.count; mesh++) {
        if (!reader->is_placed[mesh] && !ARRAY_PUSH(&model->nodes.items[0].meshes, mesh))
            return false;
    }
    return true;
}

// The course's rigged character has such a node, and students cannot be expected to repair it.
static void report_unknown_mesh(const struct json_model_reader *reader) {
    const struct model_data *model = reader->model;
    if (reader->unknown_mesh && model->skins.count == 0 && model->clips.count == 0) {
        MODEL_WARN(model->path, reader->unknown_mesh->line,
                   "a node names a mesh that is not one of the file's %zu; remove it from the node",
                   model->meshes.count);
    }
}

static bool read_meshes(struct json_model_reader *reader) {
    const struct json_value *meshes = tkr__json_get(reader->json.root, "meshes");
    if (!meshes && tkr__json_is(tkr__json_get(reader->json.root, "animations"), JSON_ARRAY))
        return true;
    if (!tkr__json_is(meshes, JSON_ARRAY))
        return FAIL(reader, reader->json.root,
                    "a JSON model must be an object with the array \"meshes\"");
    if (meshes->count > 0 && tkr__json_get(meshes + 1, "primitives"))
        return FAIL(reader, meshes, "this is a glTF file; rename it to end in .gltf");
    JSON_EACH (mesh, meshes) {
        if (!read_mesh(reader, mesh))
            return false;
    }
    return true;
}

static bool read_document(struct json_model_reader *reader) {
    if (!read_meshes(reader) || !read_tree(reader) ||
        !tkr__json_read_rigs(reader->model, &reader->json))
        return false;
    report_unknown_mesh(reader);
    return true;
}

bool tkr__json_model_read(struct model_data *model, struct file *file) {
    struct json_model_reader reader = {.model = model};
    const bool was_read =
        tkr__json_parse(&reader.json, file, TKR_CODE_BAD_MODEL) && read_document(&reader);
    tkr__json_free(&reader.json);
    tkr__polygon_free(&reader.polygon);
    tkr__free(reader.is_placed);
    return was_read;
}
