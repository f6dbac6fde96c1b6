// glTF's primitives as the meshes of a model.
#include "asset/model/gltf/draco.h"
#include "asset/model/gltf/reader.h"
#include "asset/model/mesh.h"
#include "base/text.h"
#include "math/scan.h"

#include <stdio.h>

// ---- Attributes

static bool read_values(const struct primitive_reader *source, uint32_t accessor, uint32_t draco_id,
                        size_t width, float *values) {
    struct gltf_reader *reader = source->reader;
#ifdef TUKOR_DECODES_DRACO
    if (draco_id != MODEL_NONE) {
        const bool is_normalized = reader->gltf.accessors.items[accessor].normalized;
        return tkr__draco_read_floats(source->draco, draco_id, is_normalized, width, values) ||
               GLTF_FAIL(reader, "its Draco data lacks an attribute");
    }
#else
    (void)draco_id;
#endif
    return tkr__gltf_read_floats(reader, accessor, &source->vertices, width, values);
}

bool tkr__gltf_read_attribute(const struct primitive_reader *source,
                              const gltf_attributes *attributes, const char *name, size_t width,
                              float **values) {
    struct gltf_reader *reader = source->reader;
    const uint32_t index = tkr__gltf_find_attribute(attributes, name);
    if (index == MODEL_NONE)
        return tkr__gltf_charge(reader, attributes->count);
    const struct gltf_accessor *accessor = GLTF_AT(reader, accessors, index);
    if (!accessor)
        return false;
    const uint32_t draco_id =
        source->draco && attributes == &source->primitive->attributes
            ? tkr__gltf_find_attribute(&source->primitive->draco.attributes, name)
            : MODEL_NONE;
    if (draco_id == MODEL_NONE && accessor->count < source->vertices.total) {
        MODEL_WARN(reader->model->path, 0,
                   "a mesh has fewer values of %s than vertices, so they are ignored; export the "
                   "model again",
                   name);
        return true;
    }
    if (!tkr__gltf_charge(reader, attributes->count + (uint64_t)source->vertices.count * width))
        return false;
    *values = tkr__reallocate(NULL, source->vertices.count, width * sizeof **values);
    return *values && read_values(source, index, draco_id, width, *values);
}

static bool read_own(const struct primitive_reader *source, const char *name,
                     enum mesh_attribute attribute) {
    return tkr__gltf_read_attribute(source, &source->primitive->attributes, name,
                                    tkr__attribute_width(attribute),
                                    &source->mesh->attributes[attribute]);
}

// The fourth number of a tangent tells on which side the bitangent is.
static bool read_tangents(const struct primitive_reader *source) {
    struct model_mesh *mesh = source->mesh;
    float *values = NULL;
    const bool is_fine =
        tkr__gltf_read_attribute(source, &source->primitive->attributes, "TANGENT", 4, &values) &&
        (!values || (tkr__mesh_add_attribute(mesh, MESH_TANGENT) &&
                     tkr__mesh_add_attribute(mesh, MESH_BITANGENT)));
    for (size_t vertex = 0; is_fine && values && vertex < mesh->vertex_count; vertex++) {
        const float *value = values + 4 * vertex;
        const vec3s tangent = {{value[0], value[1], value[2]}};
        const vec3s side = glms_vec3_cross(tkr__mesh_get(mesh, MESH_NORMAL, vertex), tangent);
        tkr__mesh_set(mesh, MESH_TANGENT, vertex, tangent);
        tkr__mesh_set(mesh, MESH_BITANGENT, vertex, value[3] < 0 ? glms_vec3_negate(side) : side);
    }
    tkr__free(values);
    return is_fine;
}

static bool read_colors(const struct primitive_reader *source) {
    if (!read_own(source, "COLOR_0", MESH_COLOR))
        return false;
    struct model_material *material =
        &source->reader->model->materials.items[source->mesh->material];
    float *colors = source->mesh->attributes[MESH_COLOR];
    for (size_t i = 0; colors && i < 4 * source->mesh->vertex_count; i++) {
        colors[i] = isfinite(colors[i]) ? colors[i] : 1;
        material->has_vertex_alpha |= i % 4 == 3 && colors[i] < 1;
    }
    return true;
}

// ---- Texture coordinates

