// Lesson 10: a camera path. A spline runs smoothly through a few points. Measured by its length, it
// spaces the rings evenly and carries the camera at a steady speed. Space lets you fly by yourself.
#include <tukor/tukor.h>

enum {
    RING_COUNT = 40
};

static const vec3s points[] = {
    {{0, 2, 14}},   {{13, 3, 9}},   {{15, 7, -6}}, {{4, 4, -9}},
    {{-5, 2, -15}}, {{-16, 6, -7}}, {{-9, 3, 3}},  {{-11, 2, 12}},
};
static const tkr_path path = {points, sizeof points / sizeof *points, .closed = true};

static void add_rings(tkr_scene scene, tkr_material paint) {
    tkr_mesh hoop = tkr_mesh_new(paint, tkr_geometry_torus(0.07f, 64));
    const float length = tkr_path_get_length(&path);
    for (int i = 0; i < RING_COUNT; i++) {
        const float share = (float)i / (float)RING_COUNT;
        const tkr_path_point place = tkr_path_sample(&path, share * length);
        tkr_object ring = tkr_object_new(scene, hoop);
        tkr_object_set_position(ring, place.position);
        // A torus lies around its y axis, so turn that along the path.
        tkr_object_set_rotation(ring, glms_quat_from_vecs(GLMS_YUP, place.direction));
        const float hue = 4 * GLM_PIf * share;
        tkr_set(ring, "tint", 0.65f + 0.35f * cosf(hue), 0.65f + 0.35f * cosf(hue - 2.1f),
                0.65f + 0.35f * cosf(hue + 2.1f));
    }
}

static void add_ground(tkr_scene scene, tkr_program program) {
    tkr_material tiles = tkr_material_new(program);
    tkr_set(tiles, "colorTexture", tkr_texture_load("tiles.png"));
    tkr_set(tiles, "textureScale", 0.25f, 0.25f);
    tkr_set(tiles, "baseColor", 0.22f, 0.27f, 0.38f);
    tkr_object_new(scene, tkr_mesh_new(tiles, tkr_geometry_infinite_plane()));
}

// The same scene from above, in a corner of the window.
static void draw_map(tkr_scene scene, tkr_camera above, vec3s marker) {
    const tkr_size screen = tkr_get_screen_size();
    const int side = screen.height / 3;
    tkr_viewport_begin((tkr_rect){screen.width - side, 0, side, side});
    tkr_clear_depth();
    tkr_draw(scene, above);
    tkr_lines_add_circle(marker, GLMS_YUP, 1.8f, GLMS_VEC3_ONE);
    tkr_lines_draw(above, NULL);
    tkr_viewport_end();
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Camera path", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{0.3f, -2, -1}}, (vec3s){{0.6f, 0.6f, 0.6f}});
    tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_set(scene, "ambientColor", 0.55f, 0.55f, 0.6f);
    add_rings(scene, tkr_material_new(program));
    add_ground(scene, program);

    tkr_camera camera = tkr_camera_perspective(glm_rad(65), 0.1f, 1000);
    tkr_follow follow = {.path = path, .speed = 5, .distance = 0.1f};
    tkr_camera above = tkr_camera_orthographic(38, 0, 100);
    tkr_camera_look_at(above, (vec3s){{0, 50, 0}}, GLMS_VEC3_ZERO);

    bool is_free = false;
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_SPACE))
            is_free = !is_free;
        if (is_free)
            tkr_fly_update(NULL, camera);
        else
            tkr_follow_update(&follow, camera);

        tkr_draw(scene, camera);
        draw_map(scene, above, tkr_camera_get_position(camera));
        tkr_text_draw(16, 12, NULL, is_free ? "W A S D Q E, drag: fly" : "Space: leave the path");
    }
    return tkr_close();
}
