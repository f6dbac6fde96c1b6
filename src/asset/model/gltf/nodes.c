// glTF's nodes as those of a model, with their meshes, instances, cameras and lights.
#include "asset/model/gltf/reader.h"
#include "math/transform.h"

#include <stdio.h>

// A camera with no far plane sees this many times as far as its near plane.
#define FAR_PLANE_RATIO 1e6F

// ---- The tree

static struct matrix compose(const float translation[3], const float rotation[4],
                             const float scale[3]) {
    tkr_transform transform;
    memcpy(transform.position.raw, translation, sizeof transform.position.raw);
    memcpy(transform.rotation.raw, rotation, sizeof transform.rotation.raw);
    memcpy(transform.scale.raw, scale, sizeof transform.scale.raw);
    // This also turns the zeros of an absent rotation into no rotation.
    transform.rotation = glms_quat_normalize(transform.rotation);
    struct matrix matrix;
    tkr__compose(&transform, &matrix);
    return matrix;
}

static struct matrix local_matrix(const struct gltf_node *node) {
    return node->has_matrix ? node->matrix
                            : compose(node->translation, node->rotation, node->scale);
}

static bool link_parents(struct gltf_reader *reader) {
    for (size_t i = 0; i < reader->gltf.nodes.count; i++)
        reader->nodes[i].parent = reader->nodes[i].placed = MODEL_NONE;
    for (uint32_t parent = 0; parent < reader->gltf.nodes.count; parent++) {
        ARRAY_EACH (const uint32_t, child, &reader->gltf.nodes.items[parent].children) {
            if (*child >= reader->gltf.nodes.count || reader->nodes[*child].parent != MODEL_NONE) {
                return GLTF_FAIL(reader, "a child of node %lu is not there, or has two parents",
                                 (unsigned long)parent);
            }
            reader->nodes[*child].parent = parent;
        }
    }
    return true;
}

static bool measure_from(struct gltf_reader *reader, uint32_t index, uint32_t depth,
                         const struct matrix *parent_world) {
    // One more level is allowed here, since the file's root may become the model's.
    if (!tkr__model_within(reader->model, depth - 1, MODEL_DEPTH_LIMIT, "levels of nodes"))
        return false;
    const struct gltf_node *node = &reader->gltf.nodes.items[index];
    struct gltf_node_state *state = &reader->nodes[index];
    const struct matrix local = local_matrix(node);
    state->depth = depth;
    state->world = tkr__matrix_mul(parent_world, &local);
    ARRAY_EACH (const uint32_t, child, &node->children) {
        if (!measure_from(reader, *child, depth + 1, &state->world))
            return false;
    }
    return true;
}

// After this the nodes are known to form trees of bounded depth, so recursion is safe.
static bool check_trees(struct gltf_reader *reader) {
    const size_t count = reader->gltf.nodes.count;
    if (!tkr__model_within(reader->model, count, MODEL_PART_LIMIT, "nodes") ||
        !link_parents(reader))
        return false;
    for (uint32_t node = 0; node < count; node++) {
        if (reader->nodes[node].parent == MODEL_NONE &&
            !measure_from(reader, node, 1, &IDENTITY_MATRIX))
            return false;
    }
    for (uint32_t node = 0; node < count; node++) {
        if (reader->nodes[node].depth > 0)
            continue;
        // No root leads to this node, so going up from it for long enough ends inside a cycle.
        for (size_t i = 0; i < count; i++)
            node = reader->nodes[node].parent;
        return GLTF_FAIL(reader, "node %lu is its own ancestor", (unsigned long)node);
    }
    return true;
}

// ---- The order of the meshes, which programs rely on: a node's children come before the node