// A set that is not there is replaced by the first.
static bool read_set(const struct primitive_reader *source, uint32_t set, float **values) {
    const gltf_attributes *attributes = &source->primitive->attributes;
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%lu", (unsigned long)set);
    const bool is_there = tkr__gltf_find_attribute(attributes, name) != MODEL_NONE;
    return tkr__gltf_read_attribute(source, attributes, is_there ? name : "TEXCOORD_0", 2, values);
}

// Fills the first or the second half of each value of `attribute`.
static bool read_map_coords(const struct primitive_reader *source, const struct model_map *map,
                            enum mesh_attribute attribute, size_t half) {
    float *set = NULL;
    float *pairs = tkr__mesh_add_attribute(source->mesh, attribute);
    const bool is_fine = pairs && read_set(source, map->placement.set, &set);
    if (is_fine && set)
        tkr__transform_coords(map, set, source->mesh->vertex_count, pairs + 2 * half, 4);
    tkr__free(set);
    return is_fine;
}

static bool read_tex_coords(const struct primitive_reader *source) {
    struct model_mesh *mesh = source->mesh;
    const struct model_material *material = &source->reader->model->materials.items[mesh->material];
    const struct model_map *maps = material->maps;
    if (!read_set(source, maps[MAP_COLOR].placement.set, &mesh->attributes[MESH_TEX_COORD]))
        return false;
    if (!material->has_maps_apart)
        return true;
    const struct model_map *normal =
        &maps[maps[MAP_NORMAL].image == MODEL_NONE ? MAP_COLOR : MAP_NORMAL];
    const struct model_map *roughness =
        &maps[material->has_glossiness ? MAP_SPECULAR : MAP_ROUGHNESS];
    return read_map_coords(source, normal, MESH_NORMAL_ROUGHNESS_COORDS, 0) &&
           read_map_coords(source, roughness, MESH_NORMAL_ROUGHNESS_COORDS, 1) &&
           read_map_coords(source, &maps[MAP_EMISSIVE], MESH_EMISSIVE_OCCLUSION_COORDS, 0) &&
           read_map_coords(source, &maps[MAP_OCCLUSION], MESH_EMISSIVE_OCCLUSION_COORDS, 1);
}

// ---- Indices

// Which of the `count` indices of a strip, loop or fan is at a corner of one of its shapes.
static size_t corner_of(uint32_t mode, size_t shape, size_t corner, size_t count) {
    if (mode == GLTF_TRIANGLE_FAN)
        return corner == 0 ? 0 : shape + corner;
    // Every second triangle of a strip is wound the other way round.
    if (mode == GLTF_TRIANGLE_STRIP && shape % 2 == 1 && corner < 2)
        return shape + 1 - corner;
    return (shape + corner) % count;
}

// Makes separate triangles of a strip or a fan, and separate lines of a strip or a loop.
static bool unroll(index_array *indices, uint32_t mode, size_t corner_count) {
    size_t shape_count = indices->count < corner_count ? 0 : indices->count + 1 - corner_count;
    shape_count += mode == GLTF_LINE_LOOP && shape_count > 0;
    const size_t total = shape_count * corner_count;
    index_array corners = {0};
    if (!ARRAY_RESERVE(&corners, total))
        return false;
    for (size_t i = 0; i < total; i++) {
        const size_t place = corner_of(mode, i / corner_count, i % corner_count, indices->count);
        corners.items[corners.count++] = indices->items[place];
    }
    ARRAY_FREE(indices);
    *indices = corners;
    return true;
}

static bool make_shapes(const struct primitive_reader *source, uint32_t mode) {
    struct model_mesh *mesh = source->mesh;
    if (mode > GLTF_TRIANGLE_FAN)
        return GLTF_FAIL(source->reader, "a primitive has an unknown mode");
    if (mode < GLTF_TRIANGLES)
        mesh->primitive = mode == GLTF_POINTS ? TKR_PRIMITIVE_POINTS : TKR_PRIMITIVE_LINES;
    const size_t corner_count = tkr__mesh_corner_count(mesh);
    if (mode != GLTF_POINTS && mode != GLTF_LINES && mode != GLTF_TRIANGLES)
        return unroll(&mesh->indices, mode, corner_count);
    if (mesh->indices.count % corner_count != 0) {
        MODEL_WARN(source->reader->model->path, 0,
                   "the last shape of a mesh lacks a corner, so it is left out; export the model "
                   "again");
        mesh->indices.count -= mesh->indices.count % corner_count;
    }
    return true;
}

