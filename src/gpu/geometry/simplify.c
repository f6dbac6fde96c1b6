// Handing a geometry's triangles to the simplifier, and making a geometry of the result.
#include "gpu/geometry/simplify.h"

#include "base/hash.h"
#include "base/message.h"
#include "base/random.h"
#include "gpu/geometry/attribute.h"

#include <tukor/lod.h>

const char *tkr__simplifying_obstacle(const struct geometry *geometry) {
    if (geometry->callback)
        return "is drawn by a callback";
    if (!geometry->is_plain)
        return "has instances of its own";
    if (geometry->triangle_count == 0)
        return "has no triangles";
    return geometry->bounds.is_finite ? NULL : "has no bounds";
}

static void hash_attribute(const struct attribute *attribute, uint64_t *hashes) {
    const size_t size = tkr__value_size(attribute->type, attribute->size);
    for (size_t i = 0; i < attribute->count; i++)
        hashes[i] = tkr__hash(hashes[i], attribute->bytes.items + i * size, size);
}

// A straight arm needs no vertices at its elbow, but a bent one does. So the simplifier sees each
// joint of a skin shifted its own way, which puts a kink wherever the weights change.
static void shift_joints(const struct geometry *geometry, vec3s *positions) {
    const struct attribute *joints = tkr__geometry_find(geometry, "blendIndices");
    const struct attribute *weights = tkr__geometry_find(geometry, "blendWeights");
    const float distance = 0.2F * geometry->bounds.radius;
    for (size_t i = 0; joints && weights && i < geometry->vertex_count; i++) {
        float numbers[4];
        float shares[4];
        tkr__attribute_read(joints, i, 4, numbers);
        tkr__attribute_read(weights, i, 4, shares);
        for (int k = 0; k < 4 && k < weights->size; k++) {
            uint64_t random = tkr__hash(HASH_INITIAL_STATE, &numbers[k], sizeof numbers[k]);
            for (int axis = 0; axis < 3 && shares[k] > 0 && shares[k] <= 1; axis++)
                positions[i].raw[axis] +=
                    shares[k] * distance * (float)(tkr__random_double(&random) - 0.5);
        }
    }
}

static bool simplify_corners(const struct geometry *geometry, const uint32_t *corners,
                             float max_error, struct excerpt *excerpt) {
    const size_t count = geometry->vertex_count;
    const struct attribute *mapping = tkr__geometry_find(geometry, "vertexTexCoord");
    vec3s *positions = tkr__allocate(count, sizeof *positions);
    vec2s *tex_coords = positions ? tkr__allocate(count, sizeof *tex_coords) : NULL;
    uint64_t *hashes = tex_coords ? tkr__allocate(count, sizeof *hashes) : NULL;
    for (size_t i = 0; hashes && i < count; i++) {
        positions[i] = tkr__geometry_position(geometry, i);
        if (mapping)
            tkr__attribute_read(mapping, i, 2, tex_coords[i].raw);
    }
    if (hashes)
        shift_joints(geometry, positions);
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        if (hashes && attribute != geometry->position)
            hash_attribute(attribute, hashes);
    const struct triangle_soup soup = {
        .vertex_count = count,
        .positions = positions,
        .tex_coords = mapping ? tex_coords : NULL,
        .attribute_hashes = hashes,
        .corners = corners,
        .corner_count = 3 * geometry->triangle_count,
    };
    const bool ok = hashes && tkr__simplify(&soup, max_error, excerpt);
    tkr__free(positions);
    tkr__free(tex_coords);
    tkr__free(hashes);
    return ok;
}

bool tkr__geometry_excerpt(const struct geometry *geometry, float max_error,
                           struct excerpt *excerpt) {
    const size_t count = 3 * geometry->triangle_count;
    uint32_t *corners = tkr__allocate(count, sizeof *corners);
    if (!corners)
        return false;
    for (size_t i = 0; i < geometry->triangle_count; i++)
        tkr__geometry_triangle(geometry, i, corners + 3 * i);
    const bool ok = max_error > 0
                        ? simplify_corners(geometry, corners, max_error, excerpt)
                        : tkr__excerpt_of(corners, count, geometry->vertex_count, excerpt);
    tkr__free(corners);
    return ok;
}

uint8_t *tkr__excerpt_copy(const struct excerpt *excerpt, const struct attribute *attribute,
                           uint8_t *to) {
    const size_t size = tkr__value_size(attribute->type, attribute->size);
    ARRAY_EACH (const uint32_t, vertex, &excerpt->vertices) {
        memcpy(to, attribute->bytes.items + *vertex * size, size);
        to += size;
    }
    return to;
}

static struct geometry *geometry_of(const struct geometry *original,
                                    const struct excerpt *excerpt) {
    tkr_geometry_desc desc = {
        .vertex_count = excerpt->vertices.count,
        .index_count = excerpt->corners.count,
        .indices = excerpt->corners.items,
    };
    size_t vertex_size = 0;
    ARRAY_EACH (const struct attribute, attribute, &original->attributes)
        vertex_size += tkr__value_size(attribute->type, attribute->size);
    uint8_t *bytes = tkr__allocate(desc.vertex_count + 1, vertex_size);
    if (!bytes)
        return NULL;
    uint8_t *next = bytes;
    for (size_t i = 0; i < original->attributes.count; i++) {
        desc.attributes[i] = tkr__attribute_describe(&original->attributes.items[i]);
        desc.attributes[i].data = desc.vertex_count > 0 ? next : NULL;
        next = tkr__excerpt_copy(excerpt, &original->attributes.items[i], next);
    }
    struct geometry *geometry = tkr__geometry_new(&desc);
    tkr__free(bytes);
    if (geometry)
        geometry->is_beside_skin = original->is_beside_skin;
    return geometry;
}

struct geometry *tkr__geometry_simplify(const struct geometry *geometry, float max_error) {
    const char *obstacle = tkr__simplifying_obstacle(geometry);
    if (obstacle) {
        tkr__reject(TKR_CODE_BAD_GEOMETRY, "the geometry %s, so it cannot be simplified", obstacle);
        return NULL;
    }
    struct excerpt excerpt = {0};
    const bool ok = tkr__geometry_excerpt(geometry, max_error, &excerpt);
    struct geometry *simple = ok ? geometry_of(geometry, &excerpt) : NULL;
    tkr__excerpt_free(&excerpt);
    return simple;
}

tkr_geometry tkr_geometry_simplify_(tkr_site site, tkr_geometry geometry, float max_error) {
    const struct geometry *original = ENTER(site) ? tkr__geometry_resolve(geometry) : NULL;
    const bool is_valid =
        original && REQUIRE(max_error >= 0 && isfinite(max_error),
                            "the error is %g; it must be finite and not negative", max_error);
    return tkr__geometry_publish(is_valid ? tkr__geometry_simplify(original, max_error) : NULL);
}
