// OBJ numbers positions, normals and coordinates apart. A mesh needs one vertex for each
// combination that its faces use.
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/obj.h"

struct obj_vertex {
    struct obj_corner corner;
    uint32_t mesh;
    uint32_t index; // in that mesh
    uint32_t next;  // an earlier vertex at the same position
};

struct obj_builder {
    struct model_data *model;
    struct obj_content *content;
    struct polygon polygon;
    ARRAY(struct obj_vertex) vertices;
    uint32_t *latest; // by position
    size_t triangle_count;
    int dangling_line; // the first face that points into a list that the file lacks
    enum mesh_attribute dangling_list;
};

const char *tkr__obj_list_name(enum mesh_attribute list) {
    if (list == MESH_POSITION)
        return "vertex";
    return list == MESH_NORMAL ? "normal" : "texture coordinate";
}

static bool check_corner(struct obj_builder *builder, struct obj_corner *corner, int line) {
    for (enum mesh_attribute list = 0; (int)list < OBJ_LIST_COUNT; list++) {
        const size_t length = tkr__obj_list_length(builder->content, list);
        if (corner->places[list] <= length)
            continue;
        if (length > 0 || list == MESH_POSITION) {
            return MODEL_FAIL(
                builder->model->path, line,
                "a face uses %s %lu, but the file has only %zu; export the model again",
                tkr__obj_list_name(list), (unsigned long)corner->places[list], length);
        }
        corner->places[list] = 0;
        if (!builder->dangling_line) {
            builder->dangling_line = line;
            builder->dangling_list = list;
        }
    }
    return true;
}

static uint32_t find_vertex(struct obj_builder *builder, uint32_t mesh,
                            const struct obj_corner *corner) {
    uint32_t *latest = &builder->latest[corner->places[MESH_POSITION] - 1];
    uint32_t at = *latest;
    for (int tries = 0; at < builder->vertices.count && tries < VARIANT_SEARCH_LIMIT; tries++) {
        const struct obj_vertex *known = &builder->vertices.items[at];
        if (known->mesh == mesh && memcmp(&known->corner, corner, sizeof *corner) == 0)
            return known->index;
        at = known->next;
    }
    size_t *vertex_count = &builder->model->meshes.items[mesh].vertex_count;
    const struct obj_vertex vertex = {*corner, mesh, (uint32_t)*vertex_count, *latest};
    if (!tkr__model_within(builder->model, builder->vertices.count + 1, MODEL_VERTEX_LIMIT,
                           "vertices") ||
        !ARRAY_PUSH(&builder->vertices, vertex))
        return MODEL_NONE;
    *latest = (uint32_t)builder->vertices.count - 1;
    ++*vertex_count;
    return vertex.index;
}

// Keeps one entry for all, for as long as the triangles agree.
static bool note_smoothing(struct model_mesh *mesh, uint32_t smoothing) {
    index_array *entries = &mesh->smoothing;
    if (entries->count == 1 && entries->items[0] == smoothing)
        return true;
    while (entries->count > 0 && entries->count + 1 < mesh->indices.count / 3) {
        if (!ARRAY_PUSH(entries, entries->items[0]))
            return false;
    }
    return ARRAY_PUSH(entries, smoothing);
}

static bool add_face(struct obj_builder *builder, const struct obj_face *face,
                     struct obj_corner *corners) {
    struct polygon *polygon = &builder->polygon;
    polygon->vertices.count = 0;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        if (!check_corner(builder, &corners[i], face->line) ||
            !ARRAY_PUSH(&polygon->vertices, corners[i].places[MESH_POSITION] - 1))
            return false;
    }
    if (!tkr__polygon_triangulate(polygon, builder->content->lists[MESH_POSITION].items,
                                  builder->model))
        return false;
    builder->triangle_count += polygon->triangles.count / 3;

    struct model_mesh *mesh = &builder->model->meshes.items[face->mesh];
    for (size_t i = 0; i < polygon->triangles.count; i++) {
        const uint32_t vertex =
            find_vertex(builder, face->mesh, &corners[polygon->triangles.items[i]]);
        if (vertex == MODEL_NONE || !ARRAY_PUSH(&mesh->indices, vertex) ||
            (i % 3 == 2 && !note_smoothing(mesh, face->smoothing)))
            return false;
    }
    return tkr__model_within(builder->model, builder->triangle_count, MODEL_TRIANGLE_LIMIT,
                             "triangles");
}

// Scanners write colours from 0 to 255, and the rest from 0 to 1.
static void normalise_colors(float_array *colors) {
    bool is_in_bytes = false;
    ARRAY_EACH (const float, channel, colors)
        is_in_bytes |= *channel >= 16;
    const float full = is_in_bytes ? 255 : 1;
    ARRAY_EACH (float, channel, colors)
        *channel = isnan(*channel) ? 1 : *channel / full;
}

static float *add_white_colors(struct model_mesh *mesh) {
    float *colors = tkr__mesh_add_attribute(mesh, MESH_COLOR);
    for (size_t i = 0; colors && i < 4 * mesh->vertex_count; i++)
        colors[i] = 1;
    return colors;
}

static bool fill_vertex(const struct obj_builder *builder, const struct obj_vertex *vertex) {
    const struct obj_content *content = builder->content;
    struct model_mesh *mesh = &builder->model->meshes.items[vertex->mesh];
    for (enum mesh_attribute list = 0; (int)list < OBJ_LIST_COUNT; list++) {
        const size_t place = vertex->corner.places[list];
        const size_t width = tkr__attribute_width(list);
        if (place == 0)
            continue;
        if (!mesh->attributes[list] && !tkr__mesh_add_attribute(mesh, list))
            return false;
        for (size_t i = 0; i < width; i++)
            mesh->attributes[list][vertex->index * width + i] =
                content->lists[list].items[(place - 1) * width + i];
    }
    const size_t color_offset = 4 * (size_t)(vertex->corner.places[MESH_POSITION] - 1);
    if (color_offset >= content->colors.count)
        return true;
    if (!mesh->attributes[MESH_COLOR] && !add_white_colors(mesh))
        return false;
    memcpy(mesh->attributes[MESH_COLOR] + 4 * (size_t)vertex->index,
           content->colors.items + color_offset, 4 * sizeof(float));
    return true;
}

bool tkr__obj_build(struct model_data *model, struct obj_content *content) {
    struct obj_builder builder = {.model = model, .content = content};
    builder.latest = tkr__new_index_table(tkr__obj_list_length(content, MESH_POSITION));
    bool is_fine = builder.latest != NULL;
    struct obj_corner *corners = content->corners.items;
    for (size_t i = 0; is_fine && i < content->faces.count; i++) {
        is_fine = add_face(&builder, &content->faces.items[i], corners);
        corners += content->faces.items[i].corner_count;
    }
    normalise_colors(&content->colors);
    for (size_t i = 0; is_fine && i < builder.vertices.count; i++)
        is_fine = fill_vertex(&builder, &builder.vertices.items[i]);
    if (is_fine && builder.dangling_line) {
        MODEL_WARN(model->path, builder.dangling_line,
                   "a face uses a %s, but the file has none; export the model again",
                   tkr__obj_list_name(builder.dangling_list));
    }
    tkr__free(builder.latest);
    ARRAY_FREE(&builder.vertices);
    tkr__polygon_free(&builder.polygon);
    return is_fine;
}
