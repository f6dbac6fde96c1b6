/** @file
 * Geometry: vertices with named attributes, and the way to draw them.
 *
 * Each `in` variable of a vertex shader gets the attribute that has the same name. The usual names
 * are `vertexPosition`, `vertexNormal`, `vertexTexCoord`, `vertexColor`, `vertexTangent` and
 * `vertexBitangent`. If the shader's vector has more numbers than the data, the missing numbers
 * come from (0, 0, 0, 1). The front of a triangle is the side from which its corners run
 * counter-clockwise.
 *
 *     const float positions[] = {-1, -1, 0,   1, -1, 0,   0, 1, 0};
 *     const float colors[] = {1, 0, 0,   0, 1, 0,   0, 0, 1};
 *     tkr_geometry triangle = tkr_geometry_new(
 *         &(tkr_geometry_desc){.vertex_count = 3, .positions = positions, .colors = colors});
 */
#ifndef TUKOR_GEOMETRY_H
#define TUKOR_GEOMETRY_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** The most attributes that one geometry can have. */
#define TKR_MAX_ATTRIBUTES 16

/**
 * How the vertices form triangles, lines or points. If there are indices, they give the order of
 * the vertices.
 */
typedef enum tkr_primitive {
    TKR_PRIMITIVE_TRIANGLES,      ///< Every three make a triangle.
    TKR_PRIMITIVE_TRIANGLE_STRIP, ///< Each makes a triangle with the two before it.
    TKR_PRIMITIVE_TRIANGLE_FAN,   ///< Each makes a triangle with the one before it and the first.
    TKR_PRIMITIVE_LINES,          ///< Every two make a line.
    TKR_PRIMITIVE_LINE_STRIP,     ///< Each is joined to the one before it.
    TKR_PRIMITIVE_LINE_LOOP,      ///< The same, and the last is joined to the first.
    TKR_PRIMITIVE_POINTS,         ///< Each is a square of `gl_PointSize` pixels.
    /// Every four make a line and its two neighbours, for a geometry shader.
    TKR_PRIMITIVE_LINES_ADJACENCY,
    TKR_PRIMITIVE_LINE_STRIP_ADJACENCY, ///< A strip with a neighbour at each end.
    /// Every six make a triangle and the far corners of its three neighbours, in turns.
    TKR_PRIMITIVE_TRIANGLES_ADJACENCY,
    TKR_PRIMITIVE_TRIANGLE_STRIP_ADJACENCY, ///< A strip in which every other vertex is a neighbour.
    TKR_PRIMITIVE_PATCHES, ///< Every `patch_size` make a patch, for tessellation shaders.
} tkr_primitive;

/**
 * The C type of an attribute's numbers. A shader may read any of these types as floats. It may read
 * them as `int` or `uint` if the numbers are whole and fit in that type.
 */
typedef enum tkr_attribute_type {
    TKR_ATTRIBUTE_FLOAT,   ///< `float`.
    TKR_ATTRIBUTE_UNORM8,  ///< `uint8_t` that stands for 0 to 1, as in colours.
    TKR_ATTRIBUTE_SNORM8,  ///< `int8_t` that stands for -1 to 1.
    TKR_ATTRIBUTE_UNORM16, ///< `uint16_t` that stands for 0 to 1.
    TKR_ATTRIBUTE_SNORM16, ///< `int16_t` that stands for -1 to 1.
    TKR_ATTRIBUTE_UINT8,   ///< `uint8_t`.
    TKR_ATTRIBUTE_INT8,    ///< `int8_t`.
    TKR_ATTRIBUTE_UINT16,  ///< `uint16_t`.
    TKR_ATTRIBUTE_INT16,   ///< `int16_t`.
    TKR_ATTRIBUTE_UINT32,  ///< `uint32_t`.
    TKR_ATTRIBUTE_INT32,   ///< `int32_t`.
} tkr_attribute_type;

/** An attribute: one value for each vertex, or for each instance. */
typedef struct tkr_attribute {
    const char *name; ///< The name of the shader's `in` variable.
    int components;   ///< Numbers in a value: 1 to 4, or up to 16 for a matrix, by columns.
    /// The first value. For an array of structs, point into the first one.
    const void *data;
    tkr_attribute_type type; ///< Float by default.
    size_t stride;           ///< Bytes from one value to the next; zero if they are packed.
    bool per_instance;       ///< There are `instance_count` values, not `vertex_count`.
} tkr_attribute;

