// draw_material FILE COPY: draws a lit sphere in a file's material, and saves the material again.
#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: draw_material FILE COPY\n");
        return EXIT_FAILURE;
    }
    tkr_open(&(tkr_config){.width = 256, .height = 256});
    tkr_material material = tkr_material_load(argv[1]);
    tkr_material_save(material, argv[2]);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{-0.5F, -1, -0.7F}}, GLMS_VEC3_ONE);
    tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_sphere(32)));
    tkr_camera camera = tkr_camera_perspective(glm_rad(45), 0.1F, 100);
    tkr_camera_set_position(camera, (vec3s){{0, 0, 3}});
    while (tkr_frame())
        tkr_draw(scene, camera);
    return tkr_close();
}
