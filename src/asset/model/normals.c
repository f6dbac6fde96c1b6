// Makes the normals that a mesh lacks.
//
// The faces round a point fall into patches that are shaded as one surface. A patch's normal is
// the mean of its faces', weighted by their angles there, so the triangulation does not matter.
#include "asset/model/mesh.h"
#include "base/assert.h"

// Faces that meet at 60 degrees or more, as on a box or a hexagonal nut, keep a sharp edge.
#define CREASE_COSINE 0.51F
#define FLAT_COSINE 0.99999F
// How far the squared length of a unit vector may be from 1, through rounding alone.
#define UNIT_TOLERANCE 5e-7F

struct smooth_patch {
    vec3s first_normal;
    vec3s sum;
    uint32_t smoothing;
    uint32_t next; // an earlier patch at the same point
};

struct smoother {
    struct model_mesh *mesh;
    uint32_t *points;         // by vertex
    uint32_t *latest_patches; // by point
    uint32_t *corner_patches; // MODEL_NONE where the file gave a normal
    ARRAY(struct smooth_patch) patches;
};

static uint32_t smoothing_of(const struct model_mesh *mesh, size_t triangle) {
    if (mesh->smoothing.count == 0)
        return SMOOTHING_BY_ANGLE;
    ASSERT(mesh->smoothing.count == 1 || triangle < mesh->smoothing.count);
    return mesh->smoothing.items[mesh->smoothing.count == 1 ? 0 : triangle];
}

static bool belongs(const struct smooth_patch *patch, vec3s normal, uint32_t smoothing) {
    if (patch->smoothing != smoothing)
        return false;
    const float cosine = glms_vec3_dot(patch->first_normal, normal);
    if (smoothing == SMOOTHING_FLAT)
        return cosine > FLAT_COSINE;
    return smoothing != SMOOTHING_BY_ANGLE || cosine > CREASE_COSINE;
}

static uint32_t find_patch(struct smoother *smoother, uint32_t point, vec3s normal,
                           uint32_t smoothing) {
    uint32_t *latest = &smoother->latest_patches[point];
    uint32_t index = *latest;
    for (int tries = 0; index < smoother->patches.count && tries < VARIANT_SEARCH_LIMIT; tries++) {
        const struct smooth_patch *patch = &smoother->patches.items[index];
        if (glms_vec3_eq(normal, 0) || belongs(patch, normal, smoothing))
            return index;
        index = patch->next;
    }
    if (!ARRAY_PUSH(&smoother->patches,
                    (struct smooth_patch){normal, GLMS_VEC3_ZERO, smoothing, *latest}))
        return MODEL_NONE;
    *latest = (uint32_t)smoother->patches.count - 1;
    return *latest;
}

static bool add_triangle(struct smoother *smoother, size_t triangle) {
    const struct model_mesh *mesh = smoother->mesh;
    const uint32_t *vertices = mesh->indices.items + 3 * triangle;
    vec3s edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = tkr__normalize_or(
            glms_vec3_sub(tkr__mesh_get(mesh, MESH_POSITION, vertices[(i + 1) % 3]),
                          tkr__mesh_get(mesh, MESH_POSITION, vertices[i])),
            GLMS_VEC3_ZERO);
    }
    const vec3s normal = tkr__normalize_or(glms_vec3_cross(edges[0], edges[1]), GLMS_VEC3_ZERO);
    for (size_t i = 0; i < 3; i++) {
        if (!glms_vec3_eq(tkr__mesh_get(mesh, MESH_NORMAL, vertices[i]), 0))
            continue;
        const uint32_t index = find_patch(smoother, smoother->points[vertices[i]], normal,
                                          smoothing_of(mesh, triangle));
        if (index >= smoother->patches.count)
            return false;
        const float angle = acosf(glm_clamp(-glms_vec3_dot(edges[i], edges[(i + 2) % 3]), -1, 1));
        struct smooth_patch *patch = &smoother->patches.items[index];
        patch->sum = glms_vec3_muladds(normal, angle, patch->sum);
        smoother->corner_patches[3 * triangle + i] = index;
    }
    return true;
}

static void store_normals(struct smoother *smoother) {
    ARRAY_EACH (struct smooth_patch, patch, &smoother->patches) {
        patch->sum = tkr__normalize_or(patch->sum, GLMS_VEC3_ZERO);
        if (glms_vec3_eq(patch->sum, 0))
            patch->sum = glms_vec3_eq(patch->first_normal, 0) ? GLMS_ZUP : patch->first_normal;
    }
    struct model_mesh *mesh = smoother->mesh;
    for (size_t corner = 0; corner < mesh->indices.count; corner++) {
        const uint32_t patch = smoother->corner_patches[corner];
        if (patch < smoother->patches.count)
            tkr__mesh_set(mesh, MESH_NORMAL, mesh->indices.items[corner],
                          smoother->patches.items[patch].sum);
    }
}

static bool make_missing_normals(struct model_mesh *mesh) {
    struct smoother smoother = {.mesh = mesh,
                                .points = tkr__mesh_find_duplicates(mesh, MESH_POSITION)};
    if (smoother.points)
        smoother.latest_patches = tkr__new_index_table(mesh->vertex_count);
    if (smoother.latest_patches)
        smoother.corner_patches = tkr__new_index_table(mesh->indices.count);
    bool is_fine = smoother.corner_patches != NULL;
    for (size_t triangle = 0; is_fine && triangle < mesh->indices.count / 3; triangle++)
        is_fine = add_triangle(&smoother, triangle);
    is_fine = is_fine && tkr__mesh_split(mesh, smoother.corner_patches);
    if (is_fine)
        store_normals(&smoother);
    tkr__free(smoother.points);
    tkr__free(smoother.latest_patches);
    tkr__free(smoother.corner_patches);
    ARRAY_FREE(&smoother.patches);
    return is_fine;
}

bool tkr__mesh_complete_normals(struct model_mesh *mesh) {
    if (!tkr__mesh_add_attribute(mesh, MESH_NORMAL))
        return false;
    // Lines and points have no faces from which to make a normal.
    const vec3s fallback = mesh->primitive == TKR_PRIMITIVE_TRIANGLES ? GLMS_VEC3_ZERO : GLMS_ZUP;
    bool lacks_some = false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const vec3s given = tkr__mesh_get(mesh, MESH_NORMAL, vertex);
        if (fabsf(glms_vec3_norm2(given) - 1) < UNIT_TOLERANCE)
            continue;
        const vec3s normal = tkr__normalize_or(given, fallback);
        tkr__mesh_set(mesh, MESH_NORMAL, vertex, normal);
        lacks_some |= glms_vec3_eq(normal, 0);
    }
    return !lacks_some || make_missing_normals(mesh);
}
