// An orange cube. "solidColor" is declared in solid.frag, and nowhere in C.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Solid colour"});

    tkr_material orange = tkr_material_new(tkr_program_load("trafo.vert", "solid.frag"));
    tkr_set(orange, "solidColor", 1.0f, 0.5f, 0.2f);

    tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(orange, tkr_geometry_cube()));

    tkr_camera camera = tkr_camera_perspective(glm_rad(60), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{3, 2, 4}}, GLMS_VEC3_ZERO);

    while (tkr_frame())
        tkr_draw(scene, camera);
    return tkr_close();
}
