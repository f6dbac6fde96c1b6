// A colonnade in the evening sun. The shadows are sharp at the first pillar and reach the last.
#include <tukor/tukor.h>

static tkr_material matt(tkr_program program, float red, float green, float blue) {
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "baseColor", red, green, blue);
    return material;
}

static void place(tkr_scene scene, tkr_mesh mesh, vec3s position, vec3s scale) {
    tkr_object object = tkr_object_new(scene, mesh);
    tkr_object_set_position(object, position);
    tkr_object_set_scale(object, scale);
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Shadows", .samples = 4});
    tkr_set_clear_color(0.62f, 0.74f, 0.9f, 1);

    tkr_program phong = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_material stone = matt(phong, 0.95f, 0.9f, 0.82f);
    tkr_mesh pillar = tkr_mesh_new(stone, tkr_geometry_cylinder(24));
    tkr_mesh slab = tkr_mesh_new(stone, tkr_geometry_cube());
    tkr_mesh ground = tkr_mesh_new(matt(phong, 0.85f, 0.7f, 0.5f), tkr_geometry_plane(1));
    tkr_mesh ring = tkr_mesh_new(matt(phong, 0.85f, 0.2f, 0.12f), tkr_geometry_torus(0.25f, 0));

    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.3f, 0.36f, 0.5f);
    place(scene, ground, GLMS_VEC3_ZERO, (vec3s){{400, 1, 400}});
    for (int row = 0; row < 30; row++) {
        const float z = -4.0f * (float)row;
        place(scene, pillar, (vec3s){{-4, 2.5f, z}}, (vec3s){{0.4f, 2.5f, 0.4f}});
        place(scene, pillar, (vec3s){{4, 2.5f, z}}, (vec3s){{0.4f, 2.5f, 0.4f}});
        place(scene, slab, (vec3s){{0, 5.25f, z}}, (vec3s){{4.8f, 0.25f, 0.5f}});
    }
    tkr_object spinner = tkr_object_new(scene, ring);
    tkr_object_set_position(spinner, (vec3s){{0, 1.5f, 2}});

    tkr_light sun =
        tkr_light_directional(scene, (vec3s){{1, -0.8f, -0.35f}}, (vec3s){{1.05f, 0.9f, 0.65f}});
    tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .reach = 128});
    tkr_add(scene, shadow);

    tkr_camera camera = tkr_camera_perspective(glm_rad(55), 0.1f, 1000);
    while (tkr_frame()) {
        const float time = (float)tkr_get_time();
        tkr_object_set_euler(spinner, 0, 1.2f, time - 0.7f);
        tkr_camera_look_at(camera, (vec3s){{2.5f * cosf(time / 4), 3, 10}}, (vec3s){{0, 1.5f, 0}});

        tkr_shadow_update(shadow, scene, camera);
        tkr_draw(scene, camera);
    }
    return tkr_close();
}
