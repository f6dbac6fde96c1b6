// Edge collapse, by meshoptimizer.
#include "asset/simplify/work.h"

#include <meshoptimizer.h>

// It takes every vertex at a point, used or not, for a seam, so it is shown only the used ones.
bool tkr__collapse_edges(const struct simplification *work, vertex_list *corners) {
    struct excerpt used = {0};
    vec3s *positions = NULL;
    if (tkr__excerpt_of(corners->items, corners->count, work->soup->vertex_count, &used))
        positions = tkr__allocate(used.vertices.count, sizeof *positions);
    const bool ok = positions != NULL;
    if (ok) {
        const size_t count = used.vertices.count;
        for (size_t i = 0; i < count; i++)
            positions[i] = work->soup->positions[work->point_of[used.vertices.items[i]]];
        const float scale = meshopt_simplifyScale(positions->raw, count, sizeof *positions);
        corners->count =
            meshopt_simplify(corners->items, used.corners.items, used.corners.count, positions->raw,
                             count, sizeof *positions, 0, work->max_error / scale, 0, NULL);
        ARRAY_EACH (uint32_t, corner, corners)
            *corner = used.vertices.items[*corner];
    }
    tkr__free(positions);
    tkr__excerpt_free(&used);
    return ok;
}
