// Live editing. Click an object and change its values, or save glaze.frag or tile.png, and the
// picture follows. "Save" writes the material back to glaze.json. F1 hides the panels.
#include <tukor/inspector.h>
#include <tukor/tukor.h>

#include <math.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Inspector", .width = 1200, .height = 640, .samples = 4});
    tkr_inspector_enable();
    tkr_set_clear_color(0.16f, 0.18f, 0.23f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{-0.5f, -1, -0.7f}}, (vec3s){{0.9f, 0.85f, 0.8f}});

    tkr_material glaze = tkr_material_load("glaze.json");
    tkr_object ring = tkr_object_new(scene, tkr_mesh_new(glaze, tkr_geometry_torus(0.35f, 64)));
    tkr_object_set_name(ring, "ring");
    tkr_object_set_euler(ring, 0.3f, 0.4f, 0);
    tkr_inspector_select(ring);

    tkr_material clay = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_mesh bead = tkr_mesh_new(clay, tkr_geometry_sphere(24));
    for (int i = 0; i < 24; i++) {
        const float angle = (float)i * GLM_PIf / 12;
        tkr_object object = tkr_object_new(scene, bead);
        tkr_object_set_name(object, "bead");
        tkr_object_set_position(object, (vec3s){{1.8f * cosf(angle), -1, 1.8f * sinf(angle)}});
        tkr_object_set_scale(object, glms_vec3_broadcast(0.17f));
        tkr_set(object, "tint", 0.9f, 0.55f + 0.3f * sinf(angle), 0.4f + 0.3f * cosf(angle));
    }

    tkr_camera camera = tkr_camera_perspective(glm_rad(45), 0.1f, 100);
    tkr_orbit orbit = {.target = {{0.55f, -0.4f, 0}}, .distance = 7, .pitch = 0.45f};
    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);
        tkr_text_draw(0, 12, &(tkr_text_style){.anchor = TKR_ANCHOR_BOTTOM},
                      "Click: select   Drag: turn   F1: panels");
    }
    return tkr_close();
}
