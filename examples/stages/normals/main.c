// A geometry shader turns each triangle of a ring into a short line that shows its normal.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Normals", .samples = 4});
    tkr_set_clear_color(0.1f, 0.11f, 0.14f, 1);

    tkr_material surface = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(surface, "baseColor", 0.2f, 0.4f, 0.9f);
    tkr_material lines = tkr_material_new(tkr_program_new(&(tkr_program_desc){
        .vertex_path = "normals.vert",
        .geometry_path = "normals.geom",
        .fragment_path = "normals.frag",
    }));
    tkr_set(lines, "lineLength", 0.25f);

    // The object has two meshes, which draw the same geometry in two ways.
    tkr_scene scene = tkr_scene_new();
    tkr_geometry torus = tkr_geometry_torus(0.35f, 32);
    tkr_object ring = tkr_object_new(scene, tkr_mesh_new(surface, torus));
    tkr_add(ring, tkr_mesh_new(lines, torus));
    tkr_light_directional(scene, (vec3s){{0.6f, -1, -1}}, (vec3s){{0.85f, 0.85f, 0.8f}});

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 2.8f, 3.4f}}, (vec3s){{0, -0.1f, 0}});
    while (tkr_frame()) {
        tkr_object_rotate(ring, 0.3f * tkr_get_time_step(), GLMS_YUP);
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
