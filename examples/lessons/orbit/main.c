// Lesson 7: an orbit camera. The mouse changes two angles and a distance, and the camera's place
// follows from those. The knot is a parametric surface: a function of two numbers.
#include <tukor/tukor.h>

static vec3s trefoil(float t) {
    const vec3s point = {{sinf(t) + 2 * sinf(2 * t), cosf(t) - 2 * cosf(2 * t), -sinf(3 * t)}};
    return glms_vec3_scale(point, 0.5f);
}

// u goes round the tube, and v along it.
static vec3s tube(float u, float v, void *user_data) {
    (void)user_data;
    const float t = 2 * GLM_PIf * v;
    const vec3s onwards = glms_vec3_sub(trefoil(t + 0.01f), trefoil(t - 0.01f));
    const vec3s spoke = glms_vec3_scale_as(glms_vec3_cross(onwards, GLMS_ZUP), 0.25f);
    return glms_vec3_add(trefoil(t), glms_vec3_rotate(spoke, 2 * GLM_PIf * u, onwards));
}

// Red for x, green for y and blue for z.
static void mark_axes(tkr_scene scene) {
    tkr_program unlit = tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag");
    tkr_mesh bead = tkr_mesh_new(tkr_material_new(unlit), tkr_geometry_sphere(24));
    const vec3s axes[] = {GLMS_XUP, GLMS_YUP, GLMS_ZUP};
    for (int i = 0; i < 3; i++) {
        tkr_object mark = tkr_object_new(scene, bead);
        tkr_object_set_position(mark, glms_vec3_scale(axes[i], 2));
        tkr_object_set_scale(mark, glms_vec3_fill(0.1f));
        tkr_set(mark, "tint", glms_vec3_maxv(axes[i], glms_vec3_fill(0.2f)));
    }
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Orbit", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_material gold = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(gold, "baseColor", 1.0f, 0.68f, 0.22f);
    tkr_set(gold, "specularColor", 0.6f, 0.6f, 0.5f);
    tkr_geometry knot = tkr_geometry_surface(
        &(tkr_surface_desc){.position = tube, .u_segments = 24, .v_segments = 160});
    tkr_object_new(scene, tkr_mesh_new(gold, knot));
    mark_axes(scene);
    tkr_light_directional(scene, (vec3s){{-1, -2, -2}}, (vec3s){{0.9f, 0.9f, 0.9f}});
    tkr_light_directional(scene, (vec3s){{2, 1, 1}}, (vec3s){{0.4f, 0.4f, 0.7f}});

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_orbit orbit = {.distance = 6.5f, .yaw = glm_rad(30), .pitch = glm_rad(20)};

    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);

        // Lines are collected during a frame, and drawn together.
        tkr_lines_add_grid(8, 0.5f, (vec3s){{0.2f, 0.24f, 0.33f}});
        tkr_lines_add_axes((tkr_object){0}, 1.9f);
        tkr_lines_draw(camera, &(tkr_line_style){.width = 1.5f});

        tkr_text_draw(16, 12, NULL, "Drag: turn\nRight drag: move\nWheel: zoom");
        tkr_text_printf(16, 12, &(tkr_text_style){.anchor = TKR_ANCHOR_BOTTOM_RIGHT},
                        "yaw %.0f°  pitch %.0f°  distance %.1f", glm_deg(orbit.yaw),
                        glm_deg(orbit.pitch), orbit.distance);
    }
    return tkr_close();
}
