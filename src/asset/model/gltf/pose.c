// Reads the morph targets, joints and weights of a mesh into its rig, and bakes its rest pose: the
// default weights of the targets, and then the skin.
#include "asset/model/gltf/reader.h"
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"

#include <stdio.h>

// ---- Morph targets

static float default_weight(const struct gltf_reader *reader, const struct gltf_node *node,
                            size_t target) {
    const gltf_weights *weights =
        node->weights.count > 0 ? &node->weights : &reader->gltf.meshes.items[node->mesh].weights;
    return target < weights->count ? weights->items[target] : 0;
}

// Bakes it with `weight`, and keeps it in `target` unless that is NULL.
static bool read_target(const struct primitive_reader *source, const gltf_attributes *attributes,
                        float weight, struct morph_target *target) {
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    const size_t count = 3 * source->mesh->vertex_count;
    bool is_fine = true;
    for (enum posed_attribute posed = 0; is_fine && posed < COUNT_OF(names); posed++) {
        float *values = source->mesh->attributes[tkr__baked_attribute(posed)];
        float *changes = NULL;
        is_fine =
            !values || tkr__gltf_read_attribute(source, attributes, names[posed], 3, &changes);
        for (size_t k = 0; is_fine && changes && weight != 0 && k < count; k++)
            values[k] += weight * changes[k];
        if (is_fine && target)
            target->changes[posed] = changes;
        else
            tkr__free(changes);
    }
    return is_fine;
}

static bool read_targets(const struct primitive_reader *source, const struct gltf_node *node) {
    struct gltf_reader *reader = source->reader;
    const size_t count = source->primitive->targets.count;
    const bool are_kept = tkr__model_reserve_targets(reader->model, source->mesh, count);
    bool is_fine =
        tkr__gltf_charge(reader, count * (are_kept ? source->mesh->vertex_count + 1 : 1));
    for (size_t i = 0; is_fine && i < count; i++) {
        const float weight = default_weight(reader, node, i);
        if (!are_kept && weight == 0)
            continue;
        struct morph_target *target = are_kept ? tkr__mesh_add_target(source->mesh) : NULL;
        if (are_kept && !target)
            return false;
        // The model looks right at rest without a target whose weight is 0.
        reader->optional_part = weight == 0 ? "a morph target" : NULL;
        reader->is_part_damaged = false;
        is_fine = read_target(source, &source->primitive->targets.items[i], weight, target) ||
                  reader->is_part_damaged;
        reader->optional_part = NULL;
    }
    return is_fine;
}

bool tkr__gltf_add_morph_weights(struct gltf_reader *reader, const struct gltf_node *node,
                                 uint32_t first_part, uint32_t place) {
    const struct gltf_mesh *mesh = &reader->gltf.meshes.items[node->mesh];
    size_t count = 0;
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        struct mesh_rig *rig = reader->model->meshes.items[first_part + i].rig;
        if (!rig || rig->morph_node != MODEL_NONE || rig->targets.count == 0)
            continue;
        rig->morph_node = place;
        count = rig->targets.count > count ? rig->targets.count : count;
    }
    const struct json_value *names = mesh->target_names;
    const size_t name_count = tkr__json_is(names, JSON_ARRAY) ? names->count : 0;
    const struct json_value *item = name_count > 0 ? names + 1 : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = tkr__json_is(item, JSON_STRING) ? item->string : "";
        if (!tkr__gltf_charge(reader, strlen(name)) ||
            !tkr__node_add_morph_weight(&reader->model->nodes.items[place], name,
                                        default_weight(reader, node, i)))
            return false;
        item = item && i + 1 < name_count ? item + item->span : NULL;
    }
    return true;
}

// ---- Skins

bool tkr__gltf_is_skinned(const struct gltf_node *node, const struct gltf_primitive *primitive) {
    return node->skin != MODEL_NONE &&
           tkr__gltf_find_attribute(&primitive->attributes, "WEIGHTS_0") != MODEL_NONE;
}

struct matrix *tkr__gltf_read_inverse_binds(struct gltf_reader *reader,
                                            const struct gltf_skin *skin) {
    const struct gltf_selection all = {skin->joints.count, skin->joints.count};
    struct matrix *matrices = tkr__allocate(all.count, sizeof *matrices);
    for (size_t i = 0; matrices && i < all.count; i++)
        matrices[i] = IDENTITY_MATRIX;
    if (!matrices || skin->inverse_bind_matrices == MODEL_NONE ||
        tkr__gltf_read_floats(reader, skin->inverse_bind_matrices, &all, 16, (float *)matrices))
        return matrices;
    tkr__free(matrices);
    return NULL;
}

