// The lecture's program: one shader pair, two materials, and a parent that carries its children.
// The shaders are in the course's dialect, which multiplies v * M.
#include <tukor/tukor.h>

static tkr_mesh tinted_cube(tkr_program program, tkr_texture texture, vec3s color) {
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "solidColor", color);
    tkr_set(material, "colorTexture", texture);
    return tkr_mesh_new(material, tkr_geometry_cube());
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Textured", .row_vectors = true, .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_program program = tkr_program_load("trafo.vert", "textured.frag");
    tkr_texture tile = tkr_texture_load("tile.png");
    tkr_mesh orange = tinted_cube(program, tile, (vec3s){{1, 0.6f, 0.25f}});
    tkr_mesh blue = tinted_cube(program, tile, (vec3s){{0.4f, 0.75f, 1}});

    tkr_scene scene = tkr_scene_new();
    tkr_object hub = tkr_object_new(scene, orange);
    for (int i = 0; i < 8; i++) {
        const float angle = (float)i * GLM_PI_4f;
        tkr_object moon = tkr_object_new(scene, blue);
        tkr_object_set_parent(moon, hub);
        tkr_object_set_position(moon, (vec3s){{3 * cosf(angle), 0, 3 * sinf(angle)}});
        tkr_object_set_euler(moon, angle, 0.5f, 0);
        tkr_object_set_scale(moon, (vec3s){{0.4f, 0.4f, 0.4f}});
    }

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{4, 4.5f, 6}}, (vec3s){{0, -0.4f, 0}});

    while (tkr_frame()) {
        tkr_object_set_euler(hub, 0, 0, 0.4f * (float)tkr_get_time());
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
