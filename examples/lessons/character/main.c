// Lesson 14: an animated character. Its file holds a skeleton, a skin that follows the joints, and
// clips that move them. Your code chooses the clips, and may then move any joint further.
#include <tukor/tukor.h>

static const char *const clips[] = {"Idle", "Walk", "Run", "Cheer"};
static const vec3s sunlight = {{0.5f, -1.5f, -1.6f}};

static tkr_material paint(float red, float green, float blue) {
    tkr_material material = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/pbr.frag"));
    tkr_set(material, "baseColor", red, green, blue);
    return material;
}

static tkr_scene build_stage(void) {
    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.3f, 0.32f, 0.4f);
    tkr_light_directional(scene, sunlight, (vec3s){{0.95f, 0.88f, 0.75f}});
    tkr_mesh disc = tkr_mesh_new(paint(0.1f, 0.14f, 0.22f), tkr_geometry_cylinder(64));
    tkr_object stage = tkr_object_new(scene, disc);
    tkr_object_set_position(stage, (vec3s){{0, -0.05f, 0}});
    tkr_object_set_scale(stage, (vec3s){{1, 0.05f, 1}});
    return scene;
}

// A joint is an object, so it can carry another one.
static void give_parcel(tkr_scene scene, tkr_object courier) {
    tkr_mesh box = tkr_mesh_new(paint(0.65f, 0.38f, 0.15f), tkr_geometry_cube());
    tkr_object parcel = tkr_object_new(scene, box);
    tkr_object_set_parent(parcel, tkr_animation_find_joint(courier, "Hand.L"));
    tkr_object_set_position(parcel, (vec3s){{0.02f, -0.16f, 0}});
    tkr_object_set_scale(parcel, (vec3s){{0.05f, 0.1f, 0.14f}});
}

static void choose_clips(tkr_object courier) {
    for (int i = 0; i < 4; i++)
        if (tkr_key_pressed((tkr_key)(TKR_KEY_1 + i)))
            tkr_animation_play_with(courier, clips[i], &(tkr_play_options){.fade = 0.3f});

    // With a mask, a clip moves only that joint and those below it. The legs go on as before.
    if (tkr_key_pressed(TKR_KEY_W))
        tkr_animation_play_with(courier, "Wave",
                                &(tkr_play_options){.fade = 0.2f, .mask = "Arm.R"});
    if (tkr_key_released(TKR_KEY_W))
        tkr_animation_stop(courier, "Wave", 0.2f);
}

static vec3s position_of(const tkr_joint_info *joint) {
    const float *column = joint->world_matrix[3];
    return (vec3s){{column[0], column[1], column[2]}};
}

static void add_skeleton_lines(tkr_object courier) {
    tkr_joint_info joints[32];
    const size_t count = tkr_animation_get_joints(courier, joints, 32);
    for (size_t i = 0; i < count && i < 32; i++)
        if (joints[i].parent >= 0)
            tkr_lines_add(position_of(&joints[i]), position_of(&joints[joints[i].parent]),
                          GLMS_VEC3_ONE);
}

int main(void) {
    tkr_open(&(tkr_config){.title = "A character", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);
    tkr_scene scene = build_stage();
    tkr_shadow shadow =
        tkr_shadow_new(&(tkr_shadow_desc){.direction = sunlight, .cascades = 1, .reach = 8});

    tkr_object courier = tkr_model_spawn(tkr_model_load("courier.glb"), scene);
    tkr_animation_play(courier, "Walk");
    tkr_object head = tkr_animation_find_joint(courier, "Head");
    give_parcel(scene, courier);

    tkr_camera camera = tkr_camera_perspective(glm_rad(35), 0.1f, 100);
    tkr_orbit orbit = {.target = {{0, 0.62f, 0}}, .distance = 4, .yaw = 0.7f, .pitch = 0.15f};

    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);
        choose_clips(courier);
        tkr_scene_update(scene); // the clips pose the joints
        // On top of that pose, the head turns a little towards the camera.
        tkr_object_rotate(head, 0.7f * sinf(orbit.yaw), GLMS_YUP);

        tkr_shadow_update(shadow, scene, camera);
        tkr_draw(scene, camera, shadow);
        if (tkr_key_held(TKR_KEY_S))
            add_skeleton_lines(courier);
        tkr_lines_draw(camera, &(tkr_line_style){.width = 3, .on_top = true});
        tkr_text_draw(16, 12, NULL,
                      "1: idle\n2: walk\n3: run\n4: cheer\nHold W: wave\nHold S: skeleton\n"
                      "Drag: turn");
    }
    return tkr_close();
}
