// Makes the tangents that a mesh lacks: where a picture's right and top lie on the surface.
//
// This is the largest part of loading a GLB file, so the loops take four triangles or four vertices
// at a time. A vector is then three float4s: the four x, the four y and the four z.
#include "asset/model/mesh.h"
#include "base/compiler.h"
#include "math/float4.h"

// Squared lengths outside this range are left to slower code that cannot overflow.
#define SHORTEST_SQUARED 1e-30F
#define LONGEST_SQUARED 1e30F

// A tangent that is nearer than this to its normal, as a squared sine, tells nothing.
#define PARALLEL_LIMIT 1e-6F

enum {
    LANE_COUNT = 4,
    ALL_LANES = (1 << LANE_COUNT) - 1,
};

// ---- One at a time

// As tkr__normalize_or with zero, which is left to deal with very short and very long vectors.
static inline void normalize(vec3 vector) {
    const float squared = glm_vec3_norm2(vector);
    if (squared > SHORTEST_SQUARED && squared < LONGEST_SQUARED) {
        glm_vec3_scale(vector, 1 / sqrtf(squared), vector);
    } else {
        const vec3s extreme = {{vector[0], vector[1], vector[2]}};
        vec3s unit = tkr__normalize_or(extreme, GLMS_VEC3_ZERO);
        glm_vec3_copy(unit.raw, vector);
    }
}

// Sets both at right angles to the normal and to each other, keeping the bitangent's side.
static inline void orthogonalize(vec3 normal, vec3 tangent, vec3 bitangent) {
    vec3 up;
    glm_vec3_cross(normal, tangent, up);
    if (glm_vec3_norm2(up) <= PARALLEL_LIMIT * glm_vec3_norm2(tangent) + SHORTEST_SQUARED) {
        vec3s any = tkr__perpendicular((vec3s){{normal[0], normal[1], normal[2]}});
        glm_vec3_cross(normal, any.raw, up);
    }
    normalize(up);
    const float side = glm_vec3_dot(up, bitangent) < 0 ? -1 : 1;
    glm_vec3_cross(up, normal, tangent);
    glm_vec3_scale(up, side, bitangent);
}

// ---- Four at a time

static inline void cross(const float4 a[3], const float4 b[3], float4 product[3]) {
    product[0] = float4_sub(float4_mul(a[1], b[2]), float4_mul(a[2], b[1]));
    product[1] = float4_sub(float4_mul(a[2], b[0]), float4_mul(a[0], b[2]));
    product[2] = float4_sub(float4_mul(a[0], b[1]), float4_mul(a[1], b[0]));
}

static inline void scale(float4 vector[3], float4 factor) {
    vector[0] = float4_mul(vector[0], factor);
    vector[1] = float4_mul(vector[1], factor);
    vector[2] = float4_mul(vector[2], factor);
}

// A bit for each lane in which `a` is less than `b`.
static inline unsigned is_less(float4 a, float4 b) {
    return float4_negatives(float4_sub(a, b));
}

// Lets four floats be loaded from, or stored at, the last vertex.
static bool pad(struct model_mesh *mesh, enum mesh_attribute attribute) {
    const size_t count = mesh->vertex_count * tkr__attribute_width(attribute);
    float *values = tkr__reallocate(mesh->attributes[attribute], count + 2, sizeof *values);
    if (!values)
        return false;
    values[count] = values[count + 1] = 0;
    mesh->attributes[attribute] = values;
    return true;
}

// ---- The triangles

// The texture coordinates that the tangents must fit.
struct mapping {
    const float *coords;
    size_t width; // floats from one vertex to the next
};

// It is the normal map that needs the tangents.
static enum mesh_attribute mapped_attribute(const struct model_mesh *mesh) {
    return mesh->attributes[MESH_NORMAL_ROUGHNESS_COORDS] ? MESH_NORMAL_ROUGHNESS_COORDS
                                                          : MESH_TEX_COORD;
}

// The way from the first corner of each of four triangles to another of its corners.
static inline void load_edges(const float *values, size_t width, const uint32_t *corners,
                              size_t corner, float4 edges[4]) {
#define EDGE(first)                                                     \
    float4_sub(float4_load(values + width * corners[(first) + corner]), \
               float4_load(values + width * corners[first]))
    edges[0] = EDGE(0);
    edges[1] = EDGE(3);
    edges[2] = EDGE(6);
    edges[3] = EDGE(9);
#undef EDGE
    float4_transpose(edges);
}

// A triangle with no area in the picture has no direction.
static void normalize_each(const float4 right[3], float4 area, float4 side, float4 results[4]) {
    float numbers[5][LANE_COUNT];
    for (int i = 0; i < 3; i++)
        float4_store(numbers[i], float4_flip(right[i], area));
    float4_store(numbers[3], side);
    float4_store(numbers[4], area);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        float result[4] = {numbers[0][lane], numbers[1][lane], numbers[2][lane], numbers[3][lane]};
        normalize(result);
        results[lane] = fabsf(numbers[4][lane]) > 0 ? float4_load(result) : float4_all(0);
    }
}

