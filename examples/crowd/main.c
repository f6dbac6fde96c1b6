// A crowd of 300 characters, each in a pose of its own, in one draw call. The runners blend a walk
// and a run by their speed, and the others watch. A shader gives each jacket another colour.
#include <tukor/tukor.h>

enum {
    LANES = 5,
    RUNNERS_IN_A_LANE = 32,
    STANDS = 5
};
static const float inner_radius = 9, lane_width = 1.1f;

typedef struct {
    float radius, angle, speed;
} runner;
TKR_COMPONENT(runner);

// From 0 to 1. Multiples of an irrational number are spread evenly, and are the same everywhere.
static float next_fraction(void) {
    static int count;
    count++;
    return (float)fmod(count * count * 0.6180339887, 1);
}

static void place_on_circle(tkr_object object, float radius, float height, float angle, float yaw) {
    tkr_object_set_position(object, (vec3s){{radius * sinf(angle), height, radius * cosf(angle)}});
    tkr_object_set_euler(object, 0, 0, angle + yaw);
}

static void run_laps(const tkr_chunk *chunk) {
    runner *runners = tkr_chunk_column(chunk, runner);
    for (size_t i = 0; i < chunk->count; i++) {
        runners[i].angle += runners[i].speed / runners[i].radius * chunk->time_step;
        place_on_circle(chunk->objects[i], runners[i].radius, 0, runners[i].angle, GLM_PI_2f);
    }
}

static tkr_object spawn_person(tkr_model model, tkr_scene scene) {
    tkr_object person = tkr_model_spawn(model, scene);
    tkr_object_set_scale(person, glms_vec3_fill(0.85f + 0.2f * next_fraction()));
    const float hue = 2 * GLM_PIf * next_fraction();
    tkr_set(person, "jacketColor", 0.5f + 0.5f * cosf(hue), 0.45f + 0.4f * cosf(hue - 2.1f),
            0.5f + 0.5f * cosf(hue + 2.1f));
    return person;
}

// The two clips take the same time for a stride, so that their legs agree.
static void add_runner(tkr_object person, int lane, float angle) {
    const float effort = (float)lane / (LANES - 1);
    const float phase = next_fraction(), seconds = glm_lerp(0.8f, 0.56f, effort);
    const tkr_playback blend[] = {
        {"Walk", .time = 0.8f * phase, .speed = 0.8f / seconds, .weight = 1 - effort},
        {"Run", .time = 0.56f * phase, .speed = 0.56f / seconds, .weight = effort},
    };
    tkr_animation_set_playbacks(person, blend, 2);
    tkr_component_add(
        person, runner,
        {inner_radius + lane_width * ((float)lane + 0.5f), angle, glm_lerp(1.3f, 4.5f, effort)});
}

// The stands are round steps in the middle of the track.
static float radius_of_stand(int stand) {
    return inner_radius - 0.6f - 1.4f * (float)stand;
}

static float height_of_stand(int stand) {
    return 0.4f + 0.7f * (float)stand;
}

static void add_watcher(tkr_object person, int stand, float angle) {
    static const char *const clips[] = {"Idle", "Wave", "Cheer"};
    place_on_circle(person, radius_of_stand(stand) - 0.55f, height_of_stand(stand), angle,
                    next_fraction() - 0.5f);
    tkr_animation_play_with(person, clips[(int)(3 * next_fraction())],
                            &(tkr_play_options){.speed = 0.8f + 0.4f * next_fraction()});
    tkr_animation_set_time(person, 4 * next_fraction());
}

static void add_disc(tkr_scene scene, tkr_mesh mesh, float radius, float top, vec3s color) {
    tkr_object disc = tkr_object_new(scene, mesh);
    tkr_object_set_position(disc, (vec3s){{0, top - 2, 0}});
    tkr_object_set_scale(disc, (vec3s){{radius, 2, radius}});
    tkr_set(disc, "tint", color);
}

static void add_stadium(tkr_scene scene) {
    tkr_material matt = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/pbr.frag"));
    tkr_set(matt, "roughness", 1);
    tkr_mesh disc = tkr_mesh_new(matt, tkr_geometry_cylinder(128));
    // From the top down, so that no pixel is shaded and then covered.
    for (int stand = STANDS - 1; stand >= 0; stand--)
        add_disc(scene, disc, radius_of_stand(stand), height_of_stand(stand),
                 (vec3s){{0.62f, 0.6f, 0.56f}});
    for (int lane = 0; lane < LANES; lane++) {
        const float radius = inner_radius + lane_width * (float)(lane + 1);
        const float top = -0.01f * (float)lane;
        add_disc(scene, disc, radius - 0.04f, top, (vec3s){{0.56f, 0.17f, 0.09f}});
        add_disc(scene, disc, radius + 0.04f, top - 0.005f, GLMS_VEC3_ONE);
    }
    add_disc(scene, disc, 200, -0.1f, (vec3s){{0.17f, 0.33f, 0.07f}});
}

static void add_crowd(tkr_scene scene) {
    const tkr_model_options options = {.program =
                                           tkr_program_load("tukor/lit.vert", "jacket.frag")};
    const tkr_model model = tkr_model_load_with("courier.glb", &options);
    for (int lane = 0; lane < LANES; lane++)
        for (int i = 0; i < RUNNERS_IN_A_LANE; i++) {
            const float angle =
                2 * GLM_PIf * ((float)i + 0.5f * next_fraction()) / (float)RUNNERS_IN_A_LANE;
            add_runner(spawn_person(model, scene), lane, angle);
        }
    for (int stand = 0; stand < STANDS; stand++) {
        const int count = 42 - 7 * stand;
        for (int i = 0; i < count; i++)
            add_watcher(spawn_person(model, scene), stand, 2 * GLM_PIf * (float)i / (float)count);
    }
}

int main(void) {
    tkr_open(&(tkr_config){.title = "A crowd", .samples = 4, .no_raw_gl = true});
    tkr_set_clear_color(0.62f, 0.76f, 0.93f, 1);
    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.34f, 0.38f, 0.48f);
    tkr_light sun =
        tkr_light_directional(scene, (vec3s){{0.4f, -1, -0.8f}}, (vec3s){{1.1f, 1, 0.8f}});
    tkr_shadow shadow =
        tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .cascades = 1, .reach = 40});
    add_stadium(scene);
    add_crowd(scene);
    tkr_system_new(scene, &(tkr_system_desc){.run = run_laps, .with = {TKR_TYPE(runner)}});

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 1, 500);
    tkr_orbit orbit = {.target = {{0, 0.9f, 6}}, .distance = 16, .yaw = 0.45f, .pitch = 0.3f};
    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);
        tkr_scene_update(scene);
        tkr_shadow_update(shadow, scene, camera);
        const size_t draws_before = tkr_get_stats().draw_calls;
        tkr_draw(scene, camera, shadow);
        const size_t draws = tkr_get_stats().draw_calls - draws_before;
        tkr_text_printf(16, 12, &(tkr_text_style){.color = {{0.05f, 0.1f, 0.2f, 1}}},
                        "%zu draw calls for the stadium and the crowd   Drag: turn   Wheel: zoom",
                        draws);
    }
    return tkr_close();
}
