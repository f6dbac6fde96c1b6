// Completes the rigs of a model once its meshes have their final vertices, so that they are as
// rig.h promises.
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"
#include "base/assert.h"
#include "math/scan.h"

// Each kind of fault gets one message for the whole model.
struct rig_finisher {
    struct model_data *model;
    const struct matrix *worlds; // by node
    bool has_bad_number, has_bad_weight, has_lost_joint;
    bool has_loose_vertex;  // one that follows no joint
    bool needs_all_weights; // the format does not allow such a vertex
};

static vec3s get(const float *values, size_t vertex) {
    return (vec3s){{values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]}};
}

static void set(float *values, size_t vertex, vec3s value) {
    memcpy(values + 3 * vertex, value.raw, sizeof value.raw);
}

// ---- The final order of the vertices

static bool reorder(const struct model_mesh *mesh, float **values, size_t width) {
    if (!*values)
        return true;
    float *ordered = tkr__reallocate(NULL, mesh->vertex_count, width * sizeof *ordered);
    if (!ordered)
        return false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        memcpy(ordered + vertex * width, *values + mesh->rig->draft.sources[vertex] * width,
               width * sizeof *ordered);
    }
    tkr__free(*values);
    *values = ordered;
    return true;
}

static bool reorder_rig(const struct model_mesh *mesh) {
    struct mesh_rig *rig = mesh->rig;
    bool is_ordered = true;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        is_ordered &= rig->draft.sources[vertex] == vertex;
    if (is_ordered)
        return true;
    bool is_fine = reorder(mesh, &rig->joints, JOINTS_PER_VERTEX) &&
                   reorder(mesh, &rig->weights, JOINTS_PER_VERTEX);
    for (int posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++) {
        is_fine = is_fine && reorder(mesh, &rig->unposed[posed], 3);
        ARRAY_EACH (struct morph_target, target, &rig->targets)
            is_fine = is_fine && reorder(mesh, &target->changes[posed], 3);
    }
    return is_fine;
}

// ---- Skins

static void check_joints(struct rig_finisher *finisher, struct model_skin *skin) {
    ARRAY_EACH (struct model_joint, joint, &skin->joints) {
        ASSERT(joint->node < finisher->model->nodes.count);
        if (!tkr__are_finite((const float *)&joint->inverse_bind, 16)) {
            finisher->has_bad_number = true;
            joint->inverse_bind = IDENTITY_MATRIX;
        }
        for (int column = 0; column < 4; column++)
            joint->inverse_bind.columns[column][3] = column == 3 ? 1 : 0;
    }
}

// Makes the last joint of the skin one that holds vertices still on the mesh's node.
static bool add_still_joint(struct model_skin *skin, uint32_t node) {
    if (skin->joints.count > 0) {
        const struct model_joint *last = &skin->joints.items[skin->joints.count - 1];
        if (last->node == node && tkr__is_identity(&last->inverse_bind))
            return true;
    }
    return ARRAY_PUSH(&skin->joints, (struct model_joint){node, IDENTITY_MATRIX});
}

static bool normalize_weights(struct rig_finisher *finisher, const struct model_mesh *mesh,
                              uint32_t node) {
    const struct mesh_rig *rig = mesh->rig;
    struct model_skin *skin = &finisher->model->skins.items[rig->skin];
    for (size_t first = 0; first < JOINTS_PER_VERTEX * mesh->vertex_count;
         first += JOINTS_PER_VERTEX) {
        float *weights = rig->weights + first;
        if (weights[0] == 0) {
            finisher->has_loose_vertex = true;
            finisher->needs_all_weights |= rig->draft.has_baked_skin;
            if (!add_still_joint(skin, node))
                return false;
            rig->joints[first] = (float)(skin->joints.count - 1);
            weights[0] = 1;
        }
        const double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t i = 0; i < JOINTS_PER_VERTEX; i++)
            weights[i] = (float)(weights[i] / sum);
    }
    return true;
}

// ---- Morph targets

