// Lesson 11: point and spot lights. A point light fades with distance, and a spot also towards the
// edge of its cone. The shader is the stock tukor/phong.frag, which adds up all of lights[].
#include <tukor/tukor.h>

static void add_hall(tkr_scene scene, tkr_program program) {
    tkr_material tiles = tkr_material_new(program);
    tkr_set(tiles, "colorTexture", tkr_texture_load("tiles.png"));
    tkr_set(tiles, "textureScale", 0.5f, 0.5f);
    tkr_set(tiles, "specularColor", 0.3f, 0.3f, 0.3f);
    tkr_object_new(scene, tkr_mesh_new(tiles, tkr_geometry_infinite_plane()));

    tkr_material china = tkr_material_new(program);
    tkr_set(china, "specularColor", 0.7f, 0.7f, 0.7f);
    tkr_set(china, "shininess", 60);
    tkr_object ball = tkr_object_new(scene, tkr_mesh_new(china, tkr_geometry_sphere(48)));
    tkr_object_set_position(ball, (vec3s){{0, 1, 0}});

    tkr_mesh column = tkr_mesh_new(china, tkr_geometry_cylinder(32));
    for (int i = 0; i < 9; i++) {
        const float angle = GLM_PIf * (float)i / 8;
        tkr_object pillar = tkr_object_new(scene, column);
        tkr_object_set_position(pillar, (vec3s){{5.2f * cosf(angle), 1.5f, -5.2f * sinf(angle)}});
        tkr_object_set_scale(pillar, (vec3s){{0.35f, 1.5f, 0.35f}});
    }
}

// A light cannot be seen, so each is mounted on a small ball of its colour.
static void add_lamps(tkr_scene scene, tkr_object carousel) {
    const vec3s colors[] = {{{1, 0.25f, 0.12f}}, {{0.2f, 1, 0.45f}}, {{0.2f, 0.4f, 1}}};
    tkr_program unlit = tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag");
    tkr_mesh glass = tkr_mesh_new(tkr_material_new(unlit), tkr_geometry_sphere(16));
    for (int i = 0; i < 3; i++) {
        const float angle = 0.5f + 2 * GLM_PIf * (float)i / 3;
        tkr_object bulb = tkr_object_new(scene, glass);
        tkr_object_set_parent(bulb, carousel);
        tkr_object_set_position(bulb, (vec3s){{3.6f * cosf(angle), 1.2f, 3.6f * sinf(angle)}});
        tkr_object_set_scale(bulb, glms_vec3_fill(0.12f));
        tkr_set(bulb, "tint", glms_vec3_adds(colors[i], 0.4f));

        tkr_light lamp = tkr_light_new(scene, &(tkr_light_desc){
                                                  .kind = TKR_LIGHT_POINT,
                                                  .power = glms_vec3_scale(colors[i], 2),
                                                  .attenuation = {{1, 0.2f, 0.3f}},
                                              });
        tkr_light_set_parent(lamp, bulb);
    }
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Lights", .samples = 4});
    tkr_set_clear_color(0.02f, 0.025f, 0.05f, 1);

    tkr_scene scene = tkr_scene_new();
    add_hall(scene, tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(scene, "ambientColor", 0.025f, 0.03f, 0.06f);
    tkr_object carousel = tkr_object_new(scene, (tkr_mesh){0});
    add_lamps(scene, carousel);

    // Seven units away, a power of 30 has faded to 30 / 49.
    tkr_light spot = tkr_light_spot(scene, (vec3s){{0, 7, 2}}, (vec3s){{0, -1, 0}}, glm_rad(17),
                                    (vec3s){{30, 27, 20}});
    bool is_on = true;

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 200);
    tkr_orbit orbit = {.target = {{0, 0.7f, 0}}, .distance = 11, .pitch = 0.4f};

    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_SPACE)) {
            is_on = !is_on;
            if (is_on)
                tkr_add(scene, spot);
            else
                tkr_remove(scene, spot);
        }
        const float time = (float)tkr_get_time();
        tkr_object_set_euler(carousel, 0, 0, 0.6f * time);
        tkr_light_set_direction(spot, (vec3s){{0.35f * sinf(time), -1, -0.18f}});
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);
        tkr_text_draw(16, 12, NULL, "Drag: turn   Wheel: zoom\nSpace: spot light");
    }
    return tkr_close();
}
