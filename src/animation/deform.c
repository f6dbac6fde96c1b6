// Posing vertices in main memory, for picking and bounds. It does what glsl/pose.c makes a shader
// do.
#include "animation/pose.h"

#include "base/state.h"

static ARRAY(vec3s) positions;

static void free_positions(void) {
    ARRAY_FREE(&positions);
}

static vec3s morphed(const struct unposed_vertex *vertex, const struct pose *pose) {
    vec3s position = vertex->position;
    for (size_t i = 0; i < vertex->change_count; i++) {
        const float *change = vertex->changes[CHANGE_TEXELS * i].scalars;
        position = glms_vec3_muladds((vec3s){{change[0], change[1], change[2]}},
                                     pose->morphs[(size_t)change[3]], position);
    }
    return position;
}

static vec3s posed(const struct unposed_vertex *vertex, const struct skeleton *skeleton,
                   const struct pose *pose) {
    const vec3s position = morphed(vertex, pose);
    vec3s sum = GLMS_VEC3_ZERO;
    float left = 1; // of the weight, for no bone
    for (int i = 0; i < JOINTS_PER_VERTEX; i++) {
        if (!vertex->bones[i])
            continue;
        const struct affine *bone = &pose->bones[vertex->bones[i] - skeleton->bones.items];
        sum = glms_vec3_muladds(tkr__affine_apply(bone, position), vertex->weights[i], sum);
        left -= vertex->weights[i];
    }
    return glms_vec3_muladds(position, left, sum);
}

const vec3s *tkr__deform(uint32_t row, const struct geometry *geometry) {
    struct pose pose;
    AT_CLOSE(free_positions);
    if (!tkr__row_has(row, ROW_ANIMATED) || !geometry->position ||
        !tkr__geometry_deforms(geometry) || !ARRAY_RESERVE(&positions, geometry->vertex_count) ||
        !tkr__pose_of(tkr__animator_of(row), &pose))
        return NULL;
    const struct skeleton *skeleton = tkr__animator_of(row)->rig->skeleton;
    struct vertex_reader reader = tkr__vertex_reader(geometry);
    reader.first_bone = tkr__first_bone(row);
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const struct unposed_vertex vertex = tkr__read_vertex(skeleton, &reader, i);
        positions.items[i] = posed(&vertex, skeleton, &pose);
    }
    return positions.items;
}

bool tkr__read_bone(uint32_t row, size_t index, struct matrix *bone) {
    struct pose pose;
    if (!tkr__row_has(row, ROW_ANIMATED) ||
        index >= tkr__animator_of(row)->rig->skeleton->bones.count - tkr__first_bone(row) ||
        !tkr__pose_of(tkr__animator_of(row), &pose))
        return false;
    *bone = tkr__affine_matrix(&pose.bones[tkr__first_bone(row) + index]);
    return true;
}
