// Firs in the wind. Those that look small are drawn as impostors, of two triangles each.
// Hold O to see the overdraw.
#include <tukor/tukor.h>

enum {
    TREE_COUNT = 2500,
    TIERS = 5
};

static const float HEIGHT = 6;

// A stack of ragged cones: the outline goes in and out once for each tier.
static vec3s fir(float u, float v, void *user_data) {
    (void)user_data;
    const float step = roundf(v * 2 * (float)TIERS);
    const float angle = 2 * GLM_PIf * u;
    const bool is_rim = (int)step % 2 == 1;
    const float rise = is_rim ? (step - 0.6f) / (2 * TIERS + 1) : v;
    const float radius = (is_rim ? 1.7f + 0.2f * cosf(7 * angle) : 0.7f) * (1 - rise);
    return (vec3s){{radius * sinf(angle), HEIGHT * rise, radius * cosf(angle)}};
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Forest", .samples = 4});
    tkr_set_clear_color(0.66f, 0.78f, 0.92f, 1);

    tkr_material needles = tkr_foliage_new(&(tkr_foliage_desc){
        .color = {{0.3f, 0.52f, 0.22f}}, .color_variation = 0.5f, .height = HEIGHT, .sway = 0.5f});
    tkr_mesh tree =
        tkr_mesh_new(needles, tkr_geometry_surface(&(tkr_surface_desc){
                                  .position = fir, .u_segments = 14, .v_segments = 2 * TIERS}));
    tkr_mesh impostor = tkr_impostor_bake(tree, NULL);
    tkr_mesh_set_lod(tree, &(tkr_lod_desc){.levels = {{.screen_size = 0.12f, .mesh = impostor}}});

    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0.35f, 0.42f, 0.55f);
    tkr_material grass = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(grass, "baseColor", 0.55f, 0.58f, 0.3f);
    tkr_object_new(scene, tkr_mesh_new(grass, tkr_geometry_infinite_plane()));

    // Steps of the golden ratio spread the trees evenly over a wedge in front of the camera.
    for (int i = 0; i < TREE_COUNT; i++) {
        const float distance = 5 * sqrtf((float)i + 8);
        const float bearing = 2 * fmodf(0.618034f * (float)i, 1) - 1;
        tkr_object object = tkr_object_new(scene, tree);
        tkr_object_set_position(object,
                                (vec3s){{distance * sinf(bearing), 0, -distance * cosf(bearing)}});
        tkr_object_set_euler(object, 0, 0, (float)i);
        tkr_object_set_scale(object, glms_vec3_broadcast(0.9f + 0.3f * sinf((float)(i * i))));
    }

    tkr_light sun =
        tkr_light_directional(scene, (vec3s){{1, -0.8f, -0.3f}}, (vec3s){{1.05f, 0.92f, 0.65f}});
    tkr_shadow shadow = tkr_shadow_new(
        &(tkr_shadow_desc){.light = sun, .resolution = 1024, .reach = 300, .cached = 2});
    tkr_add(scene, shadow);

    tkr_camera camera = tkr_camera_perspective(glm_rad(50), 0.5f, 2000);
    tkr_camera_look_at(camera, (vec3s){{0, 11, 2}}, (vec3s){{0, 2, -30}});
    while (tkr_frame()) {
        tkr_shadow_update(shadow, scene, camera);
        if (tkr_key_held(TKR_KEY_O))
            tkr_draw_overdraw(scene, camera);
        else
            tkr_draw(scene, camera);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "Hold O: show the overdraw");
    }
    return tkr_close();
}
