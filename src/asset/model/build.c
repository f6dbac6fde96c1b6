// Adds the parts of a model within the limits, and completes and measures it once it is read.
#include "asset/model/build.h"

#include "asset/model/mesh.h"
#include "asset/model/rigging.h"
#include "base/assert.h"
#include "math/scan.h"
#include "math/shear.h"
#include "math/transform.h"

bool tkr__model_begin(struct model_data *model, const char *path) {
    *model = (struct model_data){.path = tkr__copy_string(path)};
    return model->path && tkr__model_add_node(model, MODEL_NONE, "", NULL) != MODEL_NONE;
}

bool tkr__model_within(const struct model_data *model, uint64_t count, size_t limit,
                       const char *what) {
    if (count > limit) {
        tkr__report_in_file(model->path, 0, TKR_ERROR, TKR_CODE_LIMIT,
                            "the model is over the limit of %zu %s; simplify or split it", limit,
                            what);
    }
    return count <= limit;
}

// ---- Parts

static bool set_name(char **field, const char *name) {
    *field = tkr__copy_string(name);
    return *field != NULL;
}

// Appends an item to one of the model's arrays and names it. Yields the item or NULL.
#define ADD_NAMED(array, limit, what, item)                                                  \
    (tkr__model_within(model, (array)->count + 1, limit, what) && ARRAY_PUSH(array, item) && \
             set_name(&(array)->items[(array)->count - 1].name, name)                        \
         ? &(array)->items[(array)->count - 1]                                               \
         : NULL)

struct model_mesh *tkr__model_add_mesh(struct model_data *model, const char *name) {
    const struct model_mesh mesh = {.material = MODEL_NONE};
    return ADD_NAMED(&model->meshes, MODEL_PART_LIMIT, "meshes", mesh);
}

struct model_material *tkr__model_add_material(struct model_data *model, const char *name) {
    struct model_material material = {
        .color = {{1, 1, 1}},
        .opacity = 1,
        .shininess = 32,
        .roughness = 1,
        .normal_strength = 1,
        .occlusion_strength = 1,
    };
    for (int map = 0; map < MAP_COUNT; map++)
        material.maps[map] =
            (struct model_map){MODEL_NONE, .placement.transform = {{1, 0, 0}, {0, 1, 0}}};
    return ADD_NAMED(&model->materials, MODEL_PART_LIMIT, "materials", material);
}

struct model_image *tkr__model_add_image(struct model_data *model, const char *name) {
    const struct model_image image = {0};
    return ADD_NAMED(&model->images, MODEL_FILE_LIMIT, "images", image);
}

static uint32_t append_node(struct model_data *model, uint32_t parent, uint32_t depth,
                            const char *name, const tkr_transform *transform) {
    const struct model_node node = {.parent = parent, .depth = depth, .transform = *transform};
    const struct model_node *added = ADD_NAMED(&model->nodes, MODEL_PART_LIMIT, "nodes", node);
    return added ? (uint32_t)(added - model->nodes.items) : MODEL_NONE;
}

uint32_t tkr__model_add_node(struct model_data *model, uint32_t parent, const char *name,
                             const struct matrix *transform) {
    const uint32_t depth = parent == MODEL_NONE ? 0 : model->nodes.items[parent].depth + 1;
    if (!tkr__model_within(model, depth, MODEL_DEPTH_LIMIT, "levels of nodes"))
        return MODEL_NONE;
    tkr_transform parts[2];
    const int part_count = tkr__split_shear(transform ? transform : &IDENTITY_MATRIX, parts);
    if (part_count == 0) {
        (void)MODEL_FAIL(model->path, 0,
                         "the transform of the node \"%s\" is not finite; export the model again",
                         name);
        return MODEL_NONE;
    }
    const uint32_t outer = append_node(model, parent, depth, name, &parts[0]);
    if (part_count == 1 || outer == MODEL_NONE)
        return outer;
    return append_node(model, outer, depth, "", &parts[1]);
}

void tkr__place_map(struct model_map *map, vec2s scale, float angle, vec2s offset) {
    const float transform[2][3] = {
        {cosf(angle) * scale.x, sinf(angle) * scale.y, offset.x},
        {-sinf(angle) * scale.x, cosf(angle) * scale.y, offset.y},
    };
    memcpy(map->placement.transform, transform, sizeof transform);
}

void tkr__transform_coords(const struct model_map *map, const float *coords, size_t count,
                           float *out, size_t stride) {
    const struct map_placement placement = map->placement;
    const float *u_row = placement.transform[0];
    const float *v_row = placement.transform[1];
    for (size_t i = 0; i < count; i++, coords += 2, out += stride) {
        const float u = u_row[0] * coords[0] + u_row[1] * coords[1] + u_row[2];
        const float v = v_row[0] * coords[0] + v_row[1] * coords[1] + v_row[2];
        out[0] = isfinite(u) ? u : 0;
        out[1] = isfinite(v) ? v : 0;
    }
}

// ---- Finishing

