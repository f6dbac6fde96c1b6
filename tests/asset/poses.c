// Poses a model in the plainest way that rig.h allows, to check what the readers give.
#include "suite.h"

#include "asset/model/rigging.h"
#include "math/transform.h"

static float hermite(const float *from, const float *to, size_t width, float span, float t) {
    return (2 * t * t * t - 3 * t * t + 1) * from[width] + (3 * t * t - 2 * t * t * t) * to[width] +
           span * ((t * t * t - 2 * t * t + t) * from[2 * width] + (t * t * t - t * t) * to[0]);
}

static void sample(const struct model_channel *channel, float time, float *value) {
    size_t key = 0;
    while (key + 1 < channel->key_count && channel->times[key + 1] <= time)
        key++;
    const size_t next = key + (key + 1 < channel->key_count && time > channel->times[0]);
    const float span = channel->times[next] - channel->times[key];
    const bool holds = next == key || channel->interpolation == INTERPOLATION_STEP;
    const float t = holds ? 0 : (time - channel->times[key]) / span;
    const float *from = channel->values + key * tkr__floats_per_key(channel);
    const float *to = channel->values + next * tkr__floats_per_key(channel);
    const bool is_cubic = channel->interpolation == INTERPOLATION_CUBIC;
    float shares[2] = {1 - t, t};
    if (channel->path == CHANNEL_ROTATION && !is_cubic) {
        const float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
        for (int i = 0; cosine < 0.9999f && i < 2; i++)
            shares[i] = sinf(shares[i] * acosf(cosine));
    }
    for (size_t i = 0; i < channel->width; i++) {
        value[i] = is_cubic ? hermite(from + i, to + i, channel->width, span, t)
                            : shares[0] * from[i] + shares[1] * to[i];
    }
}

static void apply(const struct pose *pose, uint32_t node, enum channel_path path, float *value) {
    for (size_t i = 0; pose->clip && i < pose->clip->channels.count; i++) {
        const struct model_channel *channel = &pose->clip->channels.items[i];
        if (channel->node == node && channel->path == path)
            sample(channel, pose->time, value);
    }
}

mat4s posed_node(const struct pose *pose, uint32_t node) {
    if (node == MODEL_NONE)
        return glms_mat4_identity();
    tkr_transform transform = pose->model->nodes.items[node].transform;
    for (enum channel_path path = 0; path < TRANSFORM_PATH_COUNT; path++)
        apply(pose, node, path, tkr__transform_part(&transform, path));
    transform.rotation = glms_quat_normalize(transform.rotation);
    struct matrix local;
    tkr__compose(&transform, &local);
    return glms_mat4_mul(posed_node(pose, pose->model->nodes.items[node].parent),
                         tkr__matrix_load(&local));
}

static vec3s morph(const struct pose *pose, const struct mesh_rig *rig,
                   enum posed_attribute attribute, size_t vertex) {
    vec3s value;
    memcpy(value.raw, rig->unposed[attribute] + 3 * vertex, sizeof value.raw);
    if (rig->morph_node == MODEL_NONE)
        return value;
    float weights[64];
    const struct model_node *node = &pose->model->nodes.items[rig->morph_node];
    ck_assert_uint_le(node->morph_weights.count, COUNT_OF(weights));
    for (size_t i = 0; i < node->morph_weights.count; i++)
        weights[i] = node->morph_weights.items[i].value;
    apply(pose, rig->morph_node, CHANNEL_WEIGHTS, weights);
    for (size_t i = 0; i < rig->targets.count; i++) {
        const float *changes = rig->targets.items[i].changes[attribute];
        for (size_t axis = 0; changes && axis < 3; axis++)
            value.raw[axis] += weights[i] * changes[3 * vertex + axis];
    }
    return value;
}

vec3s posed_vertex(const struct pose *pose, uint32_t node, const struct model_mesh *mesh,
                   enum posed_attribute attribute, size_t vertex) {
    const struct mesh_rig *rig = mesh->rig;
    const float w = attribute == POSED_POSITION;
    const vec3s value = rig ? morph(pose, rig, attribute, vertex)
                            : tkr__mesh_get(mesh, tkr__baked_attribute(attribute), vertex);
    if (!rig || rig->skin == MODEL_NONE)
        return glms_mat4_mulv3(posed_node(pose, node), value, w);
    vec3s sum = GLMS_VEC3_ZERO;
    for (size_t i = JOINTS_PER_VERTEX * vertex; i < JOINTS_PER_VERTEX * (vertex + 1); i++) {
        const struct model_joint *joint =
            &pose->model->skins.items[rig->skin].joints.items[(size_t)rig->joints[i]];
        const mat4s matrix =
            glms_mat4_mul(posed_node(pose, joint->node), tkr__matrix_load(&joint->inverse_bind));
        sum = glms_vec3_muladds(glms_mat4_mulv3(matrix, value, w), rig->weights[i], sum);
    }
    return sum;
}

point_array posed_points(const struct pose *pose) {
    point_array points = {0};
    for (uint32_t node = 0; node < pose->model->nodes.count; node++) {
        ARRAY_EACH (const uint32_t, index, &pose->model->nodes.items[node].meshes) {
            const struct model_mesh *mesh = &pose->model->meshes.items[*index];
            for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
                ck_assert(
                    ARRAY_PUSH(&points, posed_vertex(pose, node, mesh, POSED_POSITION, vertex)));
        }
    }
    return points;
}

float farthest_from(const point_array *points, const point_array *others) {
    float farthest = 0;
    ARRAY_EACH (const vec3s, point, points) {
        float nearest = INFINITY;
        ARRAY_EACH (const vec3s, other, others)
            nearest = fminf(nearest, glms_vec3_distance(*point, *other));
        farthest = fmaxf(farthest, nearest);
    }
    return farthest;
}

uint32_t node_named(const struct model_data *model, const char *name) {
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        if (strcmp(model->nodes.items[node].name, name) == 0)
            return node;
    }
    ck_abort_msg("%s has no node \"%s\"", model->path, name);
    return MODEL_NONE;
}
