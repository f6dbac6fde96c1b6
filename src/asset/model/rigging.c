// Collects the joints, weights and morph targets of a mesh while its file is read.
#include "asset/model/rigging.h"

#include "asset/model/mesh.h"
#include "base/assert.h"
#include "math/scan.h"

// ---- Rigs

struct mesh_rig *tkr__mesh_add_rig(struct model_mesh *mesh) {
    if (mesh->rig)
        return mesh->rig;
    struct mesh_rig *rig = NEW(struct mesh_rig);
    if (!rig)
        return NULL;
    mesh->rig = rig;
    rig->skin = rig->morph_node = MODEL_NONE;
    rig->draft.sources = tkr__allocate(mesh->vertex_count, sizeof *rig->draft.sources);
    if (!rig->draft.sources)
        return NULL;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        rig->draft.sources[vertex] = vertex;
    for (enum posed_attribute posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++) {
        const float *given = mesh->attributes[tkr__baked_attribute(posed)];
        rig->unposed[posed] = given ? tkr__duplicate(given, mesh->vertex_count * sizeof(vec3))
                                    : tkr__allocate(mesh->vertex_count, sizeof(vec3));
        if (!rig->unposed[posed])
            return NULL;
    }
    rig->draft.lacks_normals = !mesh->attributes[MESH_NORMAL];
    return rig;
}

void tkr__mesh_free_rig(struct model_mesh *mesh) {
    struct mesh_rig *rig = mesh->rig;
    if (!rig)
        return;
    for (int posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++)
        tkr__free(rig->unposed[posed]);
    tkr__rig_free_targets(rig);
    tkr__free(rig->joints);
    tkr__free(rig->weights);
    tkr__free(rig->draft.sources);
    tkr__free(rig);
    mesh->rig = NULL;
}

static bool are_alike(const float *values, size_t width, size_t a, size_t b) {
    bool is_same = true;
    for (size_t i = 0; values && i < width; i++)
        is_same &= values[a * width + i] == values[b * width + i];
    return is_same;
}

bool tkr__rig_moves_alike(const struct mesh_rig *rig, size_t a, size_t b) {
    a = rig->draft.sources[a];
    b = rig->draft.sources[b];
    bool is_same = are_alike(rig->joints, JOINTS_PER_VERTEX, a, b) &&
                   are_alike(rig->weights, JOINTS_PER_VERTEX, a, b);
    ARRAY_EACH (const struct morph_target, target, &rig->targets) {
        for (int posed = 0; is_same && posed < POSED_ATTRIBUTE_COUNT; posed++)
            is_same = are_alike(target->changes[posed], 3, a, b);
    }
    return is_same;
}

// ---- Skins

bool tkr__mesh_set_skin(struct model_mesh *mesh, uint32_t skin) {
    struct mesh_rig *rig = tkr__mesh_add_rig(mesh);
    if (!rig)
        return false;
    ASSERT(rig->skin == MODEL_NONE);
    rig->skin = skin;
    rig->joints = tkr__allocate(mesh->vertex_count, JOINTS_PER_VERTEX * sizeof *rig->joints);
    if (rig->joints)
        rig->weights = tkr__allocate(mesh->vertex_count, JOINTS_PER_VERTEX * sizeof *rig->weights);
    return rig->weights != NULL;
}

void tkr__rig_add_influence(struct mesh_rig *rig, size_t vertex, uint32_t joint, float weight) {
    const bool is_valid = weight >= 0 && isfinite(weight);
    rig->draft.has_bad_weight |= !is_valid;
    if (!is_valid || weight == 0)
        return;
    float *joints = rig->joints + JOINTS_PER_VERTEX * vertex;
    float *weights = rig->weights + JOINTS_PER_VERTEX * vertex;
    size_t place = JOINTS_PER_VERTEX - 1;
    rig->draft.has_lost_joint |= weights[place] > 0;
    if (weight <= weights[place])
        return;
    for (; place > 0 && weights[place - 1] < weight; place--) {
        joints[place] = joints[place - 1];
        weights[place] = weights[place - 1];
    }
    joints[place] = (float)joint;
    weights[place] = weight;
}

// ---- Joints by name

bool tkr__model_index_nodes(const struct model_data *model, struct name_table *nodes) {
    for (uint32_t node = 1; node < model->nodes.count; node++) {
        const char *name = model->nodes.items[node].name;
        uint32_t *slot = tkr__names_slot(nodes, name, strlen(name));
        if (!slot)
            return false;
        const bool is_sheared =
            node + 1 < model->nodes.count && tkr__is_inner_node(model, node + 1);
        if (*slot == MODEL_NONE || (model->nodes.items[*slot].meshes.count > 0 &&
                                    model->nodes.items[node + is_sheared].meshes.count == 0))
            *slot = node + is_sheared;
    }
    return true;
}

