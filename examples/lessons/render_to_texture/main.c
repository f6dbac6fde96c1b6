// Lesson 8: render to texture. Each frame has two passes: one camera films the sculpture into a
// target, and the other sees the sculpture and three screens that show the film.
#include <tukor/tukor.h>

// Three rings, each carried by the one outside it.
static void add_rings(tkr_scene scene, tkr_material paint, tkr_object rings[3]) {
    const vec3s tints[] = {{{1, 0.45f, 0.25f}}, {{1, 0.85f, 0.3f}}, {{0.35f, 0.9f, 0.8f}}};
    tkr_mesh ring = tkr_mesh_new(paint, tkr_geometry_torus(0.11f, 48));
    for (int i = 0; i < 3; i++) {
        rings[i] = tkr_object_new(scene, ring);
        tkr_set(rings[i], "tint", tints[i]);
        if (i > 0) {
            tkr_object_set_parent(rings[i], rings[i - 1]);
            tkr_object_set_scale(rings[i], glms_vec3_fill(0.76f));
        }
    }
}

static void add_screens(tkr_scene scene, tkr_texture film) {
    tkr_material glass =
        tkr_material_new(tkr_program_load("tukor/unlit.vert", "tukor/textured.frag"));
    tkr_set(glass, "colorTexture", film);
    // A target's first row is at the bottom, unlike a file's. This quad allows for that.
    tkr_mesh panel = tkr_mesh_new(glass, tkr_geometry_target_quad());
    for (int i = -1; i <= 1; i++) {
        const float angle = 0.8f * (float)i;
        tkr_object screen = tkr_object_new(scene, panel);
        tkr_object_set_position(screen, (vec3s){{4.2f * sinf(angle), 1.45f, -4.2f * cosf(angle)}});
        tkr_object_set_euler(screen, 0, 0, -angle);
        tkr_object_set_scale(screen, (vec3s){{1.68f, 1.26f, 1}});
    }
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Render to texture", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_scene sculpture = tkr_scene_new();
    tkr_material paint = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_object rings[3];
    add_rings(sculpture, paint, rings);

    tkr_target film = tkr_target_new(&(tkr_target_desc){
        .width = 400, .height = 300, .samples = 4, .clear_color = {{0.2f, 0.3f, 0.6f, 1}}});

    // The screens have a scene of their own: a pass cannot read the texture that it draws into.
    tkr_scene screens = tkr_scene_new();
    add_screens(screens, tkr_target_get_color(film, 0));

    tkr_camera film_camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(film_camera, (vec3s){{2, 2.6f, 1}}, GLMS_VEC3_ZERO);
    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_orbit orbit = {.target = {{0, 0.6f, 0}}, .distance = 5.6f, .pitch = 0.12f};

    while (tkr_frame()) {
        const float angle = 0.7f + 0.5f * (float)tkr_get_time();
        for (int i = 0; i < 3; i++)
            tkr_object_set_euler(rings[i], i % 2 ? angle : 0, i % 2 ? 0 : angle, 0);
        tkr_orbit_update(&orbit, camera);

        tkr_target_begin(film);
        tkr_draw(sculpture, film_camera);
        tkr_target_end();

        tkr_draw(sculpture, camera);
        tkr_draw(screens, camera);
        tkr_text_draw(16, 12, NULL, "Drag: turn   Wheel: zoom");
    }
    return tkr_close();
}
