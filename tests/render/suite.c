// What the tests of this folder share, and the list of their cases.
#include "suite.h"

void add_row(tkr_scene scene, tkr_mesh mesh, tkr_object *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const tkr_object object = object_at(scene, mesh, 3 * (float)i, 0, 0);
        if (objects)
            objects[i] = object;
    }
}

void add_tests(Suite *suite) {
    add_change_tests(suite);
    add_culling_tests(suite);
    add_instancing_tests(suite);
    add_kernel_tests(suite);
    add_lone_tests(suite);
    add_no_raw_gl_tests(suite);
    add_order_tests(suite);
    add_streak_tests(suite);
    add_pool_tests(suite);
    add_random_scene_tests(suite);
    add_world_read_tests(suite);
    add_drawing_tests(suite);
}
