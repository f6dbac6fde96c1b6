// Lesson 6: a textured cube. Each vertex names a place in an image, and each pixel looks up the
// place in between. The depth test, which is on by default, keeps the far faces behind.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Textured cube", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    // A texture is set like any other value. Tukor finds it a texture unit.
    tkr_material wood = tkr_material_new(tkr_program_load("textured.vert", "textured.frag"));
    tkr_set(wood, "colorTexture", tkr_texture_load("crate.png"));

    tkr_scene scene = tkr_scene_new();
    tkr_object crate = tkr_object_new(scene, tkr_mesh_new(wood, tkr_geometry_cube()));

    // The angle from the bottom of the view to its top, and the nearest and furthest depth drawn.
    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 2.6f, 4.8f}}, (vec3s){{0, -0.15f, 0}});

    while (tkr_frame()) {
        tkr_object_set_euler(crate, 0, 0, 0.6f + 0.5f * (float)tkr_get_time());
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