// For each joint, from the mesh's space to the model's. NULL after an error.
static const struct matrix *joint_matrices(struct gltf_reader *reader, uint32_t index) {
    const struct gltf_skin *skin = GLTF_AT(reader, skins, index);
    if (!skin || reader->joint_matrices[index])
        return skin ? reader->joint_matrices[index] : NULL;
    struct matrix *matrices = tkr__gltf_read_inverse_binds(reader, skin);
    reader->joint_matrices[index] = matrices;
    for (size_t i = 0; matrices && i < skin->joints.count; i++) {
        if (!GLTF_HAS(reader, nodes, skin->joints.items[i]))
            return NULL;
        matrices[i] = tkr__matrix_mul(&reader->nodes[skin->joints.items[i]].world, &matrices[i]);
    }
    return matrices;
}

// The weighted sums of joint matrices, by vertex. The last number of a sum is its total weight.
struct skin_blend {
    const struct matrix *joints;
    size_t joint_count;
    struct matrix *sums;
};

static void add_influences(const struct primitive_reader *source, const struct skin_blend *blend,
                           const float *joints, const float *weights) {
    bool has_stray_joint = false;
    for (size_t i = 0; i < JOINTS_PER_VERTEX * source->mesh->vertex_count; i++) {
        const bool is_there = joints[i] >= 0 && (double)joints[i] < (double)blend->joint_count;
        has_stray_joint |= weights[i] > 0 && !is_there;
        if (is_there) {
            tkr__rig_add_influence(source->mesh->rig, i / JOINTS_PER_VERTEX, (uint32_t)joints[i],
                                   weights[i]);
        }
        if (!is_there || !(weights[i] > 0))
            continue;
        const struct matrix *joint = &blend->joints[(size_t)joints[i]];
        struct matrix *sum = &blend->sums[i / JOINTS_PER_VERTEX];
        for (int k = 0; k < 16; k++)
            sum->columns[k / 4][k % 4] += weights[i] * joint->columns[k / 4][k % 4];
    }
    if (has_stray_joint) {
        MODEL_WARN(source->reader->model->path, 0,
                   "a vertex follows a joint that its skin lacks, so that weight is ignored; "
                   "export the model again");
    }
}

static bool read_numbered(const struct primitive_reader *source, const char *prefix, unsigned set,
                          float **values) {
    char name[32];
    snprintf(name, sizeof name, "%s_%u", prefix, set);
    return tkr__gltf_read_attribute(source, &source->primitive->attributes, name, JOINTS_PER_VERTEX,
                                    values);
}

static bool add_all_sets(const struct primitive_reader *source, const struct skin_blend *blend) {
    bool is_fine = true;
    bool is_there = true;
    for (unsigned set = 0; is_there; set++) {
        float *joints = NULL;
        float *weights = NULL;
        is_fine = read_numbered(source, "JOINTS", set, &joints) &&
                  read_numbered(source, "WEIGHTS", set, &weights);
        is_there = is_fine && joints && weights;
        if (is_there)
            add_influences(source, blend, joints, weights);
        tkr__free(joints);
        tkr__free(weights);
    }
    return is_fine;
}

static void move_vertex(struct model_mesh *mesh, size_t vertex, mat4s sum) {
    static const enum mesh_attribute directions[] = {MESH_NORMAL, MESH_TANGENT, MESH_BITANGENT};
    const vec3s position = glms_mat4_mulv3(sum, tkr__mesh_get(mesh, MESH_POSITION, vertex), 1);
    tkr__mesh_set(mesh, MESH_POSITION, vertex, glms_vec3_divs(position, sum.m33));
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        if (mesh->attributes[directions[i]])
            tkr__mesh_set(mesh, directions[i], vertex,
                          glms_mat4_mulv3(sum, tkr__mesh_get(mesh, directions[i], vertex), 0));
    }
}

static bool apply_skin(const struct primitive_reader *source, uint32_t skin) {
    struct model_mesh *mesh = source->mesh;
    struct skin_blend blend = {joint_matrices(source->reader, skin)};
    if (!blend.joints || !tkr__mesh_set_skin(mesh, skin))
        return false;
    mesh->rig->draft.has_baked_skin = true;
    blend.joint_count = source->reader->gltf.skins.items[skin].joints.count;
    blend.sums = tkr__allocate(mesh->vertex_count, sizeof *blend.sums);
    const bool is_fine = blend.sums && add_all_sets(source, &blend);
    for (size_t vertex = 0; is_fine && vertex < mesh->vertex_count; vertex++) {
        if (blend.sums[vertex].columns[3][3] > 0)
            move_vertex(mesh, vertex, tkr__matrix_load(&blend.sums[vertex]));
    }
    tkr__free(blend.sums);
    return is_fine;
}

bool tkr__gltf_apply_rest_pose(const struct primitive_reader *source,
                               const struct gltf_node *node) {
    const bool is_skinned = tkr__gltf_is_skinned(node, source->primitive);
    return (!is_skinned || tkr__mesh_add_rig(source->mesh)) && read_targets(source, node) &&
           (!is_skinned || apply_skin(source, node->skin));
}
