// A first Tukor program. Change it, and the two shaders beside it, into your own.
#include <tukor/tukor.h>
#ifdef HAS_INSPECTOR
#include <tukor/inspector.h>
#endif

int main(void) {
    // For shaders that multiply v * M, add .row_vectors = true.
    tkr_open(&(tkr_config){.title = "Homework", .no_raw_gl = true, .common_names = true});
#ifdef HAS_INSPECTOR
    tkr_inspector_enable();
#endif
    tkr_set_clear_color(0.1f, 0.12f, 0.16f, 1);

    // "solidColor" is declared in lit.frag. Add a member there, and set it here.
    tkr_material orange = tkr_material_new(tkr_program_load("trafo.vert", "lit.frag"));
    tkr_set(orange, "solidColor", 1.0f, 0.5f, 0.2f);

    tkr_scene scene = tkr_scene_new();
    tkr_object cube = tkr_object_new(scene, tkr_mesh_new(orange, tkr_geometry_cube()));
    tkr_light_directional(scene, (vec3s){{-1, -3, -2}}, (vec3s){{1, 1, 1}});

    tkr_camera camera = tkr_camera_perspective(glm_rad(60), 0.1f, 100);
    tkr_orbit orbit = {.distance = 6, .pitch = 0.5f};

    while (tkr_frame()) {
        tkr_scene_update(scene); // plays animations, and runs update callbacks and systems
        tkr_orbit_update(&orbit, camera);
        tkr_object_rotate(cube, 0.5f * tkr_get_time_step(), (vec3s){{0, 1, 0}});
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
