// Fewer triangles for much the same shape. No vertex is made or moved, so every attribute, whatever
// it means, stays valid.
#ifndef TUKOR_ASSET_SIMPLIFY_H
#define TUKOR_ASSET_SIMPLIFY_H

#include "base/array.h"

#include <tukor/math.h>

typedef ARRAY(uint32_t) vertex_list; // of vertex numbers

struct triangle_soup {
    size_t vertex_count;
    const vec3s *positions;           // all finite
    const vec2s *tex_coords;          // may be NULL
    const uint64_t *attribute_hashes; // equal for vertices whose other attributes are equal
    const uint32_t *corners;          // three for each triangle
    size_t corner_count;
};

// Triangles over just the vertices that they use.
struct excerpt {
    vertex_list vertices; // their numbers in the original
    vertex_list corners;  // places in `vertices`
};

// These fill an excerpt that starts zeroed. False if memory ran out; free it either way.
bool tkr__simplify(const struct triangle_soup *soup, float max_error, struct excerpt *excerpt);
bool tkr__excerpt_of(const uint32_t *corners, size_t corner_count, size_t vertex_count,
                     struct excerpt *excerpt);

void tkr__excerpt_free(struct excerpt *excerpt);

#endif