// For each of four triangles, writes the unit vector to the right of the picture, followed by -1 if
// its top is not on the side of cross(normal, right), and else by 1. Returns a bit for each
// triangle in which the picture is mirrored.
static inline unsigned measure_triangles(const struct model_mesh *mesh, struct mapping mapping,
                                         const uint32_t *corners, float4 results[4]) {
    float4 a[4], b[4], a_uv[4], b_uv[4];
    load_edges(mesh->attributes[MESH_POSITION], 3, corners, 1, a);
    load_edges(mesh->attributes[MESH_POSITION], 3, corners, 2, b);
    load_edges(mapping.coords, mapping.width, corners, 1, a_uv);
    load_edges(mapping.coords, mapping.width, corners, 2, b_uv);
    const float *normals = mesh->attributes[MESH_NORMAL];
    float4 normal[4] = {float4_load(normals + 3 * (size_t)corners[0]),
                        float4_load(normals + 3 * (size_t)corners[3]),
                        float4_load(normals + 3 * (size_t)corners[6]),
                        float4_load(normals + 3 * (size_t)corners[9])};
    float4_transpose(normal);

    // v grows downwards, so this is twice the area in the picture, and negative if that is
    // mirrored.
    const float4 area = float4_sub(float4_mul(a_uv[1], b_uv[0]), float4_mul(a_uv[0], b_uv[1]));
    float4 face[3];
    cross(a, b, face);
    const float4 side = float4_flip(float4_flip(float4_all(1), area), float4_dot(face, normal));
    float4 right[3] = {float4_sub(float4_mul(b[0], a_uv[1]), float4_mul(a[0], b_uv[1])),
                       float4_sub(float4_mul(b[1], a_uv[1]), float4_mul(a[1], b_uv[1])),
                       float4_sub(float4_mul(b[2], a_uv[1]), float4_mul(a[2], b_uv[1]))};
    const float4 squared = float4_dot(right, right);
    if ((is_less(float4_all(SHORTEST_SQUARED), squared) &
         is_less(squared, float4_all(LONGEST_SQUARED)) &
         is_less(float4_all(0), float4_abs(area))) == ALL_LANES) {
        scale(right, float4_div(float4_flip(float4_all(1), area), float4_sqrt(squared)));
        results[0] = right[0];
        results[1] = right[1];
        results[2] = right[2];
        results[3] = side;
        float4_transpose(results);
    } else {
        normalize_each((float4[]){right[0], right[1], right[2]}, area, side, results);
    }
    return float4_negatives(area);
}

static inline void add_to_vertex(float *sums, size_t vertex, float4 result) {
    float4_store(sums + 4 * vertex, float4_add(float4_load(sums + 4 * vertex), result));
}

// Fills `sums` with four floats for each vertex: the sum of the results of its triangles. Sets
// `mirrored` to a bit for each triangle, four in each byte.
static void sum_directions(const struct model_mesh *mesh, float *sums, uint8_t *mirrored) {
    const enum mesh_attribute attribute = mapped_attribute(mesh);
    const struct mapping mapping = {mesh->attributes[attribute], tkr__attribute_width(attribute)};
    const size_t triangle_count = mesh->indices.count / 3;
    memset(sums, 0, mesh->vertex_count * 4 * sizeof *sums);
    uint32_t last_corners[3 * LANE_COUNT];
    for (size_t first = 0; first < triangle_count; first += LANE_COUNT) {
        const size_t count =
            triangle_count - first < LANE_COUNT ? triangle_count - first : LANE_COUNT;
        const uint32_t *corners = mesh->indices.items + 3 * first;
        if (count < LANE_COUNT) {
            // The spare lanes repeat the triangles that are there.
            for (size_t i = 0; i < COUNT_OF(last_corners); i++)
                last_corners[i] = corners[i % (3 * count)];
            corners = last_corners;
        }
        float4 results[LANE_COUNT];
        *mirrored++ = (uint8_t)measure_triangles(mesh, mapping, corners, results);
        UNROLL(4)
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            if (lane == count)
                break;
            add_to_vertex(sums, corners[3 * lane], results[lane]);
            add_to_vertex(sums, corners[3 * lane + 1], results[lane]);
            add_to_vertex(sums, corners[3 * lane + 2], results[lane]);
        }
    }
}

// Leaves the sums in place of the tangents.
static bool make_sums(struct model_mesh *mesh, uint8_t *mirrored) {
    tkr__free(mesh->attributes[MESH_TANGENT]);
    float *sums = tkr__reallocate(NULL, mesh->vertex_count, 4 * sizeof *sums);
    mesh->attributes[MESH_TANGENT] = sums;
    if (!sums || !pad(mesh, MESH_POSITION) || !pad(mesh, MESH_NORMAL) ||
        !pad(mesh, mapped_attribute(mesh)))
        return false;
    sum_directions(mesh, sums, mirrored);
    return true;
}