static bool moves_coords(const struct model_map *map) {
    const float *u_row = map->placement.transform[0];
    const float *v_row = map->placement.transform[1];
    return u_row[0] != 1 || u_row[1] != 0 || u_row[2] != 0 || v_row[0] != 0 || v_row[1] != 1 ||
           v_row[2] != 0;
}

static bool finish_mesh(struct model_data *model, struct model_mesh *mesh) {
    if (mesh->material == MODEL_NONE) {
        mesh->material = (uint32_t)model->materials.count;
        if (!tkr__model_add_material(model, ""))
            return false;
    }
    ASSERT(mesh->material < model->materials.count &&
           mesh->indices.count % tkr__mesh_corner_count(mesh) == 0);
    if (!tkr__mesh_drop_unused(mesh))
        return false;
    if (!tkr__are_finite(mesh->attributes[MESH_POSITION], 3 * mesh->vertex_count)) {
        return MODEL_FAIL(
            model->path, 0,
            "a vertex of mesh %zu is not at a finite position; export the model again",
            (size_t)(mesh - model->meshes.items));
    }
    float *coords = mesh->attributes[MESH_TEX_COORD];
    const struct model_map *map = &model->materials.items[mesh->material].maps[MAP_COLOR];
    if (coords && (moves_coords(map) || !tkr__are_finite(coords, 2 * mesh->vertex_count)))
        tkr__transform_coords(map, coords, mesh->vertex_count, coords, 2);
    const bool is_whole = mesh->indices.count == 0 ||
                          (tkr__mesh_complete_normals(mesh) && tkr__mesh_complete_tangents(mesh));
    ARRAY_FREE(&mesh->smoothing);
    return is_whole;
}

// Leaves each node only the meshes that draw something, once each.
static bool prune_mesh_lists(struct model_data *model) {
    uint32_t *last_users = tkr__new_index_table(model->meshes.count);
    if (!last_users)
        return false;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        index_array *meshes = &model->nodes.items[node].meshes;
        size_t kept_count = 0;
        ARRAY_EACH (const uint32_t, mesh, meshes) {
            if (last_users[*mesh] != node && model->meshes.items[*mesh].indices.count > 0)
                meshes->items[kept_count++] = *mesh;
            last_users[*mesh] = node;
        }
        meshes->count = kept_count;
    }
    tkr__free(last_users);
    return true;
}

// Whether it is a joint, or a clip moves it.
static bool can_move(const struct model_data *model, uint32_t node) {
    bool is_found = false;
    ARRAY_EACH (const struct model_skin, skin, &model->skins) {
        ARRAY_EACH (const struct model_joint, joint, &skin->joints)
            is_found |= joint->node == node;
    }
    ARRAY_EACH (const struct model_clip, clip, &model->clips) {
        ARRAY_EACH (const struct model_channel, channel, &clip->channels)
            is_found |= channel->node == node && channel->path != CHANNEL_WEIGHTS;
    }
    return is_found;
}

static bool is_root_needless(const struct model_data *model) {
    const struct model_node *nodes = model->nodes.items;
    if (model->nodes.count < 2 || nodes[0].meshes.count > 0 || nodes[0].morph_weights.count > 0)
        return false;
    for (size_t i = 2; i < model->nodes.count; i++) {
        if (nodes[i].parent == 0)
            return false;
    }
    struct matrix transform;
    tkr__compose(&nodes[1].transform, &transform);
    return tkr__is_identity(&transform) && !can_move(model, 1);
}

// After the first node has been removed.
static void renumber_nodes(struct model_data *model) {
    ARRAY_EACH (struct model_node, node, &model->nodes)
        node->parent = node->parent == 0 ? MODEL_NONE : node->parent - 1;
    ARRAY_EACH (struct model_camera, camera, &model->cameras)
        camera->node -= camera->node > 0;
    ARRAY_EACH (struct model_light, light, &model->lights)
        light->node -= light->node > 0;
    ARRAY_EACH (struct model_mesh, mesh, &model->meshes) {
        if (mesh->rig && mesh->rig->morph_node != MODEL_NONE)
            mesh->rig->morph_node--;
    }
    ARRAY_EACH (struct model_skin, skin, &model->skins) {
        ARRAY_EACH (struct model_joint, joint, &skin->joints)
            joint->node--;
    }
    ARRAY_EACH (struct model_clip, clip, &model->clips) {
        ARRAY_EACH (struct model_channel, channel, &clip->channels)
            channel->node--;
    }
}

static void free_node(struct model_node *node) {
    tkr__free(node->name);
    ARRAY_FREE(&node->meshes);
    ARRAY_EACH (struct morph_weight, weight, &node->morph_weights)
        tkr__free(weight->name);
    ARRAY_FREE(&node->morph_weights);
}

// So that a file with one plain object spawns as one object.
static void drop_needless_roots(struct model_data *model) {
    while (is_root_needless(model)) {
        free_node(&model->nodes.items[0]);
        ARRAY_REMOVE(&model->nodes, 0);
        renumber_nodes(model);
    }
}