uint32_t tkr__model_need_node(struct model_data *model, struct name_table *nodes, const char *name,
                              const struct matrix *transform) {
    uint32_t *slot = tkr__names_slot(nodes, name, strlen(name));
    if (slot && *slot == MODEL_NONE)
        *slot = tkr__model_add_node(model, 0, name, transform);
    return slot ? *slot : MODEL_NONE;
}

bool tkr__model_begin_skin(struct model_data *model, struct model_mesh *mesh) {
    return ARRAY_PUSH(&model->skins, (struct model_skin){0}) &&
           tkr__mesh_set_skin(mesh, (uint32_t)model->skins.count - 1);
}

uint32_t tkr__model_add_joint(struct model_data *model, struct name_table *nodes, const char *name,
                              const struct matrix *inverse_bind) {
    const mat4s inverse = glms_mat4_inv(tkr__matrix_load(inverse_bind));
    struct matrix bind;
    tkr__matrix_store(&bind, &inverse);
    const uint32_t node = tkr__model_need_node(
        model, nodes, name, tkr__are_finite((const float *)&bind, 16) ? &bind : NULL);
    struct model_skin *skin = &model->skins.items[model->skins.count - 1];
    return node != MODEL_NONE &&
                   ARRAY_PUSH(&skin->joints, (struct model_joint){node, *inverse_bind})
               ? (uint32_t)skin->joints.count - 1
               : MODEL_NONE;
}

static bool are_same_skin(const struct model_skin *a, const struct model_skin *b) {
    bool is_same = a->joints.count == b->joints.count;
    for (size_t i = 0; is_same && i < a->joints.count; i++) {
        const struct model_joint *joints[] = {&a->joints.items[i], &b->joints.items[i]};
        is_same = joints[0]->node == joints[1]->node;
        for (int k = 0; k < 16; k++) {
            is_same &= joints[0]->inverse_bind.columns[k / 4][k % 4] ==
                       joints[1]->inverse_bind.columns[k / 4][k % 4];
        }
    }
    return is_same;
}

void tkr__model_end_skin(struct model_data *model, struct model_mesh *mesh) {
    struct model_skin *skin = &model->skins.items[mesh->rig->skin];
    if (mesh->rig->skin == 0 || !are_same_skin(skin, skin - 1))
        return;
    ARRAY_FREE(&skin->joints);
    model->skins.count--;
    mesh->rig->skin--;
}

// ---- Morph targets

bool tkr__model_reserve_targets(struct model_data *model, const struct model_mesh *mesh,
                                size_t count) {
    // Making the normals may give each corner a vertex of its own.
    const bool may_grow =
        !mesh->attributes[MESH_NORMAL] && mesh->indices.count > mesh->vertex_count;
    const uint64_t size = (uint64_t)count * (may_grow ? mesh->indices.count : mesh->vertex_count);
    if (model->morphed_vertex_count + size > MODEL_MORPHED_VERTEX_LIMIT) {
        tkr__report_in_file(model->path, 0, TKR_WARNING, TKR_CODE_LIMIT,
                            "the morph targets are over the limit of %d vertices in all, so some "
                            "meshes keep their shape; export fewer targets",
                            MODEL_MORPHED_VERTEX_LIMIT);
        return false;
    }
    model->morphed_vertex_count += (size_t)size;
    return true;
}

struct morph_target *tkr__mesh_add_target(struct model_mesh *mesh) {
    struct mesh_rig *rig = tkr__mesh_add_rig(mesh);
    return rig && ARRAY_PUSH(&rig->targets, (struct morph_target){0})
               ? &rig->targets.items[rig->targets.count - 1]
               : NULL;
}

void tkr__rig_free_targets(struct mesh_rig *rig) {
    ARRAY_EACH (struct morph_target, target, &rig->targets) {
        for (int posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++)
            tkr__free(target->changes[posed]);
    }
    ARRAY_FREE(&rig->targets);
}

bool tkr__node_add_morph_weight(struct model_node *node, const char *name, float value) {
    const struct morph_weight weight = {tkr__copy_string(name), value};
    if (weight.name && ARRAY_PUSH(&node->morph_weights, weight))
        return true;
    tkr__free(weight.name);
    return false;
}