// Where a picture is mirrored, the tangents of the two sides would cancel on the seam. So if it is
// mirrored only in part, the vertices there are split, and the sums are made again.
static bool split_mirror_seams(struct model_mesh *mesh, uint8_t *mirrored, size_t byte_count) {
    const bool is_uniform = (mirrored[0] == 0 || mirrored[0] == ALL_LANES) &&
                            memcmp(mirrored, mirrored + 1, byte_count - 1) == 0;
    if (is_uniform)
        return true;
    uint32_t *sides = tkr__allocate(mesh->indices.count, sizeof *sides);
    for (size_t corner = 0; sides && corner < mesh->indices.count; corner++)
        sides[corner] = (mirrored[corner / 3 / LANE_COUNT] >> corner / 3 % LANE_COUNT) & 1;
    const bool is_split = sides && tkr__mesh_split(mesh, sides);
    tkr__free(sides);
    return is_split && make_sums(mesh, mirrored);
}

// ---- The vertices. Their tangents overwrite their sums, which take more room.

static void finish_vertex(struct model_mesh *mesh, size_t vertex) {
    float *normal = mesh->attributes[MESH_NORMAL] + 3 * vertex;
    float *bitangent = mesh->attributes[MESH_BITANGENT] + 3 * vertex;
    float sum[4];
    memcpy(sum, mesh->attributes[MESH_TANGENT] + 4 * vertex, sizeof sum);
    glm_vec3_cross(normal, sum, bitangent);
    glm_vec3_scale(bitangent, sum[3], bitangent);
    orthogonalize(normal, sum, bitangent);
    glm_vec3_copy(sum, mesh->attributes[MESH_TANGENT] + 3 * vertex);
}

static inline void load_vectors(const float *values, size_t width, float4 vectors[4]) {
    vectors[0] = float4_load(values);
    vectors[1] = float4_load(values + width);
    vectors[2] = float4_load(values + 2 * width);
    vectors[3] = float4_load(values + 3 * width);
    float4_transpose(vectors);
}

// Also overwrites the float after them.
static inline void store_vectors(float *values, const float4 vectors[3]) {
    float4 rows[4] = {vectors[0], vectors[1], vectors[2], vectors[2]};
    float4_transpose(rows);
    float4_store(values, rows[0]);
    float4_store(values + 3, rows[1]);
    float4_store(values + 6, rows[2]);
    float4_store(values + 9, rows[3]);
}

// False if one of them needs finish_vertex.
static inline bool finish_four(struct model_mesh *mesh, size_t first) {
    float4 normal[4], sum[4], up[3], right[3];
    load_vectors(mesh->attributes[MESH_NORMAL] + 3 * first, 3, normal);
    load_vectors(mesh->attributes[MESH_TANGENT] + 4 * first, 4, sum);
    cross(normal, sum, up);
    const float4 squared = float4_dot(up, up);
    const float4 least = float4_add(float4_mul(float4_all(PARALLEL_LIMIT), float4_dot(sum, sum)),
                                    float4_all(SHORTEST_SQUARED));
    if (is_less(least, squared) != ALL_LANES)
        return false;
    scale(up, float4_div(float4_all(1), float4_sqrt(squared)));
    cross(up, normal, right);
    scale(up, float4_flip(float4_all(1), sum[3]));
    store_vectors(mesh->attributes[MESH_TANGENT] + 3 * first, right);
    store_vectors(mesh->attributes[MESH_BITANGENT] + 3 * first, up);
    return true;
}

static bool make_from_picture(struct model_mesh *mesh) {
    const size_t byte_count = (mesh->indices.count / 3 + LANE_COUNT - 1) / LANE_COUNT;
    uint8_t *mirrored = tkr__allocate(byte_count, 1);
    const bool has_sums =
        mirrored && make_sums(mesh, mirrored) && split_mirror_seams(mesh, mirrored, byte_count);
    tkr__free(mirrored);
    if (!has_sums || !pad(mesh, MESH_BITANGENT))
        return false;
    for (size_t vertex = 0; vertex < mesh->vertex_count;) {
        if (vertex + LANE_COUNT <= mesh->vertex_count && finish_four(mesh, vertex))
            vertex += LANE_COUNT;
        else
            finish_vertex(mesh, vertex++);
    }
    return pad(mesh, MESH_TANGENT); // which gives back the spare room
}

bool tkr__mesh_complete_tangents(struct model_mesh *mesh) {
    const bool are_given = mesh->attributes[MESH_TANGENT] != NULL;
    if (!are_given && mesh->primitive == TKR_PRIMITIVE_TRIANGLES &&
        mesh->attributes[MESH_TEX_COORD])
        return make_from_picture(mesh);
    float *tangents = tkr__mesh_add_attribute(mesh, MESH_TANGENT);
    float *bitangents = tangents ? tkr__mesh_add_attribute(mesh, MESH_BITANGENT) : NULL;
    if (!bitangents)
        return false;
    for (size_t i = 0; i < 3 * mesh->vertex_count; i += 3) {
        if (are_given) // and so they may be of any length, or no numbers at all
            normalize(tangents + i);
        orthogonalize(mesh->attributes[MESH_NORMAL] + i, tangents + i, bitangents + i);
    }
    return true;
}
