// Lesson 9: Phong's lighting, written out in phong.frag. From left to right the balls get glossier;
// the top row shows the diffuse term alone, the middle one the specular, and the bottom one both.
#include <tukor/tukor.h>

static void add_ball(tkr_scene scene, tkr_program program, tkr_geometry sphere, int column,
                     int row) {
    const vec3s colors[] = {
        {{0.9f, 0.25f, 0.2f}},  {{0.95f, 0.6f, 0.15f}}, {{0.35f, 0.8f, 0.3f}},
        {{0.15f, 0.65f, 0.9f}}, {{0.6f, 0.4f, 0.95f}},
    };
    // Materials share one program, and each has values of its own.
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "diffuseColor", row == 1 ? glms_vec3_fill(0.03f) : colors[column]);
    tkr_set(material, "specularColor", glms_vec3_fill(row == 0 ? 0 : 0.8f));
    tkr_set(material, "shininess", powf(3, (float)column + 1));

    tkr_object ball = tkr_object_new(scene, tkr_mesh_new(material, sphere));
    tkr_object_set_position(ball, (vec3s){{2.4f * (float)(column - 2), 2.3f * (float)(1 - row)}});
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Phong", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_program program = tkr_program_load("phong.vert", "phong.frag");
    tkr_geometry sphere = tkr_geometry_sphere(48);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 5; column++)
            add_ball(scene, program, sphere, column, row);

    // A light supplies lights[0], and its scene hands it to every draw.
    tkr_light sun = tkr_light_directional(scene, (vec3s){{1, -1, -1}}, GLMS_VEC3_ONE);
    tkr_set(scene, "ambientColor", 0.14f, 0.16f, 0.24f);

    tkr_camera camera = tkr_camera_perspective(glm_rad(20), 0.1f, 100);
    tkr_orbit orbit = {.distance = 22};

    while (tkr_frame()) {
        tkr_light_set_direction(sun, (vec3s){{cosf((float)tkr_get_time()), -0.9f, -1.2f}});
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);
        tkr_text_draw(16, 12, NULL, "Drag: turn   Wheel: zoom");
    }
    return tkr_close();
}