static bool add_meshes_below(struct gltf_reader *reader, uint32_t index) {
    if (index >= reader->gltf.nodes.count || reader->nodes[index].has_meshes)
        return true;
    reader->nodes[index].has_meshes = true;
    const struct gltf_node *node = &reader->gltf.nodes.items[index];
    ARRAY_EACH (const uint32_t, child, &node->children) {
        if (!add_meshes_below(reader, *child))
            return false;
    }
    if (node->mesh == MODEL_NONE || !GLTF_HAS(reader, meshes, node->mesh))
        return node->mesh == MODEL_NONE;
    struct gltf_mesh_state *mesh = &reader->meshes[node->mesh];
    if (mesh->first_user)
        return true;
    *mesh = (struct gltf_mesh_state){node, (uint32_t)reader->model->meshes.count};
    return tkr__gltf_add_meshes(reader, node);
}

// Joints and animated nodes count even if they are outside the scene.
static bool add_all_meshes(struct gltf_reader *reader, const index_array *roots) {
    bool is_fine = true;
    ARRAY_EACH (const uint32_t, root, roots)
        is_fine = is_fine && add_meshes_below(reader, *root);
    ARRAY_EACH (const struct gltf_skin, skin, &reader->gltf.skins) {
        ARRAY_EACH (const uint32_t, joint, &skin->joints)
            is_fine = is_fine && add_meshes_below(reader, *joint);
    }
    ARRAY_EACH (const struct gltf_animation, animation, &reader->gltf.animations) {
        ARRAY_EACH (const struct gltf_animation_channel, channel, &animation->channels)
            is_fine = is_fine && add_meshes_below(reader, channel->target.node);
    }
    return is_fine;
}

// ---- Placing meshes

static bool have_same_pose(const struct gltf_reader *reader, const struct gltf_node *a,
                           const struct gltf_node *b) {
    const struct gltf_node *first = reader->gltf.nodes.items;
    if (reader->nodes[a - first].has_animated_weights ||
        reader->nodes[b - first].has_animated_weights)
        return a == b;
    bool is_same = a->skin == b->skin && a->weights.count == b->weights.count;
    for (size_t i = 0; is_same && i < a->weights.count; i++)
        is_same = a->weights.items[i] == b->weights.items[i];
    return is_same;
}

// A skin follows its joints, not its node, so it is in the model's space and goes on the root.
static bool place_parts(struct gltf_reader *reader, const struct gltf_node *node,
                        uint32_t first_part, uint32_t place) {
    uint32_t part = first_part;
    ARRAY_EACH (const struct gltf_primitive, primitive,
                &reader->gltf.meshes.items[node->mesh].primitives) {
        const uint32_t owner = tkr__gltf_is_skinned(node, primitive) ? 0 : place;
        if (!tkr__gltf_charge(reader, 1 + primitive->attributes.count) ||
            !ARRAY_PUSH(&reader->model->nodes.items[owner].meshes, part))
            return false;
        part++;
    }
    return true;
}

// Fills `width` floats for each instance, with `fallback` if the attribute is absent.
static bool read_instances(struct gltf_reader *reader, uint32_t accessor, size_t count,
                           size_t width, float fallback, float *values) {
    for (size_t i = 0; i < count * width; i++)
        values[i] = fallback;
    const struct gltf_selection all = {count, count};
    return accessor == MODEL_NONE || tkr__gltf_read_floats(reader, accessor, &all, width, values);
}

