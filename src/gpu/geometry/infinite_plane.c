// The infinite plane: square rings about the origin, the last of them at infinity.
//
// Four triangles would do, but Chromium's software renderer misdraws one in view that has a vertex
// whose w comes out as exactly 0. Under an orthographic camera, such as a shadow's, every vertex at
// infinity does, so finite rings keep those out of view. The corners lie askew, since a perspective
// camera that looks along an axis would do the same to some.
#include "base/message.h"
#include "gpu/geometry/geometry.h"

#include <tukor/shapes.h>

enum {
    CORNERS = 4,
    RINGS = 4,
    VERTEX_COUNT = RINGS * CORNERS,
    INDEX_COUNT = 6 + 6 * CORNERS * (RINGS - 1),
};

struct plane_vertex {
    float position[4], tex_coord[4], normal[3], tangent[3], bitangent[3];
};

static struct plane_vertex vertex_at(int ring, int corner) {
    static const float directions[CORNERS][2] = {
        {1, 0.37F}, {0.37F, -1}, {-1, -0.37F}, {-0.37F, 1}};
    static const float radii[RINGS] = {32, 1024, 32768, 1};
    const float x = radii[ring] * directions[corner][0];
    const float z = radii[ring] * directions[corner][1];
    const float w = ring == RINGS - 1 ? 0 : 1;
    return (struct plane_vertex){.position = {x, 0, z, w},
                                 .tex_coord = {x, z, 0, w},
                                 .normal = {0, 1, 0},
                                 .tangent = {1, 0, 0},
                                 .bitangent = {0, 0, -1}};
}

// Returns where the next one goes.
static uint16_t *write_quad(uint16_t *indices, int a, int b, int c, int d) {
    const int triangles[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT_OF(triangles); i++)
        indices[i] = (uint16_t)triangles[i];
    return indices + COUNT_OF(triangles);
}

static void write_indices(uint16_t indices[INDEX_COUNT]) {
    uint16_t *next = write_quad(indices, 0, 1, 2, 3);
    for (int first = 0; first + CORNERS < VERTEX_COUNT; first += CORNERS) {
        for (int corner = 0; corner < CORNERS; corner++) {
            const int from = first + corner;
            const int to = first + (corner + 1) % CORNERS;
            next = write_quad(next, from, from + CORNERS, to + CORNERS, to);
        }
    }
}

tkr_geometry tkr_geometry_infinite_plane_(tkr_site site) {
    if (!ENTER(site))
        return (tkr_geometry){FAILED_ID};
    struct plane_vertex vertices[VERTEX_COUNT];
    for (int i = 0; i < VERTEX_COUNT; i++)
        vertices[i] = vertex_at(i / CORNERS, i % CORNERS);
    uint16_t indices[INDEX_COUNT];
    write_indices(indices);

    const size_t stride = sizeof *vertices;
    return tkr__geometry_publish(tkr__geometry_new(&(tkr_geometry_desc){
        .vertex_count = VERTEX_COUNT,
        .attributes =
            {
                {"vertexPosition", 4, vertices->position, .stride = stride},
                {"vertexNormal", 3, vertices->normal, .stride = stride},
                {"vertexTexCoord", 4, vertices->tex_coord, .stride = stride},
                {"vertexTangent", 3, vertices->tangent, .stride = stride},
                {"vertexBitangent", 3, vertices->bitangent, .stride = stride},
            },
        .index_count = INDEX_COUNT,
        .indices16 = indices,
    }));
}
