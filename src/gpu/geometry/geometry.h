// A geometry, as the rest of the library sees it: binding, drawing, and its copy in main memory.
#ifndef TUKOR_GPU_GEOMETRY_H
#define TUKOR_GPU_GEOMETRY_H

#include "base/array.h"
#include "base/assert.h"
#include "base/dependent.h"
#include "base/resource.h"
#include "base/symbol.h"
#include "math/box.h"
#include "uniform/type.h"

#include <tukor/geometry.h>

enum {
    VERTEX_ARRAY_LIMIT = 16 // for each geometry
};

// One `in` variable of a vertex shader.
struct vertex_input {
    symbol name; // after aliases
    int location;
    const struct glsl_type *type;
    bool is_optional; // a geometry may lack it, and it then reads `fallback`
    float fallback[4];
    symbol own_name;          // if not NULL, an attribute of this name is preferred
    const char *unposed_name; // likewise, for a shader that follows a pose
};

struct vertex_inputs {
    uint64_t signature;  // equal for equal inputs and equal per-instance slots of the caller's
    symbol program_name; // for messages
    const struct vertex_input *items;
    size_t count;
};

struct buffer;

struct bounds {
    bool is_finite; // if not, the rest is zero
    tkr_box box;
    vec3s center;
    float radius; // of a sphere around the centre
};

struct attribute {
    symbol name;             // of the shader input that it feeds
    tkr_attribute_type type; // of each scalar
    int size;                // scalars in a value, as glVertexAttribPointer counts them
    bool per_instance;       // it has a value for each instance, and not for each vertex
    size_t count;            // of values
    ARRAY(uint8_t) bytes;    // the values, packed
    uint32_t buffer;         // GL's copy of them
    uint32_t integer_buffer; // a converted copy, once a shader wants integers of another type
    unsigned integer_fits;   // a bit for each `enum scalar` that can hold all of those values

    // If the values lie in a user's buffer, there are no `bytes` and no copies of them.
    struct buffer *source; // a reference, or NULL
    size_t offset, stride; // in it, in bytes
};

enum shape_kind {
    SHAPE_NONE,
    SHAPE_QUAD,
    SHAPE_TARGET_QUAD,
    SHAPE_FULLSCREEN,
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_PLANE,
    SHAPE_INFINITE_PLANE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_TORUS,
};

// A call of <tukor/shapes.h>. An argument that the call lacks is zero.
struct shape_call {
    enum shape_kind kind;
    int segments; // or the divisions of a plane
    float tube_radius;
};

struct geometry {
    struct resource resource;
    struct bounds bounds;
    stamp reshaped_at;            // when the bounds or the triangles may last have changed
    stamp updated_at;             // when a part of any attribute did
    struct dependents dependents; // the groups of objects that draw it
    struct resource *bvh;         // spatial/'s

    // What a draw needs, in GL's terms.
    uint32_t mode;         // GL_TRIANGLES, GL_LINES and so on
    uint32_t index_type;   // 0 if it is not indexed
    int32_t element_count; // of indices if it is indexed, and else of vertices
    bool is_plain;         // no callback and no instances of its own
    uint8_t patch_size;    // 0 unless it is made of patches

    tkr_primitive primitive;
    size_t vertex_count;
    size_t triangle_count; // of one instance
    size_t instance_count; // 1 unless it `has_instances`
    bool has_instances;    // its own, which the user has counted
    bool is_beside_skin;   // it is a rigid piece of a model that has a skin, for the same shaders
    ARRAY(struct attribute) attributes;
    const struct attribute *position; // the per-vertex `vertexPosition`; NULL if there is none, or
                                      // any attribute has a `source`
    ARRAY(uint32_t) indices;          // always 32 bits wide here
    uint32_t index_buffer;            // GL's copy, of `index_type`

    tkr_draw_callback callback; // if set, it draws, and there are no vertices
    void *user_data;
    struct shape_call shape; // that made it, so that a file can name that; zero once it is changed

    ARRAY(struct vertex_array) vertex_arrays; // by signature
    size_t next_eviction; // the one that is replaced next, once there are too many
};

// NULL, with a message, for a bad handle.
static inline struct geometry *tkr__geometry_resolve(tkr_geometry handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_GEOMETRY);
    return (struct geometry *)resource;
}