// Each instance becomes a child node. The renderer draws them together, as it does all objects
// that share a mesh.
static bool place_instances(struct gltf_reader *reader, const struct gltf_node *node,
                            uint32_t first_part, uint32_t place) {
    const gltf_attributes *attributes = &node->instancing;
    const struct gltf_accessor *first = GLTF_AT(reader, accessors, attributes->items[0].index);
    if (!first || !tkr__model_within(reader->model, first->count, MODEL_PART_LIMIT, "nodes"))
        return false;
    const size_t count = first->count;
    float *translations = tkr__allocate(count, (3 + 4 + 3) * sizeof *translations);
    if (!translations)
        return false;
    float *rotations = translations + 3 * count;
    float *scales = rotations + 4 * count;
    bool is_fine =
        read_instances(reader, tkr__gltf_find_attribute(attributes, "TRANSLATION"), count, 3, 0,
                       translations) &&
        read_instances(reader, tkr__gltf_find_attribute(attributes, "ROTATION"), count, 4, 0,
                       rotations) &&
        read_instances(reader, tkr__gltf_find_attribute(attributes, "SCALE"), count, 3, 1, scales);
    for (size_t i = 0; is_fine && i < count; i++) {
        const struct matrix local =
            compose(translations + 3 * i, rotations + 4 * i, scales + 3 * i);
        const uint32_t instance = tkr__model_add_node(reader->model, place, "", &local);
        is_fine = instance != MODEL_NONE && place_parts(reader, node, first_part, instance);
    }
    tkr__free(translations);
    return is_fine;
}

// A node that poses a mesh in its own way gets a copy, after all the other meshes.
static bool place_mesh(struct gltf_reader *reader, const struct gltf_node *node, uint32_t place) {
    const struct gltf_mesh_state *mesh = &reader->meshes[node->mesh];
    uint32_t first_part = mesh->first_part;
    if (!have_same_pose(reader, node, mesh->first_user)) {
        first_part = (uint32_t)reader->model->meshes.count;
        if (!tkr__gltf_add_meshes(reader, node))
            return false;
    }
    if (!tkr__gltf_add_morph_weights(reader, node, first_part, place))
        return false;
    return node->instancing.count > 0 ? place_instances(reader, node, first_part, place)
                                      : place_parts(reader, node, first_part, place);
}

// ---- Cameras and lights

static bool add_camera(struct gltf_reader *reader, uint32_t index, uint32_t place) {
    const struct gltf_camera *camera = GLTF_AT(reader, cameras, index);
    if (!camera)
        return false;
    const tkr_lens lens = {
        .orthographic = strcmp(camera->type, "orthographic") == 0,
        .fov_y = camera->yfov,
        .height = 2 * fabsf(camera->ymag),
        .z_near = camera->znear,
        .z_far = camera->zfar > 0 ? camera->zfar : FAR_PLANE_RATIO * camera->znear,
    };
    return ARRAY_PUSH(&reader->model->cameras, (struct model_camera){place, lens});
}

static bool add_light(struct gltf_reader *reader, uint32_t index, uint32_t place) {
    const struct gltf_light *light = GLTF_AT(reader, lights, index);
    if (!light)
        return false;
    tkr_light_desc desc = {
        .kind = strcmp(light->type, "point") == 0 ? TKR_LIGHT_POINT : TKR_LIGHT_DIRECTIONAL,
        // A white surface shows its full colour under pi lux, which is Tukor's power of 1.
        .power = glms_vec3_scale(light->color, light->intensity / GLM_PIf),
        .range = glm_max(light->range, 0),
    };
    if (strcmp(light->type, "spot") == 0) {
        desc.kind = TKR_LIGHT_SPOT;
        desc.outer_angle = light->outer_cone_angle;
        // An angle of zero would ask for Tukor's default.
        desc.inner_angle = glm_max(light->inner_cone_angle, 1e-3F * light->outer_cone_angle);
    }
    return ARRAY_PUSH(&reader->model->lights, (struct model_light){place, desc});
}

// ---- Nodes

// Programs find a node with no name as "nodes[4]".
static uint32_t add_named_node(struct gltf_reader *reader, uint32_t index, uint32_t parent) {
    const struct gltf_node *node = &reader->gltf.nodes.items[index];
    const struct matrix local = local_matrix(node);
    char number[32];
    snprintf(number, sizeof number, "nodes[%lu]", (unsigned long)index);
    return tkr__model_add_node(reader->model, parent, node->name[0] ? node->name : number, &local);
}