static bool count_triangles(struct model_data *model) {
    uint64_t vertex_count = 0;
    uint64_t triangle_count = 0;
    ARRAY_EACH (const struct model_node, node, &model->nodes) {
        ARRAY_EACH (const uint32_t, index, &node->meshes) {
            const struct model_mesh *mesh = &model->meshes.items[*index];
            vertex_count += mesh->vertex_count;
            triangle_count +=
                mesh->primitive == TKR_PRIMITIVE_TRIANGLES ? mesh->indices.count / 3 : 0;
        }
    }
    model->triangle_count = (size_t)triangle_count;
    if (vertex_count == 0 && model->clips.count == 0) {
        return MODEL_FAIL(
            model->path, 0,
            "the model has no faces, so there is nothing to draw; export it as a mesh "
            "of triangles or polygons");
    }
    return tkr__model_within(model, vertex_count, MODEL_PLACED_VERTEX_LIMIT,
                             "vertices, counting each use of a mesh");
}

static bool enclose(struct model_data *model, const struct model_mesh *mesh,
                    const struct matrix *world) {
    if (tkr__is_identity(world)) {
        const tkr_box box = tkr__box_around(mesh->attributes[MESH_POSITION], mesh->vertex_count);
        tkr__box_include(&model->bounds, &box);
        return true;
    }
    const mat4s matrix = tkr__matrix_load(world);
    bool is_finite = true;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s point = glms_mat4_mulv3(matrix, tkr__mesh_get(mesh, MESH_POSITION, i), 1);
        tkr__box_include_point(&model->bounds, point);
        is_finite &= tkr__is_finite(point);
    }
    return is_finite ||
           MODEL_FAIL(model->path, 0, "the nodes move the model out of the range of a float");
}

// A new array with the matrix from each node to the root, or NULL.
static struct matrix *new_worlds(const struct model_data *model) {
    struct matrix *worlds = tkr__allocate(model->nodes.count, sizeof *worlds);
    for (size_t i = 0; worlds && i < model->nodes.count; i++) {
        const struct model_node *node = &model->nodes.items[i];
        ASSERT(i == 0 ? node->parent == MODEL_NONE : node->parent < i);
        tkr__compose(&node->transform, &worlds[i]);
        if (node->parent != MODEL_NONE)
            worlds[i] = tkr__matrix_mul(&worlds[node->parent], &worlds[i]);
    }
    return worlds;
}

static bool measure(struct model_data *model, const struct matrix *worlds) {
    model->bounds = EMPTY_BOX;
    bool is_fine = true;
    for (size_t i = 0; i < model->nodes.count; i++) {
        ARRAY_EACH (const uint32_t, index, &model->nodes.items[i].meshes)
            is_fine = is_fine && enclose(model, &model->meshes.items[*index], &worlds[i]);
    }
    if (model->bounds.min.x > model->bounds.max.x)
        model->bounds = (tkr_box){0};
    return is_fine;
}

bool tkr__model_finish(struct model_data *model) {
    ARRAY_EACH (struct model_mesh, mesh, &model->meshes) {
        if (!finish_mesh(model, mesh))
            return false;
    }
    if (!prune_mesh_lists(model) || !tkr__model_finish_clips(model))
        return false;
    drop_needless_roots(model);
    struct matrix *worlds = count_triangles(model) ? new_worlds(model) : NULL;
    const bool is_fine = worlds && measure(model, worlds) && tkr__model_finish_rigs(model, worlds);
    tkr__free(worlds);
    return is_fine;
}

void tkr__model_data_free(struct model_data *model) {
    ARRAY_EACH (struct model_node, node, &model->nodes)
        free_node(node);
    ARRAY_EACH (struct model_skin, skin, &model->skins)
        ARRAY_FREE(&skin->joints);
    ARRAY_EACH (struct model_clip, clip, &model->clips)
        tkr__model_clip_free(clip);
    ARRAY_EACH (struct model_mesh, mesh, &model->meshes) {
        tkr__free(mesh->name);
        tkr__mesh_free_vertices(mesh);
        tkr__mesh_free_rig(mesh);
    }
    ARRAY_EACH (struct model_material, material, &model->materials)
        tkr__free(material->name);
    ARRAY_EACH (struct model_image, image, &model->images) {
        tkr__free(image->name);
        tkr__free(image->path);
        tkr__free(image->bytes);
    }
    ARRAY_EACH (struct model_input, input, &model->inputs)
        tkr__free(input->path);
    ARRAY_EACH (struct model_absence, absence, &model->absences) {
        tkr__free(absence->owner);
        tkr__free(absence->reference);
    }
    ARRAY_FREE(&model->skins);
    ARRAY_FREE(&model->clips);
    ARRAY_FREE(&model->cameras);
    ARRAY_FREE(&model->lights);
    ARRAY_FREE(&model->inputs);
    ARRAY_FREE(&model->absences);
    ARRAY_FREE(&model->nodes);
    ARRAY_FREE(&model->meshes);
    ARRAY_FREE(&model->materials);
    ARRAY_FREE(&model->images);
    tkr__free(model->path);
    *model = (struct model_data){0};
}
