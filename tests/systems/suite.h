#ifndef TUKOR_TESTS_SYSTEMS_SUITE_H
#define TUKOR_TESTS_SYSTEMS_SUITE_H

#include "base/array.h"
#include "support/shapes.h"
#include "types.h"

void add_binding_tests(Suite *suite);
void add_component_tests(Suite *suite);
void add_index_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_name_tests(Suite *suite);
void add_parallel_tests(Suite *suite);
void add_picking_tests(Suite *suite);
void add_scatter_tests(Suite *suite);
void add_system_tests(Suite *suite);

#define VEC3(x, y, z) ((vec3s){{x, y, z}})

#define assert_near(vector, x, y, z) \
    ck_assert_float_lt(glms_vec3_distance(vector, VEC3(x, y, z)), 1e-4F)

static inline tkr_object new_pivot(tkr_scene scene) {
    return tkr_object_new(scene, (tkr_mesh){0});
}

tkr_mesh plain_mesh(tkr_geometry geometry);

// A quad whose gameObject has these members, drawn in this colour.
#define mesh_showing(members, color)                                                           \
    tkr_mesh_new(                                                                              \
        tkr_material_new(tkr_program_from_text(                                                \
            PLACING_VERTEX_WITH(members),                                                      \
            FRAGMENT("uniform struct { mat4 modelMatrix; " members " } gameObject;", color))), \
        tkr_geometry_quad())

vec3s random_vector(uint64_t *seed, float reach);

// Calls `run` for the objects of the scene that have a counter.
void run_over_counters(tkr_scene scene, tkr_system_callback run, bool parallel, void *user_data);

#endif
