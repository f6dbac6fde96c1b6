// Making a skeleton from the nodes, skins and morph targets of a model.
#include "animation/skeleton.h"

#include "base/message.h"
#include "base/spelling.h"

#include <stdio.h>

// A shader gets the place of a change as a float.
#define MOST_CHANGE_TEXELS ((size_t)1 << 24)

// ---- Nodes

static bool add_morphs(struct skeleton *skeleton, const struct model_node *node) {
    for (size_t i = 0; i < node->morph_weights.count; i++) {
        const struct morph_weight *weight = &node->morph_weights.items[i];
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        const symbol name = tkr__intern(*weight->name ? weight->name : number);
        if (!name ||
            !ARRAY_PUSH(&skeleton->morphs, (struct morph_weight){(char *)name, weight->value}))
            return false;
    }
    return true;
}

static bool add_nodes(struct skeleton *skeleton) {
    for (size_t i = 0; i < LANES * skeleton->block_count; i++)
        tkr__lane_set(&skeleton->rest[i / LANES], i % LANES, &IDENTITY_TRANSFORM);
    for (size_t i = 0; i < skeleton->node_count; i++) {
        const struct model_node *node = &skeleton->data->nodes.items[i];
        tkr_transform rest = node->transform;
        rest.rotation = glms_quat_normalize(rest.rotation);
        tkr__lane_set(&skeleton->rest[i / LANES], i % LANES, &rest);
        skeleton->nodes[i] =
            (struct skeleton_node){node->parent, (uint32_t)skeleton->morphs.count, MODEL_NONE};
        if (!add_morphs(skeleton, node))
            return false;
    }
    return true;
}

struct skeleton *tkr__skeleton_new(const struct model_data *data) {
    struct skeleton *skeleton = NEW(struct skeleton);
    if (!skeleton)
        return NULL;
    skeleton->data = data;
    skeleton->node_count = data->nodes.count;
    skeleton->block_count = (data->nodes.count + LANES - 1) / LANES;
    bool ok = true;
    RESIZE(skeleton->nodes, skeleton->node_count, &ok);
    RESIZE(skeleton->rest, skeleton->block_count, &ok);
    if (ok && add_nodes(skeleton))
        return skeleton;
    tkr__skeleton_free(skeleton);
    return NULL;
}

void tkr__skeleton_free(struct skeleton *skeleton) {
    if (!skeleton)
        return;
    tkr__pose_texture_give_back(skeleton->changes_range);
    tkr__free(skeleton->nodes);
    tkr__free(skeleton->rest);
    ARRAY_FREE(&skeleton->bones);
    ARRAY_FREE(&skeleton->hosts);
    ARRAY_FREE(&skeleton->morphs);
    ARRAY_FREE(&skeleton->changes);
    tkr__free(skeleton);
}

uint32_t tkr__skeleton_find(const struct skeleton *skeleton, const char *name,
                            enum channel_path path) {
    uint32_t first = MODEL_NONE;
    for (uint32_t i = 0; *name && i < skeleton->node_count; i++) {
        const struct model_node *node = &skeleton->data->nodes.items[i];
        if (strcmp(node->name, name) != 0)
            continue;
        if (path == CHANNEL_WEIGHTS ? node->morph_weights.count > 0 : skeleton->nodes[i].is_bone)
            return i;
        first = first == MODEL_NONE ? i : first;
    }
    return first;
}

uint32_t tkr__skeleton_require(const struct skeleton *skeleton, const char *name,
                               enum channel_path path) {
    if (!REQUIRE(name, "the name of the joint is NULL"))
        return MODEL_NONE;
    const uint32_t node = tkr__skeleton_find(skeleton, name, path);
    if (node != MODEL_NONE)
        return node;
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    for (size_t i = 1; i < skeleton->node_count; i++)
        tkr__spelling_offer(&spelling, skeleton->data->nodes.items[i].name);
    if (spelling.best)
        tkr__reject_argument("\"%s\" has no joint \"%s\"; did you mean \"%s\"?",
                             skeleton->data->path, name, spelling.best);
    else
        tkr__reject_argument("\"%s\" has no joint \"%s\"; tkr_animation_get_joints lists them",
                             skeleton->data->path, name);
    return MODEL_NONE;
}

// ---- Bones

static bool is_same_bone(const struct bone *a, const struct bone *b) {
    bool is_same = a->host == b->host;
    for (int i = 0; i < 12; i++)
        is_same &= a->inverse_bind.rows[i / 4][i % 4] == b->inverse_bind.rows[i / 4][i % 4];
    return is_same;
}

