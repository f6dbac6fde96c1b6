// Makes the tangents that a mesh lacks: where a picture's right and top lie on the surface.
//
// This is the largest part of loading a GLB file. So the loops work on plain floats, for which
// compilers make much faster code than for vec3s.
#include "asset/model/mesh.h"

// The texture coordinates that the tangents must fit.
struct mapping {
    const float *coords;
    size_t width; // floats from one vertex to the next
};

// How far a triangle's two edges from its first corner go to the right and up in the picture.
struct picture_edges {
    float right[2], up[2];
};

// It is the normal map that needs the tangents.
static struct mapping mapping_of(const struct model_mesh *mesh) {
    const float *own = mesh->attributes[MESH_NORMAL_ROUGHNESS_COORDS];
    return own ? (struct mapping){own, 4} : (struct mapping){mesh->attributes[MESH_TEX_COORD], 2};
}

static inline struct picture_edges edges_in(struct mapping mapping, const uint32_t vertices[3]) {
    const float *origin = mapping.coords + mapping.width * vertices[0];
    const float *a = mapping.coords + mapping.width * vertices[1];
    const float *b = mapping.coords + mapping.width * vertices[2];
    // v grows downwards.
    return (struct picture_edges){{a[0] - origin[0], b[0] - origin[0]},
                                  {origin[1] - a[1], origin[1] - b[1]}};
}

// Twice the triangle's area in the picture. It is negative where the picture is mirrored.
static inline float signed_area(struct picture_edges edges) {
    return edges.right[0] * edges.up[1] - edges.up[0] * edges.right[1];
}

// As tkr__normalize_or with zero, which is left to deal with very short and very long vectors.
static inline void normalize(vec3 vector) {
    const float squared = glm_vec3_norm2(vector);
    if (squared > 1e-30F && squared < 1e30F) {
        glm_vec3_scale(vector, 1 / sqrtf(squared), vector);
    } else {
        const vec3s extreme = {{vector[0], vector[1], vector[2]}};
        vec3s unit = tkr__normalize_or(extreme, GLMS_VEC3_ZERO);
        glm_vec3_copy(unit.raw, vector);
    }
}

// Where a picture is mirrored, the tangents of the two sides would cancel on the seam.
static bool split_mirror_seams(struct model_mesh *mesh) {
    const struct mapping mapping = mapping_of(mesh);
    const uint32_t *corners = mesh->indices.items;
    const size_t corner_count = mesh->indices.count;
    size_t mirrored_count = 0;
    for (size_t corner = 0; corner < corner_count; corner += 3)
        mirrored_count += signed_area(edges_in(mapping, corners + corner)) < 0;
    if (mirrored_count == 0 || 3 * mirrored_count == corner_count)
        return true;

    uint32_t *sides = tkr__allocate(corner_count, sizeof *sides);
    for (size_t corner = 0; sides && corner < corner_count; corner += 3) {
        const bool is_mirrored = signed_area(edges_in(mapping, corners + corner)) < 0;
        sides[corner] = sides[corner + 1] = sides[corner + 2] = is_mirrored;
    }
    const bool is_split = sides && tkr__mesh_split(mesh, sides);
    tkr__free(sides);
    return is_split;
}

static inline void add_to_corners(float *sums, const uint32_t vertices[3], vec3 direction) {
    float *a = sums + 3 * (size_t)vertices[0];
    float *b = sums + 3 * (size_t)vertices[1];
    float *c = sums + 3 * (size_t)vertices[2];
    glm_vec3_add(a, direction, a);
    glm_vec3_add(b, direction, b);
    glm_vec3_add(c, direction, c);
}

// Gives each vertex the sums of the directions in its triangles.
static void sum_directions(struct model_mesh *mesh) {
    const struct mapping mapping = mapping_of(mesh);
    float *positions = mesh->attributes[MESH_POSITION];
    // They are zero already, but a new page that is read before it is written costs two faults.
    memset(mesh->attributes[MESH_TANGENT], 0, mesh->vertex_count * sizeof(vec3));
    memset(mesh->attributes[MESH_BITANGENT], 0, mesh->vertex_count * sizeof(vec3));
    for (size_t corner = 0; corner < mesh->indices.count; corner += 3) {
        const uint32_t *vertices = mesh->indices.items + corner;
        const struct picture_edges edges = edges_in(mapping, vertices);
        const float side = glm_signf(signed_area(edges));
        float *origin = positions + 3 * (size_t)vertices[0];
        vec3 a, b, right, up;
        glm_vec3_sub(positions + 3 * (size_t)vertices[1], origin, a);
        glm_vec3_sub(positions + 3 * (size_t)vertices[2], origin, b);
        glm_vec3_scale(a, side * edges.up[1], right);
        glm_vec3_muladds(b, -side * edges.up[0], right);
        normalize(right);
        // Only the side that this is on counts, so its length does not matter.
        glm_vec3_scale(b, side * edges.right[0], up);
        glm_vec3_muladds(a, -side * edges.right[1], up);
        add_to_corners(mesh->attributes[MESH_TANGENT], vertices, right);
        add_to_corners(mesh->attributes[MESH_BITANGENT], vertices, up);
    }
}

// Sets both at right angles to the normal and to each other, keeping the bitangent's side.
static inline void orthogonalize(vec3 normal, vec3 tangent, vec3 bitangent) {
    vec3 up;
    glm_vec3_cross(normal, tangent, up);
    if (glm_vec3_norm2(up) <= 1e-6F * glm_vec3_norm2(tangent) + 1e-30F) {
        vec3s any = tkr__perpendicular((vec3s){{normal[0], normal[1], normal[2]}});
        glm_vec3_cross(normal, any.raw, up);
    }
    normalize(up);
    const float side = glm_vec3_dot(up, bitangent) < 0 ? -1 : 1;
    glm_vec3_cross(up, normal, tangent);
    glm_vec3_scale(up, side, bitangent);
}

bool tkr__mesh_complete_tangents(struct model_mesh *mesh) {
    const bool are_given = mesh->attributes[MESH_TANGENT] != NULL;
    const bool from_picture = !are_given && mesh->primitive == TKR_PRIMITIVE_TRIANGLES &&
                              mesh->attributes[MESH_TEX_COORD];
    if (from_picture && !split_mirror_seams(mesh))
        return false;
    float *tangents = tkr__mesh_add_attribute(mesh, MESH_TANGENT);
    float *bitangents = tangents ? tkr__mesh_add_attribute(mesh, MESH_BITANGENT) : NULL;
    if (!bitangents)
        return false;
    if (from_picture)
        sum_directions(mesh);
    for (size_t i = 0; i < 3 * mesh->vertex_count; i += 3) {
        if (are_given) // and so they may be of any length, or no numbers at all
            normalize(tangents + i);
        orthogonalize(mesh->attributes[MESH_NORMAL] + i, tangents + i, bitangents + i);
    }
    return true;
}
