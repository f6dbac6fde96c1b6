// Physically based rendering (PBR): metal and paint, from polished to matt, lit by an evening sky.
// Drag to look around.
#include <tukor/tukor.h>

enum {
    COLUMNS = 5
};

// With a photographed sky, this would be tkr_environment_load("sky.hdr").
static tkr_environment make_sunset(vec3s to_sun) {
    tkr_material sky = tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "sunset.frag"));
    tkr_set(sky, "toSun", to_sun);
    tkr_bake_desc cube = {.width = 512, .kind = TKR_TEXTURE_CUBE, .format = TKR_FORMAT_RGBA16F};
    return tkr_environment_new(&(tkr_environment_desc){.texture = tkr_texture_bake(sky, &cube)});
}

static void add_row(tkr_scene scene, tkr_program pbr, vec3s color, float metallic, float z) {
    for (int i = 0; i < COLUMNS; i++) {
        tkr_material material = tkr_material_new(pbr);
        tkr_set(material, "baseColor", color);
        tkr_set(material, "metallic", metallic);
        tkr_set(material, "roughness", 0.18f * (float)i);
        tkr_object ball = tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_sphere(48)));
        tkr_object_set_position(ball, (vec3s){{2.5f * (float)i - 5, 1, z}});
    }
}

static void add_floor_and_sky(tkr_scene scene) {
    tkr_material tiles = tkr_material_new(tkr_program_load("tukor/lit.vert", "tiles.frag"));
    tkr_set(tiles, "baseColor", 0.3f, 0.28f, 0.27f);
    tkr_set(tiles, "tileSize", 1.25f);
    tkr_object floor = tkr_object_new(scene, tkr_mesh_new(tiles, tkr_geometry_cube()));
    tkr_object_set_scale(floor, (vec3s){{7.5f, 0.2f, 5}});
    tkr_object_set_position(floor, (vec3s){{0, -0.2f, 0}});

    tkr_material sky =
        tkr_material_new(tkr_program_load("tukor/sky.vert", "tukor/environment.frag"));
    tkr_object backdrop = tkr_object_new(scene, tkr_mesh_new(sky, tkr_geometry_fullscreen()));
    tkr_object_set_layer(backdrop, 1); // where it casts no shadow
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Materials"});
    tkr_scene scene = tkr_scene_new();
    const vec3s to_sun = {{-1, 0.4f, 0.45f}};
    tkr_add(scene, make_sunset(to_sun));
    tkr_light sun =
        tkr_light_directional(scene, glms_vec3_negate(to_sun), (vec3s){{1.2f, 0.8f, 0.5f}});
    tkr_shadow shadow = tkr_shadow_new(
        &(tkr_shadow_desc){.light = sun, .resolution = 1024, .cascades = 1, .reach = 26});
    tkr_add(scene, shadow);

    tkr_program pbr = tkr_program_load("tukor/lit.vert", "tukor/pbr.frag");
    add_row(scene, pbr, (vec3s){{0.5f, 0.02f, 0.02f}}, 0, -3);
    add_row(scene, pbr, (vec3s){{1, 0.71f, 0.29f}}, 1, 0);
    add_row(scene, pbr, (vec3s){{0.9f, 0.9f, 0.92f}}, 1, 3);
    add_floor_and_sky(scene);

    tkr_post post = tkr_post_new(&(tkr_post_desc){.samples = 4});
    tkr_set(tkr_post_add_tone_mapping(post), "exposure", 0.7f);
    tkr_camera camera = tkr_camera_perspective(glm_rad(45), 0.1f, 100);
    tkr_orbit orbit = {
        .target = {{-0.3f, 1.2f, 0}}, .distance = 13.5f, .yaw = -0.3f, .pitch = 0.24f};
    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);
        tkr_shadow_update(shadow, scene, camera);
        tkr_post_begin(post);
        tkr_draw(scene, camera);
        tkr_post_end(post);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "Drag: turn   Wheel: zoom");
    }
    return tkr_close();
}