// The host itself is in a skin only to hold loose vertices still.
static void mark_bone(struct skeleton *skeleton, uint32_t node, uint32_t host) {
    skeleton->nodes[node].is_bone |= node != host && node != 0;
}

uint32_t tkr__skeleton_add_bone(struct skeleton *skeleton, const struct model_joint *joint,
                                uint32_t host) {
    mark_bone(skeleton, joint->node, host);
    uint32_t *last = &skeleton->nodes[joint->node].last_bone;
    const struct bone bone = {tkr__affine_of(&joint->inverse_bind), joint->node, host, *last, -1};
    for (uint32_t i = *last; i != MODEL_NONE; i = skeleton->bones.items[i].previous)
        if (is_same_bone(&skeleton->bones.items[i], &bone))
            return i;
    if (!ARRAY_PUSH(&skeleton->bones, bone))
        return MODEL_NONE;
    *last = (uint32_t)skeleton->bones.count - 1;
    return *last;
}

// Each host needs matrices of its own, so only the root gets those that no vertex follows.
bool tkr__skeleton_add_skin(struct skeleton *skeleton, const struct model_mesh *mesh,
                            uint32_t host) {
    const struct mesh_rig *rig = mesh->rig;
    const struct model_skin *skin = &skeleton->data->skins.items[rig->skin];
    uint32_t *bones = tkr__allocate(skin->joints.count, sizeof *bones); // at first, 1 if it is used
    bool ok = bones != NULL;
    for (size_t i = 0; ok && i < JOINTS_PER_VERTEX * mesh->vertex_count; i++)
        bones[(size_t)rig->joints[i]] = 1;
    for (size_t i = 0; ok && i < skin->joints.count; i++) {
        mark_bone(skeleton, skin->joints.items[i].node, host);
        if (bones[i] || host == 0)
            bones[i] = tkr__skeleton_add_bone(skeleton, &skin->joints.items[i], host);
        ok = bones[i] != MODEL_NONE;
    }
    for (size_t i = 0; ok && i < JOINTS_PER_VERTEX * mesh->vertex_count; i++)
        rig->joints[i] = (float)(bones[(size_t)rig->joints[i]] - skeleton->nodes[host].first_bone);
    tkr__free(bones);
    return ok;
}

// ---- Morph targets. Most of them move few vertices, so a vertex lists only those that move it.

static bool add_change(struct skeleton *skeleton, const struct morph_target *target, size_t vertex,
                       size_t morph) {
    struct pose_texel texels[CHANGE_TEXELS] = {{{0, 0, 0, (float)morph}}};
    bool is_zero = true;
    for (int attribute = 0; attribute < CHANGE_TEXELS; attribute++) {
        for (size_t i = 0; i < 3 && target->changes[attribute]; i++) {
            texels[attribute].scalars[i] = target->changes[attribute][3 * vertex + i];
            is_zero &= texels[attribute].scalars[i] == 0;
        }
    }
    for (int i = 0; i < CHANGE_TEXELS && !is_zero; i++)
        if (!ARRAY_PUSH(&skeleton->changes, texels[i]))
            return false;
    return true;
}

float *tkr__skeleton_add_targets(struct skeleton *skeleton, const struct model_mesh *mesh) {
    const struct mesh_rig *rig = mesh->rig;
    const size_t first_morph = skeleton->nodes[rig->morph_node].first_morph;
    float *ranges = tkr__allocate(mesh->vertex_count, sizeof(float[2]));
    bool ok = ranges != NULL;
    for (size_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        const size_t first = skeleton->changes.count;
        // Past the limit the model still loads, and a call that would pose it gives the error.
        for (size_t i = 0; ok && i < rig->targets.count && first <= MOST_CHANGE_TEXELS; i++)
            ok = add_change(skeleton, &rig->targets.items[i], vertex, first_morph + i);
        const size_t count = (skeleton->changes.count - first) / CHANGE_TEXELS;
        ranges[2 * vertex] = count > 0 ? (float)first : 0;
        ranges[2 * vertex + 1] = (float)count;
    }
    if (ok)
        return ranges;
    tkr__free(ranges);
    return NULL;
}

// ---- Vertices

static const struct attribute *find_per_vertex(const struct geometry *geometry, const char *name) {
    const struct attribute *attribute = tkr__geometry_find(geometry, name);
    return attribute && !attribute->per_instance ? attribute : NULL;
}