// The only root of a file needs no node of its own if it just groups the others.
static bool is_plain_group(const struct gltf_node *node) {
    const struct matrix local = local_matrix(node);
    return node->children.count > 0 && node->mesh == MODEL_NONE && tkr__is_identity(&local);
}

static bool add_node(struct gltf_reader *reader, uint32_t index, uint32_t parent,
                     bool is_only_root) {
    if (reader->nodes[index].placed != MODEL_NONE)
        return true; // a scene may list a node twice, or list a child
    const struct gltf_node *node = &reader->gltf.nodes.items[index];
    const bool is_needless = is_only_root && is_plain_group(node) && !reader->nodes[index].can_move;
    const uint32_t place = is_needless ? parent : add_named_node(reader, index, parent);
    reader->nodes[index].placed = place;
    bool is_fine = place != MODEL_NONE &&
                   (node->mesh == MODEL_NONE || place_mesh(reader, node, place)) &&
                   (node->camera == MODEL_NONE || add_camera(reader, node->camera, place)) &&
                   (node->light == MODEL_NONE || add_light(reader, node->light, place));
    ARRAY_EACH (const uint32_t, child, &node->children)
        is_fine = is_fine && add_node(reader, *child, place, false);
    return is_fine;
}

uint32_t tkr__gltf_place_joint(struct gltf_reader *reader, uint32_t node) {
    if (!GLTF_HAS(reader, nodes, node))
        return MODEL_NONE;
    struct gltf_node_state *state = &reader->nodes[node];
    if (state->placed == MODEL_NONE) {
        const uint32_t parent =
            state->parent == MODEL_NONE ? 0 : tkr__gltf_place_joint(reader, state->parent);
        state->placed = parent == MODEL_NONE ? MODEL_NONE : add_named_node(reader, node, parent);
    }
    return state->placed;
}

// ---- The scene

// A file with no scene is a library of parts. All of them are shown.
static bool list_roots(struct gltf_reader *reader, index_array *roots) {
    const struct gltf *gltf = &reader->gltf;
    bool is_fine = true;
    if (gltf->scenes.count == 0) {
        for (uint32_t node = 0; is_fine && node < gltf->nodes.count; node++)
            is_fine = reader->nodes[node].parent != MODEL_NONE || ARRAY_PUSH(roots, node);
        return is_fine;
    }
    const struct gltf_scene *scene = GLTF_AT(reader, scenes, gltf->scene);
    if (!scene)
        return false;
    if (gltf->scenes.count > 1) {
        tkr__report_in_file(reader->model->path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                            "the file has %zu scenes, and only its default scene is loaded",
                            gltf->scenes.count);
    }
    ARRAY_EACH (const uint32_t, root, &scene->nodes)
        is_fine = is_fine && GLTF_HAS(reader, nodes, *root) && ARRAY_PUSH(roots, *root);
    return is_fine;
}

static bool add_meshes_without_nodes(struct gltf_reader *reader) {
    for (uint32_t mesh = 0; mesh < reader->gltf.meshes.count; mesh++) {
        const struct gltf_node node = {.mesh = mesh, .skin = MODEL_NONE};
        const uint32_t first_part = (uint32_t)reader->model->meshes.count;
        if (!tkr__gltf_add_meshes(reader, &node) || !place_parts(reader, &node, first_part, 0))
            return false;
    }
    return true;
}

bool tkr__gltf_add_scene(struct gltf_reader *reader) {
    tkr__gltf_mark_moving_nodes(reader);
    if (reader->gltf.nodes.count == 0)
        return add_meshes_without_nodes(reader);
    index_array roots = {0};
    bool is_fine =
        check_trees(reader) && list_roots(reader, &roots) && add_all_meshes(reader, &roots);
    ARRAY_EACH (const uint32_t, root, &roots)
        is_fine = is_fine && add_node(reader, *root, 0, roots.count == 1);
    ARRAY_FREE(&roots);
    return is_fine;
}
