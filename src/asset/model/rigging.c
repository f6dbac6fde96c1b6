// Collects the joints, weights and morph targets of a mesh while its file is read.
#include "asset/model/rigging.h"

#include "asset/model/mesh.h"
#include "base/assert.h"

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
