// Shows a model: model_viewer [FILE]. Drag to turn it, and scroll to zoom. R reads the file again.
#include <tukor/tukor.h>

#include <stdio.h>

static void describe(tkr_model model, const char *path) {
    const tkr_model_info info = tkr_model_get_info(model);
    const vec3s size = glms_vec3_sub(info.max, info.min);
    printf("%s: %zu triangles, %g x %g x %g\n", path, info.triangles, size.x, size.y, size.z);
    for (size_t i = 0; i < info.meshes; i++) {
        printf("  mesh %zu \"%s\", material \"%s\"\n", i, tkr_model_get_mesh_name(model, i),
               tkr_model_get_material_name(model, i));
    }
}

// Files come in any size, so this fits each into a sphere of radius 1 round the origin.
static tkr_object spawn_fitted(const char *path, tkr_scene scene) {
    tkr_model model = tkr_model_load(path);
    describe(model, path);
    const tkr_model_info info = tkr_model_get_info(model);
    const float diameter = glms_vec3_distance(info.min, info.max);
    const float scale = diameter > 0 ? 2 / diameter : 0.5f;

    tkr_object root = tkr_model_spawn(model, scene);
    tkr_object_set_scale(root, glms_vec3_broadcast(scale));
    tkr_object_set_position(root, glms_vec3_scale(glms_vec3_center(info.min, info.max), -scale));
    tkr_destroy(model); // the objects keep what they use
    return root;
}

int main(int argc, char **argv) {
    tkr_arguments_to_utf8(argc, argv);
    const char *path = argc > 1 ? argv[1] : "lighthouse.obj";
    tkr_open(&(tkr_config){.title = "Model viewer", .samples = 4});
    tkr_set_clear_color(0.16f, 0.2f, 0.28f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, (vec3s){{1, -2, -2}}, (vec3s){{0.9f, 0.85f, 0.75f}});
    tkr_light_directional(scene, (vec3s){{-2, 0.5f, 1}}, (vec3s){{0.3f, 0.35f, 0.45f}});
    tkr_object shown = spawn_fitted(path, scene);

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.02f, 50);
    tkr_orbit orbit = {.distance = 2.8f, .yaw = 0.5f, .pitch = 0.3f};
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_R)) {
            tkr_destroy(shown);
            shown = spawn_fitted(path, scene);
        }
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);
        tkr_text_draw(
            16, 12,
            &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}, .anchor = TKR_ANCHOR_BOTTOM_LEFT},
            "Drag: turn   Wheel: zoom\nR: read the file again");
    }
    return tkr_close();
}
