// Making a model from joints and meshes that a program describes.
#include "content/model/model.h"

#include "animation/skeleton.h"
#include "asset/model/build.h"
#include "asset/model/names.h"
#include "world/material.h"

#include <tukor/animation.h>

// ---- Joints

// The root for NULL. MODEL_NONE after a message.
static uint32_t find_joint(struct name_table *names, const char *name) {
    const uint32_t *node = name ? tkr__names_slot(names, name, strlen(name)) : &(uint32_t){0};
    return node && REQUIRE(*node != MODEL_NONE,
                           "there is no joint \"%s\"; a parent must come before its children", name)
               ? *node
               : MODEL_NONE;
}

static bool add_joint(struct model_data *data, struct name_table *names,
                      const tkr_joint_desc *joint) {
    const versors turn = joint->rotation;
    const bool is_unturned = turn.x == 0 && turn.y == 0 && turn.z == 0 && turn.w == 0;
    const tkr_transform rest = {is_unturned ? glms_quat_identity() : turn, joint->position,
                                glms_vec3_eq(joint->scale, 0) ? GLMS_VEC3_ONE : joint->scale};
    if (!REQUIRE(joint->name && *joint->name, "a joint has no name") ||
        !REQUIRE(tkr__is_finite(rest.position) && tkr__is_finite(rest.scale) &&
                     tkr__is_rotation(rest.rotation),
                 "the transform of the joint \"%s\" is not finite", joint->name))
        return false;
    const uint32_t parent = find_joint(names, joint->parent);
    uint32_t *node =
        parent == MODEL_NONE ? NULL : tkr__names_slot(names, joint->name, strlen(joint->name));
    if (!node || !REQUIRE(*node == MODEL_NONE, "two joints are called \"%s\"", joint->name))
        return false;
    *node = tkr__model_add_node(data, parent, joint->name, NULL);
    if (*node != MODEL_NONE)
        data->nodes.items[*node].transform = rest;
    return *node != MODEL_NONE;
}

// From the node's space to the model's.
static struct matrix rest_matrix(const struct model_data *data, uint32_t node) {
    struct matrix matrix = IDENTITY_MATRIX;
    for (; node != 0; node = data->nodes.items[node].parent) {
        struct matrix local;
        tkr__compose(&data->nodes.items[node].transform, &local);
        matrix = tkr__matrix_mul(&local, &matrix);
    }
    return matrix;
}

// Joint i is node i + 1, and becomes bone i.
static bool add_bones(struct skeleton *skeleton) {
    for (uint32_t node = 1; node < skeleton->node_count; node++) {
        struct model_joint joint = {node, rest_matrix(skeleton->data, node)};
        const mat4s inverse = glms_mat4_inv(tkr__matrix_load(&joint.inverse_bind));
        tkr__matrix_store(&joint.inverse_bind, &inverse);
        if (!REQUIRE(tkr__is_finite(tkr__matrix_column(&joint.inverse_bind, 3)),
                     "the joint \"%s\" has a scale of zero, so no skin can follow it",
                     skeleton->data->nodes.items[node].name) ||
            tkr__skeleton_add_bone(skeleton, &joint, 0) == MODEL_NONE)
            return false;
    }
    return true;
}

// ---- Meshes

static bool check_vertex(const struct vertex_reader *reader, size_t vertex, size_t joint_count) {
    float joints[JOINTS_PER_VERTEX];
    float weights[JOINTS_PER_VERTEX];
    tkr__attribute_read(reader->joints, vertex, JOINTS_PER_VERTEX, joints);
    tkr__attribute_read(reader->weights, vertex, JOINTS_PER_VERTEX, weights);
    for (int i = 0; i < JOINTS_PER_VERTEX; i++) {
        if (!(weights[i] >= 0 && weights[i] < INFINITY))
            return REJECT(TKR_CODE_BAD_GEOMETRY, "vertex %zu has a weight of %g; give 0 or more",
                          vertex, (double)weights[i]);
        if (weights[i] > 0 && !(joints[i] >= 0 && joints[i] < (float)joint_count))
            return REJECT(TKR_CODE_BAD_GEOMETRY,
                          "vertex %zu follows joint %g, but there are %zu joints, from 0", vertex,
                          (double)joints[i], joint_count);
    }
    return weights[0] + weights[1] + weights[2] + weights[3] > 0 ||
           REJECT(TKR_CODE_BAD_GEOMETRY, "all the weights of vertex %zu are 0", vertex);
}