// Writes the normal that the triangles round each vertex give it. `changes` may be NULL.
static void measure_normals(const struct model_mesh *mesh, const float *changes, float *normals) {
    memset(normals, 0, mesh->vertex_count * sizeof(vec3));
    for (size_t first = 0; first < mesh->indices.count; first += 3) {
        const uint32_t *vertices = mesh->indices.items + first;
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = glms_vec3_add(get(mesh->rig->unposed[POSED_POSITION], vertices[i]),
                                       changes ? get(changes, vertices[i]) : GLMS_VEC3_ZERO);
        }
        const vec3s area = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                           glms_vec3_sub(corners[2], corners[0]));
        for (int i = 0; i < 3; i++)
            set(normals, vertices[i], glms_vec3_add(get(normals, vertices[i]), area));
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        set(normals, vertex, tkr__normalize_or(get(normals, vertex), GLMS_VEC3_ZERO));
}

// Normals that Tukor made from the faces must turn when a target turns the faces.
static bool make_normal_changes(const struct model_mesh *mesh) {
    float *before = tkr__allocate(mesh->vertex_count, sizeof(vec3));
    bool is_fine = before != NULL;
    if (is_fine)
        measure_normals(mesh, NULL, before);
    for (size_t i = 0; is_fine && i < mesh->rig->targets.count; i++) {
        float **changes = mesh->rig->targets.items[i].changes;
        if (!changes[POSED_POSITION] || changes[POSED_NORMAL])
            continue;
        float *after = changes[POSED_NORMAL] = tkr__allocate(mesh->vertex_count, sizeof(vec3));
        is_fine = after != NULL;
        if (is_fine)
            measure_normals(mesh, changes[POSED_POSITION], after);
        for (size_t k = 0; is_fine && k < 3 * mesh->vertex_count; k++)
            after[k] -= before[k];
    }
    tkr__free(before);
    return is_fine;
}

// Sets the numbers that are not finite to zero.
static void repair(struct rig_finisher *finisher, float *values, size_t vertex_count) {
    if (!values || tkr__are_finite(values, 3 * vertex_count))
        return;
    finisher->has_bad_number = true;
    for (size_t i = 0; i < 3 * vertex_count; i++)
        values[i] = isfinite(values[i]) ? values[i] : 0;
}

static bool finish_targets(struct rig_finisher *finisher, const struct model_mesh *mesh) {
    const struct mesh_rig *rig = mesh->rig;
    ASSERT(rig->targets.count <= finisher->model->nodes.items[rig->morph_node].morph_weights.count);
    ARRAY_EACH (const struct morph_target, target, &rig->targets) {
        for (int posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++)
            repair(finisher, target->changes[posed], mesh->vertex_count);
    }
    return !rig->draft.lacks_normals || mesh->primitive != TKR_PRIMITIVE_TRIANGLES ||
           make_normal_changes(mesh);
}

// ---- Directions that the file lacks. They were made for the baked vertices, so the rest pose is
// undone to find the unposed ones.

static mat4s skin_at_rest(const struct rig_finisher *finisher, const struct mesh_rig *rig,
                          size_t vertex) {
    const struct model_joint *joints = finisher->model->skins.items[rig->skin].joints.items;
    struct matrix sum = {0};
    for (size_t i = JOINTS_PER_VERTEX * vertex; i < JOINTS_PER_VERTEX * (vertex + 1); i++) {
        if (rig->weights[i] == 0)
            break;
        const struct model_joint *joint = &joints[(size_t)rig->joints[i]];
        const struct matrix matrix =
            tkr__matrix_mul(&finisher->worlds[joint->node], &joint->inverse_bind);
        for (int k = 0; k < 16; k++)
            sum.columns[k / 4][k % 4] += rig->weights[i] * matrix.columns[k / 4][k % 4];
    }
    return tkr__matrix_load(&sum);
}

static vec3s undo_targets(const struct rig_finisher *finisher, const struct mesh_rig *rig,
                          enum posed_attribute posed, size_t vertex, vec3s direction) {
    for (size_t i = 0; i < rig->targets.count; i++) {
        const float *changes = rig->targets.items[i].changes[posed];
        const float weight =
            finisher->model->nodes.items[rig->morph_node].morph_weights.items[i].value;
        if (changes && weight != 0)
            direction = glms_vec3_muladds(get(changes, vertex), -weight, direction);
    }
    return direction;
}