/**
 * Describes a geometry to make. It may have no attributes, if the shader works from `gl_VertexID`.
 */
typedef struct tkr_geometry_desc {
    size_t vertex_count;     ///< How many values each attribute has.
    const float *positions;  ///< Short for a `vertexPosition` of three packed floats.
    const float *normals;    ///< Short for a `vertexNormal` of three floats.
    const float *tex_coords; ///< Short for a `vertexTexCoord` of two floats.
    const float *colors;     ///< Short for a `vertexColor` of three floats.
    tkr_attribute attributes[TKR_MAX_ATTRIBUTES]; ///< Any others. Zeroed ones are skipped.
    size_t index_count;                           ///< How many indices there are.
    const uint32_t *indices;   ///< Each is below `vertex_count`; none restarts a strip.
    const uint16_t *indices16; ///< 16-bit indices, to use instead of `indices`.
    tkr_primitive primitive;   ///< Triangles by default.
    size_t instance_count;     ///< Zero draws it once, unless an attribute is per instance.
    int patch_size;            ///< Vertices in a patch, from 1 to 32; zero for other primitives.
} tkr_geometry_desc;

/** What a geometry holds. */
typedef struct tkr_geometry_info {
    tkr_primitive primitive; ///< How the vertices are connected.
    size_t vertex_count;     ///< How many values each attribute has.
    size_t index_count;      ///< Zero if it is not indexed.
    size_t instance_count;   ///< How many copies a draw makes; 1 if it was never given a count.
    size_t triangle_count;   ///< Triangles in one instance; zero for lines and points.
    int attribute_count;     ///< How many attributes tkr_geometry_get_attribute can return.
    bool is_callback;        ///< It was made by tkr_geometry_from_callback.
    bool has_bounds;         ///< Every vertex has a finite `vertexPosition` whose w is 1.
    vec3s min;               ///< The low corner of the box around the positions.
    vec3s max;               ///< The high corner of that box.
    float radius;            ///< The radius of a sphere around the positions, centred on the box.
} tkr_geometry_info;

/**
 * Makes a geometry. All data is copied. To make an empty geometry that you fill later with
 * tkr_geometry_update, set the counts to zero and the data to NULL.
 *
 * Errors: TKR_CODE_BAD_GEOMETRY if the descriptor is inconsistent; TKR_CODE_BAD_ARGUMENT if it is
 * NULL; TKR_CODE_LIMIT past 100,000,000 vertices, indices or instances, or 2 GiB in one attribute;
 * TKR_CODE_UNSUPPORTED for adjacency or patches, if the driver lacks the shaders that read them.
 */
TKR_API tkr_geometry tkr_geometry_new_(tkr_site site, const tkr_geometry_desc *desc);
#define tkr_geometry_new(...) tkr_geometry_new_(TKR_HERE, __VA_ARGS__)

/**
 * A function that draws with raw OpenGL. When it is called, the program is in use, and its uniforms
 * and pipeline state are set.
 */
typedef void (*tkr_draw_callback)(void *user_data);

/**
 * Makes a geometry that calls `draw` each time it is drawn. The callback may change any OpenGL
 * state. It may call Tukor's getters, but no other Tukor functions. The geometry is never culled or
 * picked.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `draw` is NULL.
 * Lifetime: `user_data` is used for as long as the geometry is drawn.
 */
TKR_API tkr_geometry tkr_geometry_from_callback_(tkr_site site, tkr_draw_callback draw,
                                                 void *user_data);
#define tkr_geometry_from_callback(...) tkr_geometry_from_callback_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces all the data of a geometry. Every mesh that uses the geometry then shows the new data.
 * The new counts may be different, and may be zero. This call allocates no memory if the attributes
 * are the same and the geometry has held this much data before.
 *
 * Errors: those of tkr_geometry_new, which leave the geometry unchanged; TKR_CODE_BAD_ARGUMENT for
 * a shared shape or a geometry made from a callback.
 */
TKR_API bool tkr_geometry_update_(tkr_site site, tkr_geometry geometry,
                                  const tkr_geometry_desc *desc);