static bool check_skin(const struct geometry *geometry, const tkr_mesh_desc *mesh,
                       size_t joint_count) {
    if (!tkr__geometry_find(geometry, "blendIndices") && !tkr__geometry_deforms(geometry))
        return true;
    const struct vertex_reader reader =
        geometry->position ? tkr__vertex_reader(geometry) : (struct vertex_reader){0};
    if (!reader.joints || !reader.weights || reader.joints->size != JOINTS_PER_VERTEX ||
        reader.weights->size != JOINTS_PER_VERTEX)
        return REJECT(TKR_CODE_BAD_GEOMETRY,
                      "a skinned geometry needs vertexPosition, and blendIndices and blendWeights "
                      "with four numbers each");
    bool ok =
        REQUIRE(!mesh->joint, "a skinned mesh follows its weights, so its joint must be NULL");
    for (size_t vertex = 0; ok && vertex < geometry->vertex_count; vertex++)
        ok = check_vertex(&reader, vertex, joint_count);
    return ok;
}

static bool add_mesh(struct model *model, struct name_table *names, const tkr_mesh_desc *given) {
    struct model_data *data = &model->source->data;
    struct material *material = tkr__material_resolve(given->material);
    struct geometry *geometry = material ? tkr__geometry_resolve(given->geometry) : NULL;
    const uint32_t node = geometry ? find_joint(names, given->joint) : MODEL_NONE;
    struct model_mesh *mesh =
        node != MODEL_NONE && check_skin(geometry, given, data->nodes.count - 1)
            ? tkr__model_add_mesh(data, "")
            : NULL;
    if (!mesh || !ARRAY_PUSH(&data->nodes.items[node].meshes, (uint32_t)data->meshes.count - 1))
        return false;
    mesh->material = 0;
    const struct matrix placed = rest_matrix(data, node);
    const tkr_box box = tkr__box_transform(&geometry->bounds.box, &placed);
    data->bounds =
        data->meshes.count > 1 ? tkr__boxes_union((tkr_box[]){data->bounds, box}, 2) : box;
    data->triangle_count += geometry->triangle_count;
    struct skeleton *skeleton = model->source->skeleton;
    const bool needs_bones = tkr__geometry_deforms(geometry) && skeleton->bones.count == 0;
    return (!needs_bones || add_bones(skeleton)) &&
           tkr__skeleton_measure(skeleton, geometry, node) &&
           tkr__model_own_mesh(model, &material->provider.resource, &geometry->resource);
}

// ---- The whole

static bool fill(struct model *model, const tkr_model_desc *desc) {
    model->source = tkr__model_source_new("the model from tkr_model_new");
    if (!model->source || !tkr__model_add_material(&model->source->data, ""))
        return false;
    struct name_table names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < desc->joint_count; i++)
        ok = add_joint(&model->source->data, &names, &desc->joints[i]);
    ok = ok && tkr__model_start_rig(model);
    for (size_t i = 0; ok && i < desc->mesh_count; i++)
        ok = add_mesh(model, &names, &desc->meshes[i]);
    tkr__names_free(&names);
    return ok;
}

tkr_model tkr_model_new_(tkr_site site, const tkr_model_desc *desc) {
    const bool is_valid = ENTER(site) && REQUIRE(desc, "the description is NULL") &&
                          REQUIRE(desc->joints || !desc->joint_count, "joints is NULL") &&
                          REQUIRE(desc->meshes || !desc->mesh_count, "meshes is NULL");
    struct model *model = is_valid ? tkr__model_new() : NULL;
    if (model && fill(model, desc))
        return (tkr_model){tkr__publish(&model->resource)};
    tkr__release((struct resource *)model);
    return (tkr_model){FAILED_ID};
}
