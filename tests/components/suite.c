// Lists the test cases of this folder.
#include "suite.h"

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
    add_field_tests(suite);
    add_memory_tests(suite);
    add_parallel_tests(suite);
    add_system_tests(suite);
}
