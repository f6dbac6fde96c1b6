// Small helpers for tests that fill scenes with objects.
#ifndef TUKOR_TESTS_OBJECTS_H
#define TUKOR_TESTS_OBJECTS_H

#include "base/array.h"
#include "support/shapes.h"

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

#endif
