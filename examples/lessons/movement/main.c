// Lesson 5: movement. Objects in a scene compute their own matrices, and move in update callbacks.
// Speeds are per second and multiplied by the time step, so the frame rate does not matter.
#include <tukor/tukor.h>

enum {
    BALL_COUNT = 14
};

static const float gravity = 9.81f;
static const float ball_radius = 0.4f;

static void drive(tkr_object car, float time_step, void *user_data) {
    (void)user_data;
    const float throttle = (float)(tkr_key_held(TKR_KEY_UP) - tkr_key_held(TKR_KEY_DOWN));
    const float steering = (float)(tkr_key_held(TKR_KEY_LEFT) - tkr_key_held(TKR_KEY_RIGHT));
    tkr_object_rotate(car, 2.5f * steering * time_step, GLMS_YUP);

    // Ahead is the car's own -z, turned as the car is.
    const vec3s ahead = glms_quat_rotatev(tkr_object_get_rotation(car), (vec3s){{0, 0, -1}});
    tkr_object_translate(car, glms_vec3_scale(ahead, 5 * throttle * time_step));
}

// Each ball's user data is its upward speed.
static void bounce(tkr_object ball, float time_step, void *user_data) {
    float *speed = user_data;
    *speed -= gravity * time_step;
    vec3s position = tkr_object_get_position(ball);
    position.y += *speed * time_step;
    if (position.y < ball_radius) {
        position.y = ball_radius;
        *speed = 6;
    }
    tkr_object_set_position(ball, position);
}

static tkr_object add(tkr_scene scene, tkr_mesh mesh, vec3s position, vec3s scale, vec3s tint) {
    tkr_object object = tkr_object_new(scene, mesh);
    tkr_object_set_position(object, position);
    tkr_object_set_scale(object, scale);
    tkr_set(object, "tint", tint);
    return object;
}

// The parts are children of an invisible pivot, so moving that moves them all.
static tkr_object add_car(tkr_scene scene, tkr_material paint) {
    tkr_object car = tkr_object_new(scene, (tkr_mesh){0});
    tkr_mesh box = tkr_mesh_new(paint, tkr_geometry_cube());
    tkr_object_set_parent(add(scene, box, (vec3s){{0, 0.6f, 0}}, (vec3s){{0.7f, 0.25f, 1.3f}},
                              (vec3s){{1, 0.35f, 0.2f}}),
                          car);
    tkr_object_set_parent(add(scene, box, (vec3s){{0, 1.08f, 0.25f}}, (vec3s){{0.6f, 0.23f, 0.6f}},
                              (vec3s){{0.75f, 0.9f, 1}}),
                          car);
    tkr_mesh tyre = tkr_mesh_new(paint, tkr_geometry_cylinder(24));
    for (int i = 0; i < 4; i++) {
        const vec3s place = {{i % 2 ? 0.72f : -0.72f, 0.36f, i / 2 ? 0.8f : -0.8f}};
        tkr_object wheel =
            add(scene, tyre, place, (vec3s){{0.36f, 0.14f, 0.36f}}, glms_vec3_fill(0.18f));
        tkr_object_set_euler(wheel, GLM_PI_2f, 0, 0);
        tkr_object_set_parent(wheel, car);
    }
    return car;
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Movement", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{-1, -2, -1.5f}}, GLMS_VEC3_ONE); // more in lesson 9
    tkr_material paint = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    add(scene, tkr_mesh_new(paint, tkr_geometry_cylinder(96)), (vec3s){{0, -0.2f, 0}},
        (vec3s){{6, 0.2f, 6}}, (vec3s){{0.33f, 0.39f, 0.5f}});

    tkr_object car = add_car(scene, paint);
    tkr_object_set_euler(car, 0, 0, 2.2f);
    tkr_object_on_update(car, drive);

    tkr_mesh sphere = tkr_mesh_new(paint, tkr_geometry_sphere(32));
    float speeds[BALL_COUNT] = {0};
    for (int i = 0; i < BALL_COUNT; i++) {
        const float angle = 2 * GLM_PIf * (float)i / (float)BALL_COUNT;
        const vec3s place = {{5 * cosf(angle), 1.3f + 0.9f * sinf(2 * angle), 5 * sinf(angle)}};
        const vec3s tint = {{0.7f + 0.3f * cosf(angle), 0.8f, 0.7f - 0.3f * cosf(angle)}};
        tkr_object ball = add(scene, sphere, place, glms_vec3_fill(ball_radius), tint);
        tkr_object_set_user_data(ball, &speeds[i]);
        tkr_object_on_update(ball, bounce);
    }

    tkr_camera camera = tkr_camera_perspective(glm_rad(35), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 7.5f, 13}}, (vec3s){{0, -0.4f, 0}});

    while (tkr_frame()) {
        tkr_scene_update(scene);
        tkr_draw(scene, camera);
        tkr_text_draw(16, 12, NULL, "Arrow keys: drive");
    }
    return tkr_close();
}
