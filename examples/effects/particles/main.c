// A fountain of sparks that bounce off a ball and the floor, and its smoke. Space throws more.
#include <tukor/tukor.h>

static const vec3s BALL = {{1.6f, 0.8f, 0}};
static const float BALL_RADIUS = 0.8f;

static tkr_emitter make_sparks(void) {
    return tkr_emitter_new(&(tkr_emitter_desc){
        .capacity = 6000,
        .spawn = {.rate = 1500},
        .initialize = {.position = {{-1.5f, 0.1f, 0}},
                       .direction = {{0.35f, 1, 0}},
                       .spread = 0.16f,
                       .speed = {6, 8},
                       .lifetime = {2, 3},
                       .size = {0.05f, 0.1f}},
        .update = {.gravity = {{0, -9.8f, 0}},
                   .drag = 0.1f,
                   .colliders = {{TKR_COLLIDER_SPHERE, BALL, .radius = BALL_RADIUS, .bounce = 0.6f},
                                 {TKR_COLLIDER_PLANE, .bounce = 0.35f, .friction = 0.3f}}},
        .output = {.colors = {{{1, 0.9f, 0.6f, 1}}, {{1, 0.5f, 0.1f, 1}}, {{0.9f, 0.1f, 0, 0}}},
                   .color_count = 3,
                   .blend = TKR_BLEND_ADD},
    });
}

static tkr_emitter make_smoke(tkr_camera camera) {
    return tkr_emitter_new(&(tkr_emitter_desc){
        .spawn = {.rate = 50},
        .initialize =
            {.position = {{-1.5f, 0.3f, 0}}, .radius = 0.1f, .lifetime = {3, 4}, .size = {1}},
        .update = {.drag = 1.5f, .wind = {{-0.6f, 1.1f, 0}}, .turbulence = 0.9f},
        .output = {.sizes = {0.3f, 1.8f},
                   .size_count = 2,
                   .colors = {{{1, 0.6f, 0.3f, 0.2f}}, {{0.4f, 0.4f, 0.5f, 0.1f}}, {{0, 0, 0, 0}}},
                   .color_count = 3,
                   .blend = TKR_BLEND_ALPHA,
                   .sort_camera = camera},
    });
}

static tkr_scene make_scene(void) {
    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.06f, 0.07f, 0.12f);
    tkr_light_point(scene, (vec3s){{-0.5f, 2, 1}}, (vec3s){{2.2f, 1.3f, 0.6f}});
    tkr_material grey = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_object_new(scene, tkr_mesh_new(grey, tkr_geometry_infinite_plane()));
    tkr_object ball = tkr_object_new(scene, tkr_mesh_new(grey, tkr_geometry_sphere(0)));
    tkr_object_set_position(ball, BALL);
    tkr_object_set_scale(ball, glms_vec3_broadcast(BALL_RADIUS));
    return scene;
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Particles"});
    tkr_set_clear_color(0.04f, 0.05f, 0.09f, 1);
    tkr_camera camera = tkr_camera_perspective(glm_rad(45), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0.5f, 2.5f, 7}}, (vec3s){{0.3f, 1.4f, 0}});

    tkr_scene scene = make_scene();
    tkr_emitter sparks = make_sparks();
    tkr_emitter smoke = make_smoke(camera);
    tkr_add(scene, smoke);
    tkr_add(scene, sparks);

    // Three seconds in advance, so that the first frame finds the fountain playing.
    for (int step = 0; step < 180; step++) {
        tkr_emitter_update(sparks, 1 / 60.0f);
        tkr_emitter_update(smoke, 1 / 60.0f);
    }
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_SPACE))
            tkr_emitter_burst(sparks, 1000);
        tkr_emitter_update(sparks, tkr_get_time_step());
        tkr_emitter_update(smoke, tkr_get_time_step());
        tkr_draw(scene, camera);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "Space: more sparks");
    }
    return tkr_close();
}
