// Marble from noise. Its shader runs once, at the start, and the picture is kept as a texture.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Marble", .samples = 4});
    tkr_set_clear_color(0.1f, 0.11f, 0.14f, 1);

    tkr_material veins = tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "marble.frag"));
    tkr_set(veins, "veinColor", 0.05f, 0.3f, 0.26f);
    tkr_texture marble = tkr_texture_bake(veins, &(tkr_bake_desc){.width = 512});

    tkr_material stone = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(stone, "colorTexture", marble);
    tkr_set(stone, "textureScale", 3, 1); // the noise tiles, so the seams do not show
    tkr_set(stone, "specularColor", 0.5f, 0.5f, 0.5f);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{0.6f, -1, -1}}, (vec3s){{0.85f, 0.85f, 0.8f}});
    tkr_object ring = tkr_object_new(scene, tkr_mesh_new(stone, tkr_geometry_torus(0.45f, 96)));

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 2.6f, 3.2f}}, (vec3s){{0, -0.15f, 0}});
    while (tkr_frame()) {
        tkr_object_rotate(ring, 0.3f * tkr_get_time_step(), GLMS_YUP);
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
