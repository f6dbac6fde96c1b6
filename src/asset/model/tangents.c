// The directions in which a picture's right and top lie on a surface, as normal maps need them.
#include "asset/model/affine.h"
#include "asset/model/mesh.h"

static inline vec2s uv_step(const struct model_mesh *mesh, size_t from, size_t to) {
    const float *uv = mesh->attributes[MESH_TEX_COORD];
    // v grows downwards.
    return (vec2s){{uv[2 * to] - uv[2 * from], uv[2 * from + 1] - uv[2 * to + 1]}};
}

static bool is_mirrored(const struct model_mesh *mesh, const uint32_t vertices[3]) {
    return glms_vec2_cross(uv_step(mesh, vertices[0], vertices[1]),
                           uv_step(mesh, vertices[0], vertices[2])) < 0;
}

// Where a picture is mirrored, the tangents of the two sides would cancel on the seam.
static bool split_mirror_seams(struct model_mesh *mesh) {
    const size_t corner_count = mesh->indices.count;
    size_t mirrored_count = 0;
    for (size_t corner = 0; corner < corner_count; corner += 3)
        mirrored_count += is_mirrored(mesh, mesh->indices.items + corner) ? 3 : 0;
    if (mirrored_count == 0 || mirrored_count == corner_count)
        return true;

    uint32_t *sides = tkr__allocate(corner_count, sizeof *sides);
    for (size_t corner = 0; sides && corner < corner_count; corner++)
        sides[corner] = is_mirrored(mesh, mesh->indices.items + corner / 3 * 3);
    const bool is_split = sides && tkr__mesh_split(mesh, sides);
    tkr__free(sides);
    return is_split;
}

static inline void accumulate(struct model_mesh *mesh, enum mesh_attribute attribute,
                              const uint32_t vertices[3], vec3s direction) {
    for (int i = 0; i < 3; i++) {
        float *sum = mesh->attributes[attribute] + 3 * (size_t)vertices[i];
        glm_vec3_add(sum, direction.raw, sum);
    }
}

static void add_triangle(struct model_mesh *mesh, const uint32_t vertices[3]) {
    const vec3s origin = tkr__mesh_get(mesh, MESH_POSITION, vertices[0]);
    const vec3s edge_a = glms_vec3_sub(tkr__mesh_get(mesh, MESH_POSITION, vertices[1]), origin);
    const vec3s edge_b = glms_vec3_sub(tkr__mesh_get(mesh, MESH_POSITION, vertices[2]), origin);
    const vec2s a = uv_step(mesh, vertices[0], vertices[1]);
    const vec2s b = uv_step(mesh, vertices[0], vertices[2]);
    const float side = glm_signf(glms_vec2_cross(a, b));
    const vec3s right = tkr__unit_or_zero(
        glms_vec3_muladds(edge_a, side * b.y, glms_vec3_scale(edge_b, -side * a.y)));
    const vec3s up = tkr__unit_or_zero(
        glms_vec3_muladds(edge_b, side * a.x, glms_vec3_scale(edge_a, -side * b.x)));
    accumulate(mesh, MESH_TANGENT, vertices, right);
    accumulate(mesh, MESH_BITANGENT, vertices, up);
}

// Sets both at right angles to the normal and to each other, keeping the bitangent's side.
static void square_frame(struct model_mesh *mesh, size_t vertex) {
    const vec3s normal = tkr__mesh_get(mesh, MESH_NORMAL, vertex);
    const vec3s rough = tkr__unit_or_zero(tkr__mesh_get(mesh, MESH_TANGENT, vertex));
    vec3s up = glms_vec3_cross(normal, rough);
    if (glms_vec3_norm2(up) < 1e-6F)
        up = glms_vec3_cross(normal, tkr__perpendicular(normal));
    up = tkr__unit_or_zero(up);
    const bool is_flipped = glms_vec3_dot(up, tkr__mesh_get(mesh, MESH_BITANGENT, vertex)) < 0;
    tkr__mesh_set(mesh, MESH_TANGENT, vertex, glms_vec3_cross(up, normal));
    tkr__mesh_set(mesh, MESH_BITANGENT, vertex, is_flipped ? glms_vec3_negate(up) : up);
}

bool tkr__mesh_complete_tangents(struct model_mesh *mesh) {
    const bool from_picture = !mesh->attributes[MESH_TANGENT] && mesh->attributes[MESH_TEX_COORD];
    if (from_picture && !split_mirror_seams(mesh))
        return false;
    if (!tkr__mesh_add_attribute(mesh, MESH_TANGENT) ||
        !tkr__mesh_add_attribute(mesh, MESH_BITANGENT))
        return false;
    for (size_t corner = 0; from_picture && corner < mesh->indices.count; corner += 3)
        add_triangle(mesh, mesh->indices.items + corner);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        square_frame(mesh, vertex);
    return true;
}
