// Calls on geometry, shapes, levels of detail and proxies.
#include "arguments.h"

#include <tukor/gl.h>

#define ATTRIBUTE_NAME ONE_OF("vertexPosition", "vertexNormal", "vertexColor", "offset")

enum {
    MAX_SCALARS = 16, // in one value of an attribute
    ROOM_TO_READ = 512,
};

// ---- Geometry

static const uint32_t *indices_below(size_t vertex_count, size_t count) {
    uint32_t *indices = room(count, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = below(vertex_count + 1) % (vertex_count > 0 ? (uint32_t)vertex_count : 1);
    if (count > 0 && is_odd())
        indices[0] = (uint32_t)vertex_count;
    return indices;
}

static const tkr_geometry_desc *geometry_desc(void) {
    tkr_geometry_desc *desc = room(1, sizeof *desc);
    const size_t count = 3 * COUNT;
    *desc = (tkr_geometry_desc){.vertex_count = count,
                                .positions = one_in(8) ? NULL : floats(3 * count),
                                .normals = FLAG ? floats(3 * count) : NULL,
                                .tex_coords = FLAG ? floats(2 * count) : NULL,
                                .primitive = OR_ZERO(ENUM(TKR_PRIMITIVE_POINTS)),
                                .instance_count = one_in(4) ? below(count + 1) : 0};
    if (FLAG) {
        desc->index_count = 3 * below(8) + is_odd();
        desc->indices = OR_NULL(indices_below(count, desc->index_count));
    }
    if (FLAG)
        desc->attributes[below(2)] = (tkr_attribute){.name = ATTRIBUTE_NAME,
                                                     .components = integer_between(1, 4),
                                                     .data = OR_NULL(floats(4 * count)),
                                                     .type = ENUM(TKR_ATTRIBUTE_INT32),
                                                     .stride = FLAG ? 0 : sizeof(vec4),
                                                     .per_instance = one_in(4)};
    return OR_NULL(desc);
}

static void on_draw(void *user_data) {
    (void)user_data;
    glBindVertexArray(0);
    glUseProgram(0);
    glEnable(GL_BLEND);
    act_in_callback("draw", 0);
}

MAKER(GEOMETRIES, 4, KEEP(tkr_geometry_new(geometry_desc())));
CALL(2, KEEP(tkr_geometry_from_callback(OR_NULL(on_draw), NULL)));
CALL(2,
     tkr_mesh_set_geometry(MESH, (tkr_geometry){KEEP(tkr_geometry_from_callback(on_draw, NULL))}));
CALL(4, tkr_geometry_update(GEOMETRY, geometry_desc()));
CALL(2, tkr_geometry_update_attribute(GEOMETRY, ATTRIBUTE_NAME, INDEX, COUNT,
                                      OR_NULL(floats(MAX_SCALARS *COUNT))));
CALL(1, tkr_geometry_set_instance_count(GEOMETRY, INDEX));
CALL(1, tkr_geometry_get_info(GEOMETRY), tkr_geometry_has_attribute(GEOMETRY, ATTRIBUTE_NAME));
CALL(1, read_text(tkr_geometry_get_attribute(GEOMETRY, integer_between(0, 3)).name));
CALL(1, tkr_geometry_read_floats(GEOMETRY, ATTRIBUTE_NAME, integer_between(1, 4),
                                 OUT(float, ROOM_TO_READ), ROOM_TO_READ));
CALL(1, tkr_geometry_read_triangles(GEOMETRY, OUT(uint32_t, 3 * COUNT), 3 * COUNT));
CALL(1, KEEP(tkr_geometry_copy(GEOMETRY)));
CALL(1, tkr_geometry_get_gl_name(GEOMETRY, FLAG ? NULL : ATTRIBUTE_NAME));

// ---- Shapes

#define SEGMENTS integer_between(3, 8)

static vec3s give_point(float u, float v, void *user_data) {
    (void)user_data;
    act_in_callback("surface", 0);
    return (vec3s){{u, one_in(16) ? FRACTION : 0, v}};
}

#define SURFACE \
    DESC(tkr_surface_desc, OR_NULL(give_point), FLAG ? give_point : NULL, NULL, SEGMENTS, SEGMENTS)

CALL(1, KEEP(FLAG ? tkr_geometry_quad() : tkr_geometry_target_quad()));
CALL(1, KEEP(FLAG ? tkr_geometry_fullscreen() : tkr_geometry_infinite_plane()));
CALL(1, KEEP(FLAG ? tkr_geometry_sphere(SEGMENTS) : tkr_geometry_plane(SEGMENTS)));
CALL(1, KEEP(FLAG ? tkr_geometry_cylinder(SEGMENTS) : tkr_geometry_cone(SEGMENTS)));
CALL(1, KEEP(tkr_geometry_torus(FRACTION, SEGMENTS)));
CALL(1, KEEP(tkr_geometry_surface(SURFACE)));

// ---- Levels of detail and proxies

static tkr_lod_level level_between(float low, float high) {
    tkr_lod_level level = {.screen_size = number_between(low, high)};
    if (FLAG)
        level.mesh = MESH;
    else if (FLAG)
        level.geometry = GEOMETRY;
    return level;
}

#define LOD                                                                       \
    DESC(tkr_lod_desc, {level_between(0.3F, 1), level_between(0.05F, 0.25F)},     \
         OR_ZERO(number_between(0, 0.04F)), OR_ZERO(FRACTION), OR_ZERO(FRACTION), \
         OR_ZERO(FRACTION))

// A budget that depends on the clock would make runs differ, so it is none or all.
#define HLOD                                                                         \
    DESC(tkr_hlod_desc, number_between(4, 64), OR_ZERO(POSITIVE), OR_ZERO(FRACTION), \
         one_in(4) ? 1e-9F : INFINITY, one_in(4) ? below(20000) : 0)

CALL(4, tkr_mesh_set_lod(MESH, one_in(8) ? NULL : LOD));
CALL(1, tkr_mesh_generate_lod(MESH));
CALL(1, KEEP(tkr_geometry_simplify(GEOMETRY, FRACTION)));
CALL(1, tkr_camera_set_detail_source(CAMERA, OR_EMPTY(tkr_camera, CAMERA)));
CALL(5, tkr_scene_set_hlod(SCENE, one_in(8) ? NULL : HLOD));
CALL(1, read_text(tkr_scene_get_hlod_info(SCENE).idle_reason));
