#include "suite.h"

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

void run_over_counters(tkr_scene scene, tkr_system_callback run, bool parallel, void *user_data) {
    const tkr_system system = tkr_system_new(scene, &(tkr_system_desc){.run = run,
                                                                       .with = {TKR_TYPE(counter)},
                                                                       .parallel = parallel,
                                                                       .user_data = user_data});
    tkr_system_run(system, 1);
    if (tkr_ok(system))
        tkr_destroy(system);
}

void add_tests(Suite *suite) {
    add_binding_tests(suite);
    add_component_tests(suite);
    add_index_tests(suite);
    add_memory_tests(suite);
    add_name_tests(suite);
    add_parallel_tests(suite);
    add_picking_tests(suite);
    add_scatter_tests(suite);
    add_system_tests(suite);
}