static void complete_directions(const struct rig_finisher *finisher, const struct model_mesh *mesh,
                                size_t vertex) {
    const struct mesh_rig *rig = mesh->rig;
    const mat3s undo_skin =
        rig->draft.has_baked_skin
            ? glms_mat3_inv(glms_mat4_pick3(skin_at_rest(finisher, rig, vertex)))
            : glms_mat3_identity();
    for (enum posed_attribute posed = POSED_NORMAL; posed < POSED_ATTRIBUTE_COUNT; posed++) {
        vec3s direction = tkr__normalize_or(get(rig->unposed[posed], vertex), GLMS_VEC3_ZERO);
        if (glms_vec3_eq(direction, 0)) {
            const vec3s baked = tkr__mesh_get(mesh, tkr__baked_attribute(posed), vertex);
            direction = tkr__normalize_or(glms_mat3_mulv(undo_skin, baked), baked);
            direction = undo_targets(finisher, rig, posed, vertex, direction);
            direction = tkr__is_finite(direction) ? direction : baked;
        }
        set(rig->unposed[posed], vertex, direction);
    }
}

// ---- The whole

// `node` is one that the mesh is on.
static bool finish_rig(struct rig_finisher *finisher, struct model_mesh *mesh, uint32_t node) {
    struct mesh_rig *rig = mesh->rig;
    if (rig->morph_node == MODEL_NONE || rig->targets.count == 0) {
        tkr__rig_free_targets(rig);
        rig->morph_node = MODEL_NONE;
    }
    if (mesh->vertex_count == 0 || (rig->skin == MODEL_NONE && rig->targets.count == 0)) {
        tkr__mesh_free_rig(mesh);
        return true;
    }
    if (!reorder_rig(mesh) ||
        (rig->skin != MODEL_NONE && !normalize_weights(finisher, mesh, node)) ||
        (rig->targets.count > 0 && !finish_targets(finisher, mesh)))
        return false;
    repair(finisher, rig->unposed[POSED_POSITION], mesh->vertex_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        complete_directions(finisher, mesh, vertex);
    finisher->has_bad_weight |= rig->draft.has_bad_weight;
    finisher->has_lost_joint |= rig->draft.has_lost_joint;
    tkr__free(rig->draft.sources);
    rig->draft = (struct rig_draft){0};
    return true;
}

static void report_faults(const struct rig_finisher *finisher) {
    const char *path = finisher->model->path;
    if (finisher->has_bad_number) {
        MODEL_WARN(path, 0,
                   "a skin or a morph target has numbers that are not finite, so they are "
                   "ignored; export the model again");
    }
    if (finisher->has_bad_weight) {
        MODEL_WARN(path, 0,
                   "a vertex follows a joint with a weight that is negative or not finite, so that "
                   "weight is ignored; export the model again");
    }
    if (finisher->has_loose_vertex) {
        tkr__report_in_file(path, 0, finisher->needs_all_weights ? TKR_WARNING : TKR_NOTE,
                            TKR_CODE_BAD_MODEL,
                            "all the weights of a vertex are zero, so it follows no joint; give "
                            "each vertex of a skinned mesh a weight");
    }
    if (finisher->has_lost_joint) {
        tkr__report_in_file(path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                            "some vertices follow more than four joints; in a clip, each follows "
                            "only the four with the largest weights");
    }
}

bool tkr__model_finish_rigs(struct model_data *model, const struct matrix *worlds) {
    struct rig_finisher finisher = {model, worlds};
    ARRAY_EACH (struct model_skin, skin, &model->skins)
        check_joints(&finisher, skin);
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        ARRAY_EACH (const uint32_t, index, &model->nodes.items[node].meshes) {
            struct model_mesh *mesh = &model->meshes.items[*index];
            if (mesh->rig && mesh->rig->draft.sources && !finish_rig(&finisher, mesh, node))
                return false;
        }
    }
    // What is left is on no node, so nothing can pose it.
    ARRAY_EACH (struct model_mesh, mesh, &model->meshes) {
        if (mesh->rig && mesh->rig->draft.sources)
            tkr__mesh_free_rig(mesh);
    }
    report_faults(&finisher);
    return true;
}
