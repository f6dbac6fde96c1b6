// Small helpers for tests that fill scenes with objects.
#include "support/objects.h"

tkr_mesh plain_mesh(tkr_geometry geometry) {
    static tkr_program program;
    if (!tkr_ok(program))
        program = color_program();
    return tkr_mesh_new(tkr_material_new(program), geometry);
}

vec3s random_vector(uint64_t *seed, float reach) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = random_between(seed, -reach, reach);
    return vector;
}