#define tkr_geometry_update(...) tkr_geometry_update_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces `count` values of one attribute, starting at index `first`. `data` has the attribute's
 * own type, with no gaps between the values.
 *
 * Errors: TKR_CODE_MISSING_ATTRIBUTE; TKR_CODE_BAD_ARGUMENT if the range goes past the end, `data`
 * is NULL, or the geometry is a shared shape or was made from a callback.
 */
TKR_API bool tkr_geometry_update_attribute_(tkr_site site, tkr_geometry geometry, const char *name,
                                            size_t first, size_t count, const void *data);
#define tkr_geometry_update_attribute(...) tkr_geometry_update_attribute_(TKR_HERE, __VA_ARGS__)

/**
 * Sets how many copies each draw makes. A shader can tell the copies apart by `gl_InstanceID`. A
 * count of zero draws nothing. You do not need this call to draw many objects, because scenes are
 * instanced automatically.
 *
 * Errors: TKR_CODE_BAD_GEOMETRY if a per-instance attribute has fewer values; TKR_CODE_LIMIT;
 * TKR_CODE_BAD_ARGUMENT for a shared shape or a geometry made from a callback.
 */
TKR_API bool tkr_geometry_set_instance_count_(tkr_site site, tkr_geometry geometry, size_t count);
#define tkr_geometry_set_instance_count(...) tkr_geometry_set_instance_count_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a geometry.
 *
 * Errors: only a bad handle. The result is then all zero.
 */
TKR_API tkr_geometry_info tkr_geometry_get_info_(tkr_site site, tkr_geometry geometry);
#define tkr_geometry_get_info(...) tkr_geometry_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the attribute numbered `index`, from 0, with its packed data. If it is read from a
 * buffer, the data is NULL.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such attribute; the result is then all zero.
 * Lifetime: the name and the data last until the geometry is updated or destroyed.
 */
TKR_API tkr_attribute tkr_geometry_get_attribute_(tkr_site site, tkr_geometry geometry, int index);
#define tkr_geometry_get_attribute(...) tkr_geometry_get_attribute_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a geometry has an attribute of that name.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `name` is NULL.
 */
TKR_API bool tkr_geometry_has_attribute_(tkr_site site, tkr_geometry geometry, const char *name);
#define tkr_geometry_has_attribute(...) tkr_geometry_has_attribute_(TKR_HERE, __VA_ARGS__)

/**
 * Copies an attribute into `values`, as a shader would read it. Each value becomes `components`
 * floats: extra numbers are dropped, and missing numbers come from (0, 0, 0, 1). `capacity` is the
 * number of floats that fit in `values`.
 *
 * Errors: TKR_CODE_MISSING_ATTRIBUTE; TKR_CODE_BAD_ARGUMENT if `capacity` is too small.
 */
TKR_API bool tkr_geometry_read_floats_(tkr_site site, tkr_geometry geometry, const char *name,
                                       int components, float *values, size_t capacity);
#define tkr_geometry_read_floats(...) tkr_geometry_read_floats_(TKR_HERE, __VA_ARGS__)

/**
 * Copies three vertex indices for each triangle into `corners`. Strips and fans become separate
 * triangles, which keep their front sides. `capacity` is the number of integers that fit in
 * `corners`.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `capacity` is too small.
 */
TKR_API bool tkr_geometry_read_triangles_(tkr_site site, tkr_geometry geometry, uint32_t *corners,
                                          size_t capacity);
#define tkr_geometry_read_triangles(...) tkr_geometry_read_triangles_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a geometry of your own with the same contents, which you may then change.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_geometry tkr_geometry_copy_(tkr_site site, tkr_geometry geometry);
#define tkr_geometry_copy(...) tkr_geometry_copy_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the OpenGL buffer that holds an attribute, with no gaps between the values. If `name` is
 * NULL, it returns the index buffer, or 0 if there is none. The index buffer holds `uint16_t` if
 * there are up to 65,535 vertices, and `uint32_t` if there are more.
 *
 * Errors: TKR_CODE_MISSING_ATTRIBUTE. The result is then 0.
 * Lifetime: the name lasts until the geometry is destroyed, or updated with other attributes.
 */
TKR_API uint32_t tkr_geometry_get_gl_name_(tkr_site site, tkr_geometry geometry, const char *name);
#define tkr_geometry_get_gl_name(...) tkr_geometry_get_gl_name_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
