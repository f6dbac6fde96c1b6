// draw_scene FILE COPY: saves a file's scene again, and draws the copy through its first camera.
#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: draw_scene FILE COPY\n");
        return EXIT_FAILURE;
    }
    tkr_open(&(tkr_config){.width = 256, .height = 256});
    tkr_scene_save(tkr_scene_load(argv[1]), argv[2]);
    tkr_scene scene = tkr_scene_load(argv[2]);
    tkr_camera camera = tkr_scene_get_camera(scene, 0);
    if (!tkr_ok(camera)) {
        camera = tkr_camera_perspective(glm_rad(45), 0.1F, 100);
        tkr_camera_set_position(camera, (vec3s){{0, 0, 3}});
    }
    while (tkr_frame())
        tkr_draw(scene, camera);
    return tkr_close();
}