#ifdef TUKOR_DECODES_DRACO
static bool decode_draco(struct primitive_reader *source) {
    struct gltf_reader *reader = source->reader;
    const struct gltf_bytes *bytes =
        tkr__gltf_view_bytes(reader, source->primitive->draco.buffer_view);
    if (!bytes || !tkr__gltf_charge(reader, bytes->size))
        return false;
    size_t triangle_count = 0;
    source->draco =
        tkr__draco_decode(bytes->data, bytes->size, &source->vertices.total, &triangle_count);
    if (!source->draco)
        return GLTF_FAIL(reader, "its Draco data cannot be decoded");
    // Draco can pack a regular grid into almost no bytes at all.
    reader->input_size += source->vertices.total;
    index_array *indices = &source->mesh->indices;
    if (!tkr__model_within(reader->model, triangle_count, MODEL_TRIANGLE_LIMIT, "triangles") ||
        !ARRAY_RESERVE(indices, 3 * triangle_count))
        return false;
    tkr__draco_read_indices(source->draco, indices->items);
    indices->count = 3 * triangle_count;
    return true;
}
#endif

// Also finds out how many vertices the primitive has.
static bool read_indices(struct primitive_reader *source, uint32_t position) {
    struct gltf_reader *reader = source->reader;
    const struct gltf_primitive *primitive = source->primitive;
    const struct gltf_accessor *positions = GLTF_AT(reader, accessors, position);
    if (!positions ||
        !tkr__model_within(reader->model, positions->count, MODEL_VERTEX_LIMIT, "vertices"))
        return false;
#ifdef TUKOR_DECODES_DRACO
    if (primitive->draco.buffer_view != MODEL_NONE && tkr__has_draco())
        return decode_draco(source);
#endif
    source->vertices.total = positions->count;
    index_array *indices = &source->mesh->indices;
    if (primitive->indices != MODEL_NONE)
        return tkr__gltf_read_indices(reader, primitive->indices, indices) &&
               make_shapes(source, primitive->mode);
    if (!tkr__gltf_charge(reader, positions->count) || !ARRAY_RESERVE(indices, positions->count))
        return false;
    for (uint32_t vertex = 0; vertex < positions->count; vertex++)
        indices->items[indices->count++] = vertex;
    return make_shapes(source, primitive->mode);
}

// ---- Choosing the vertices

static bool grow_places(struct gltf_reader *reader, size_t count) {
    index_array *places = &reader->places;
    if (count > places->count &&
        !(tkr__gltf_charge(reader, count - places->count) && ARRAY_RESERVE(places, count)))
        return false;
    while (places->count < count)
        places->items[places->count++] = MODEL_NONE;
    return true;
}

// Many primitives may share one large accessor, and then each must read only what it uses.
static bool select_used(struct primitive_reader *source, index_array *used) {
    index_array *indices = &source->mesh->indices;
    if (!grow_places(source->reader, source->vertices.total) ||
        !ARRAY_RESERVE(used, indices->count))
        return false;
    uint32_t *places = source->reader->places.items;
    ARRAY_EACH (uint32_t, vertex, indices) {
        if (places[*vertex] == MODEL_NONE) {
            places[*vertex] = (uint32_t)used->count;
            used->items[used->count++] = *vertex;
        }
        *vertex = places[*vertex];
    }
    source->vertices =
        (struct gltf_selection){source->vertices.total, used->count, used->items, places};
    return true;
}

// A triangle that names a vertex twice covers nothing. Strips use such triangles as joins. Returns
// the highest index, to save a second pass over a large mesh.
static uint32_t drop_empty_triangles(index_array *indices) {
    uint32_t *kept = indices->items;
    uint32_t highest = 0;
    for (size_t first = 0; first < indices->count; first += 3) {
        const uint32_t *corners = indices->items + first;
        const uint32_t of_two = corners[0] > corners[1] ? corners[0] : corners[1];
        const uint32_t of_three = of_two > corners[2] ? of_two : corners[2];
        highest = of_three > highest ? of_three : highest;
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
            continue;
        if (kept < corners)
            memcpy(kept, corners, 3 * sizeof *corners);
        kept += 3;
    }
    indices->count = (size_t)(kept - indices->items);
    return highest;
}

