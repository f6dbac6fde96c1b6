// Brings a mesh to its rest pose: the default weights of its morph targets, and then its skin.
#include "asset/model/gltf/reader.h"
#include "asset/model/mesh.h"

#include <stdio.h>

enum {
    JOINTS_PER_SET = 4,
};

// ---- Morph targets

static bool add_target(const struct primitive_reader *source, const gltf_attributes *target,
                       float weight) {
    static const struct {
        const char *name;
        enum mesh_attribute attribute;
    } morphed[] = {{"POSITION", MESH_POSITION}, {"NORMAL", MESH_NORMAL}, {"TANGENT", MESH_TANGENT}};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < COUNT_OF(morphed); i++) {
        float *values = source->mesh->attributes[morphed[i].attribute];
        float *changes = NULL;
        is_fine = !values || tkr__gltf_read_attribute(source, target, morphed[i].name, 3, &changes);
        for (size_t k = 0; is_fine && changes && k < 3 * source->mesh->vertex_count; k++)
            values[k] += weight * changes[k];
        tkr__free(changes);
    }
    return is_fine;
}

static bool apply_weights(const struct primitive_reader *source, const struct gltf_node *node) {
    const struct gltf_primitive *primitive = source->primitive;
    const gltf_weights *weights = node->weights.count > 0
                                      ? &node->weights
                                      : &source->reader->gltf.meshes.items[node->mesh].weights;
    bool is_fine = tkr__gltf_charge(source->reader, primitive->targets.count);
    for (size_t i = 0; is_fine && i < weights->count && i < primitive->targets.count; i++) {
        is_fine = weights->items[i] == 0 ||
                  add_target(source, &primitive->targets.items[i], weights->items[i]);
    }
    return is_fine;
}

// ---- Skins

bool tkr__gltf_is_skinned(const struct gltf_node *node, const struct gltf_primitive *primitive) {
    return node->skin != MODEL_NONE &&
           tkr__gltf_find_attribute(&primitive->attributes, "WEIGHTS_0") != MODEL_NONE;
}

static bool fill_joint_matrices(struct gltf_reader *reader, const struct gltf_skin *skin,
                                struct matrix *matrices) {
    const struct gltf_selection all = {skin->joints.count, skin->joints.count};
    const bool has_inverses = skin->inverse_bind_matrices != MODEL_NONE;
    if (has_inverses &&
        !tkr__gltf_read_floats(reader, skin->inverse_bind_matrices, &all, 16, (float *)matrices))
        return false;
    for (size_t i = 0; i < skin->joints.count; i++) {
        if (!GLTF_HAS(reader, nodes, skin->joints.items[i]))
            return false;
        const struct matrix *world = &reader->nodes[skin->joints.items[i]].world;
        matrices[i] = has_inverses ? tkr__matrix_mul(world, &matrices[i]) : *world;
    }
    return true;
}

// For each joint, from the mesh's space to the model's. NULL after an error.
static const struct matrix *joint_matrices(struct gltf_reader *reader, uint32_t index) {
    const struct gltf_skin *skin = GLTF_AT(reader, skins, index);
    if (!skin || reader->joint_matrices[index])
        return skin ? reader->joint_matrices[index] : NULL;
    struct matrix *matrices = tkr__allocate(skin->joints.count, sizeof *matrices);
    reader->joint_matrices[index] = matrices;
    return matrices && fill_joint_matrices(reader, skin, matrices) ? matrices : NULL;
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
    for (size_t i = 0; i < JOINTS_PER_SET * source->mesh->vertex_count; i++) {
        const bool is_there = joints[i] >= 0 && (double)joints[i] < (double)blend->joint_count;
        has_stray_joint |= weights[i] > 0 && !is_there;
        if (!is_there || !(weights[i] > 0))
            continue;
        const struct matrix *joint = &blend->joints[(size_t)joints[i]];
        struct matrix *sum = &blend->sums[i / JOINTS_PER_SET];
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
    return tkr__gltf_read_attribute(source, &source->primitive->attributes, name, JOINTS_PER_SET,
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
    if (!blend.joints)
        return false;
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
    return apply_weights(source, node) &&
           (!tkr__gltf_is_skinned(node, source->primitive) || apply_skin(source, node->skin));
}