struct vertex_reader tkr__vertex_reader(const struct geometry *geometry) {
    ASSERT(geometry->position);
    const struct attribute *unposed =
        find_per_vertex(geometry, tkr__unposed_name("vertexPosition"));
    return (struct vertex_reader){
        unposed ? unposed : geometry->position, find_per_vertex(geometry, "blendIndices"),
        find_per_vertex(geometry, "blendWeights"), find_per_vertex(geometry, "morphRange")};
}

// The geometry may be any that a user has put on the object, so every number is checked.
static void read_bones(const struct skeleton *skeleton, const struct vertex_reader *reader,
                       size_t index, struct unposed_vertex *vertex) {
    float joints[JOINTS_PER_VERTEX];
    float weights[JOINTS_PER_VERTEX];
    tkr__attribute_read(reader->joints, index, JOINTS_PER_VERTEX, joints);
    tkr__attribute_read(reader->weights, index, JOINTS_PER_VERTEX, weights);
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    const size_t count = skeleton->bones.count - reader->first_bone;
    for (int i = 0; i < JOINTS_PER_VERTEX && sum > 0; i++) {
        if (weights[i] > 0 && joints[i] >= 0 && joints[i] < (float)count) {
            vertex->bones[i] = &skeleton->bones.items[reader->first_bone + (size_t)joints[i]];
            vertex->weights[i] = weights[i] / sum;
        }
    }
}

struct unposed_vertex tkr__read_vertex(const struct skeleton *skeleton,
                                       const struct vertex_reader *reader, size_t index) {
    struct unposed_vertex vertex = {0};
    tkr__attribute_read(reader->position, index, 3, vertex.position.raw);
    if (reader->joints && reader->weights)
        read_bones(skeleton, reader, index, &vertex);
    float range[2] = {0};
    if (reader->morph_range)
        tkr__attribute_read(reader->morph_range, index, 2, range);
    if (range[0] >= 0 && range[1] >= 1 && fmodf(range[0], CHANGE_TEXELS) == 0 &&
        (double)range[0] + (double)CHANGE_TEXELS * (double)range[1] <=
            (double)skeleton->changes.count) {
        vertex.changes = skeleton->changes.items + (size_t)range[0];
        vertex.change_count = (size_t)range[1];
    }
    return vertex;
}

// ---- Measuring

static float sum_of_changes(const struct unposed_vertex *vertex) {
    float sum = 0;
    for (size_t i = 0; i < vertex->change_count; i++) {
        const float *change = vertex->changes[CHANGE_TEXELS * i].scalars;
        sum += glms_vec3_norm((vec3s){{change[0], change[1], change[2]}});
    }
    return sum;
}

// No vector gets longer by more than this.
static float most_stretch(const struct affine *affine) {
    float squares = 0;
    for (int i = 0; i < 9; i++)
        squares += affine->rows[i / 3][i % 3] * affine->rows[i / 3][i % 3];
    return sqrtf(squares);
}

static void measure_vertex(struct host_node *host, const struct unposed_vertex *vertex) {
    const float change = sum_of_changes(vertex);
    bool is_skinned = false;
    for (int i = 0; i < JOINTS_PER_VERTEX; i++) {
        struct bone *bone = (struct bone *)vertex->bones[i];
        if (!bone)
            continue;
        const vec3s local = tkr__affine_apply(&bone->inverse_bind, vertex->position);
        bone->radius = fmaxf(bone->radius, glms_vec3_norm(local));
        if (change > 0)
            bone->morph_radius =
                fmaxf(bone->morph_radius, change * most_stretch(&bone->inverse_bind));
        host->bone_host =
            !host->is_skinned || host->bone_host == bone->host ? bone->host : MODEL_NONE;
        host->is_skinned = is_skinned = true;
    }
    if (is_skinned)
        return;
    tkr__box_include_point(&host->unskinned, vertex->position);
    host->morph_radius = fmaxf(host->morph_radius, change);
}

bool tkr__skeleton_measure(struct skeleton *skeleton, const struct geometry *geometry,
                           uint32_t node) {
    if (!geometry->position || !tkr__geometry_deforms(geometry))
        return true;
    const size_t count = skeleton->hosts.count;
    const bool is_known = count > 0 && skeleton->hosts.items[count - 1].node == node;
    if (!is_known &&
        !ARRAY_PUSH(&skeleton->hosts, (struct host_node){node, .unskinned = EMPTY_BOX}))
        return false;
    struct vertex_reader reader = tkr__vertex_reader(geometry);
    reader.first_bone = skeleton->nodes[node].first_bone;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const struct unposed_vertex vertex = tkr__read_vertex(skeleton, &reader, i);
        measure_vertex(&skeleton->hosts.items[skeleton->hosts.count - 1], &vertex);
    }
    return true;
}