static bool select_vertices(struct primitive_reader *source, index_array *used) {
    struct gltf_reader *reader = source->reader;
    index_array *indices = &source->mesh->indices;
    if (indices->count > 0) {
        const uint32_t highest = source->mesh->primitive == TKR_PRIMITIVE_TRIANGLES
                                     ? drop_empty_triangles(indices)
                                     : tkr__highest_index(indices->items, indices->count);
        if (highest >= source->vertices.total)
            return GLTF_FAIL(reader, "a face uses a vertex that is not there");
    }
    source->vertices.count = source->vertices.total;
    if (indices->count < source->vertices.total && !source->draco && !select_used(source, used))
        return false;
    source->mesh->vertex_count = source->vertices.count;
    reader->vertex_count += source->vertices.count;
    reader->index_count += indices->count;
    return tkr__model_within(reader->model, reader->vertex_count, MODEL_VERTEX_LIMIT, "vertices") &&
           tkr__model_within(reader->model, reader->index_count / 3, MODEL_TRIANGLE_LIMIT,
                             "triangles");
}

// ---- Meshes

static bool read_vertices(const struct primitive_reader *source, const struct gltf_node *node) {
    struct model_mesh *mesh = source->mesh;
    if (!read_own(source, "POSITION", MESH_POSITION))
        return false;
    if (!mesh->attributes[MESH_POSITION])
        return GLTF_FAIL(source->reader, "a mesh has too few positions");
    // Where there are no normals, glTF asks for flat shading and ignores the tangents.
    return read_own(source, "NORMAL", MESH_NORMAL) &&
           (!mesh->attributes[MESH_NORMAL] || read_tangents(source)) && read_colors(source) &&
           read_tex_coords(source) && ARRAY_PUSH(&mesh->smoothing, SMOOTHING_FLAT) &&
           tkr__gltf_apply_rest_pose(source, node);
}

static bool read_primitive(struct primitive_reader *source, const struct gltf_node *node) {
    const struct gltf_primitive *primitive = source->primitive;
    const bool lacks_normals =
        primitive->mode < GLTF_TRIANGLES &&
        tkr__gltf_find_attribute(&primitive->attributes, "NORMAL") == MODEL_NONE;
    source->mesh->material =
        tkr__gltf_add_material(source->reader, primitive->material, lacks_normals);
    const uint32_t position = tkr__gltf_find_attribute(&primitive->attributes, "POSITION");
    if (source->mesh->material == MODEL_NONE || position == MODEL_NONE)
        return source->mesh->material != MODEL_NONE; // without positions there is nothing to draw

    index_array used = {0};
    const bool is_fine = read_indices(source, position) && select_vertices(source, &used) &&
                         (source->vertices.count == 0 || read_vertices(source, node));
    ARRAY_EACH (const uint32_t, vertex, &used)
        source->reader->places.items[*vertex] = MODEL_NONE;
    ARRAY_FREE(&used);
#ifdef TUKOR_DECODES_DRACO
    tkr__draco_free(source->draco);
#endif
    return is_fine;
}

// Programs look meshes up by these names, such as "Tree-1" and "meshes[4]", so they must stay.
static struct model_mesh *add_named_mesh(struct gltf_reader *reader, uint32_t index, size_t part) {
    const struct gltf_mesh *mesh = &reader->gltf.meshes.items[index];
    struct text name = {0};
    if (mesh->name[0])
        tkr__text_append(&name, mesh->name);
    else
        tkr__text_format(&name, "meshes[%lu]", (unsigned long)index);
    if (mesh->primitives.count > 1)
        tkr__text_format(&name, "-%zu", part);
    struct model_mesh *added = !name.failed && tkr__gltf_charge(reader, name.length)
                                   ? tkr__model_add_mesh(reader->model, name.chars)
                                   : NULL;
    tkr__text_free(&name);
    return added;
}

bool tkr__gltf_add_meshes(struct gltf_reader *reader, const struct gltf_node *node) {
    const struct gltf_mesh *mesh = &reader->gltf.meshes.items[node->mesh];
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        struct primitive_reader source = {reader, &mesh->primitives.items[i],
                                          add_named_mesh(reader, node->mesh, i)};
        if (!source.mesh || !read_primitive(&source, node))
            return false;
    }
    return true;
}
