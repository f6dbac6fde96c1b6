#include "gpu/geometry/grid.h"

#include "base/message.h"

void tkr__shape_add_vertex(struct shape *shape, struct shape_vertex vertex) {
    vertex.bitangent = glms_vec3_cross(vertex.normal, vertex.tangent);
    shape->failed = shape->failed || !ARRAY_PUSH(&shape->vertices, vertex);
}

static bool coincide(const struct shape *shape, size_t a, size_t b) {
    return glms_vec3_eqv(shape->vertices.items[a].position, shape->vertices.items[b].position);
}

void tkr__shape_add_triangle(struct shape *shape, size_t a, size_t b, size_t c) {
    // At a pole a whole edge of the grid is one point.
    if (shape->failed || coincide(shape, a, b) || coincide(shape, b, c) || coincide(shape, c, a))
        return;
    shape->failed = !ARRAY_PUSH(&shape->indices, (uint32_t)a) ||
                    !ARRAY_PUSH(&shape->indices, (uint32_t)b) ||
                    !ARRAY_PUSH(&shape->indices, (uint32_t)c);
}

void tkr__shape_add_patch(struct shape *shape, int columns, int rows, patch_function function,
                          const void *patch) {
    const size_t first = shape->vertices.count;
    const size_t stride = (size_t)columns + 1;
    shape->failed =
        shape->failed || !ARRAY_RESERVE(&shape->vertices, first + stride * ((size_t)rows + 1));
    for (int row = 0; row <= rows && !shape->failed; row++)
        for (int column = 0; column <= columns; column++)
            tkr__shape_add_vertex(
                shape, function((float)column / (float)columns, (float)row / (float)rows, patch));

    for (size_t row = 0; row < (size_t)rows; row++) {
        for (size_t column = 0; column < (size_t)columns; column++) {
            const size_t below = first + row * stride + column;
            const size_t above = below + stride;
            tkr__shape_add_triangle(shape, below, below + 1, above + 1);
            tkr__shape_add_triangle(shape, below, above + 1, above);
        }
    }
}

static struct geometry *build_geometry(const struct shape *shape) {
    const struct shape_vertex *first = shape->vertices.items;
    const size_t stride = sizeof *first;
    return tkr__geometry_new(&(tkr_geometry_desc){
        .vertex_count = shape->vertices.count,
        .attributes =
            {
                {"vertexPosition", 3, &first->position, .stride = stride},
                {"vertexNormal", 3, &first->normal, .stride = stride},
                {"vertexTexCoord", 2, &first->tex_coord, .stride = stride},
                {"vertexTangent", 3, &first->tangent, .stride = stride},
                {"vertexBitangent", 3, &first->bitangent, .stride = stride},
            },
        .index_count = shape->indices.count,
        .indices = shape->indices.items,
    });
}

tkr_geometry tkr__shape_finish(struct shape *shape) {
    struct geometry *geometry = shape->failed ? NULL : build_geometry(shape);
    ARRAY_FREE(&shape->vertices);
    ARRAY_FREE(&shape->indices);
    return tkr__geometry_publish(geometry);
}

bool tkr__settle_segments(int *segments, const char *name, int least, int fallback) {
    if (*segments == 0)
        *segments = fallback;
    return REQUIRE(*segments >= least && *segments <= SEGMENT_LIMIT,
                   "%s is %d; give %d to %d, or 0 for the default", name, *segments, least,
                   SEGMENT_LIMIT);
}