// Has one reference, the caller's, and no handle yet. NULL after a message.
struct geometry *tkr__geometry_new(const tkr_geometry_desc *desc);

// The same, but it keeps the descriptor's arrays in place of copies. Each must be a packed block
// from tkr__allocate, with 32-bit indices. After a failure they are still the caller's.
struct geometry *tkr__geometry_adopt(const tkr_geometry_desc *desc);

// Gives that reference to a new handle. NULL gives the handle of a failed constructor.
static inline tkr_geometry tkr__geometry_publish(struct geometry *geometry) {
    return (tkr_geometry){tkr__publish(geometry ? &geometry->resource : NULL)};
}

// ---- Drawing

// Binds a vertex array that feeds `inputs`. The caller may add per-instance attributes to it at
// other locations, but it can be a new one at any call. False if memory ran out.
bool tkr__geometry_bind(struct geometry *geometry, const struct vertex_inputs *inputs);

// For when they no longer match the geometry's buffers.
void tkr__geometry_forget_vertex_arrays(struct geometry *geometry);

// One draw, with the geometry's own instances. A callback may change any GL state.
void tkr__geometry_draw(const struct geometry *geometry);

// Only for a geometry that has no instancing obstacle.
void tkr__geometry_draw_instanced(const struct geometry *geometry, size_t instances);

// Draws the edges of its triangles as lines. The list is made at each call, so this is slow.
void tkr__geometry_draw_edges(const struct geometry *geometry, size_t instances);

// NULL, or why the caller cannot add instances of its own.
const char *tkr__geometry_instancing_obstacle(const struct geometry *geometry);

// These two count what one tkr__geometry_draw makes.
static inline size_t tkr__geometry_instances(const struct geometry *geometry) {
    return geometry->instance_count;
}

static inline size_t tkr__geometry_triangles(const struct geometry *geometry) {
    return geometry->triangle_count * geometry->instance_count;
}

static inline bool tkr__geometry_is_callback(const struct geometry *geometry) {
    return geometry->callback != NULL;
}

// ---- Reading

// NULL, in silence, if there is none.
struct attribute *tkr__geometry_find(const struct geometry *geometry, const char *name);

// A pose starts from the unposed vertices. Where those differ from the vertices at rest, they are
// in attributes of their own. This gives "unposedNormal" for "vertexNormal", and NULL if there is
// none.
const char *tkr__unposed_name(const char *name);

// Whether a pose can change its shape.
static inline bool tkr__geometry_deforms(const struct geometry *geometry) {
    return tkr__geometry_find(geometry, "blendWeights") ||
           tkr__geometry_find(geometry, "morphRange");
}

// One value as a shader would read it: `size` floats, cut or padded from (0, 0, 0, 1).
void tkr__attribute_read(const struct attribute *attribute, size_t index, int size, float *value);

// Only where there is a `position`. Any w is left out; it is 1 if the bounds are finite.
static inline vec3s tkr__geometry_position(const struct geometry *geometry, size_t vertex) {
    const struct attribute *position = geometry->position;
    ASSERT(position && vertex < position->count);
    vec3s point;
    if (position->type == TKR_ATTRIBUTE_FLOAT && position->size == 3)
        memcpy(point.raw, position->bytes.items + vertex * sizeof point.raw, sizeof point.raw);
    else
        tkr__attribute_read(position, vertex, 3, point.raw);
    return point;
}

// The vertices of a triangle below `triangle_count`, counter-clockwise from its front.
static inline void tkr__geometry_triangle(const struct geometry *geometry, size_t triangle,
                                          uint32_t corners[3]) {
    ASSERT(triangle < geometry->triangle_count);
    const uint32_t first =
        (uint32_t)(geometry->primitive == TKR_PRIMITIVE_TRIANGLES ? 3 * triangle : triangle);
    const uint32_t swap = geometry->primitive == TKR_PRIMITIVE_TRIANGLE_STRIP ? first % 2 : 0;
    corners[0] = geometry->primitive == TKR_PRIMITIVE_TRIANGLE_FAN ? 0 : first + swap;
    corners[1] = first + 1 - swap;
    corners[2] = first + 2;
    for (int i = 0; i < 3 && geometry->index_type; i++)
        corners[i] = geometry->indices.items[corners[i]];
}

#endif
