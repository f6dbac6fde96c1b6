// Neon rings through a chain of passes, of which one is the example's own. B switches the bloom.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Bloom"});
    tkr_set_clear_color(0.004f, 0.005f, 0.012f, 1);

    // Colours above 1 are brighter than the screen, and that excess is what glows.
    const vec3s neon[] = {{{9, 0.4f, 1.6f}}, {{0.3f, 3.5f, 9}}, {{9, 3.5f, 0.3f}}};
    tkr_program phong = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0, 0, 0);
    tkr_object rings[3];
    for (int i = 0; i < 3; i++) {
        const float radius = 1.2f + 0.5f * (float)i;
        tkr_material tube = tkr_material_new(phong);
        tkr_set(tube, "emissiveColor", neon[i]);
        rings[i] = tkr_object_new(scene, tkr_mesh_new(tube, tkr_geometry_torus(0.025f, 96)));
        tkr_object_set_scale(rings[i], glms_vec3_broadcast(radius));
        tkr_light_point(scene, (vec3s){{3 * (float)(i - 1), 2 * (float)(i % 2), 1.5f}}, neon[i]);
    }
    tkr_material polished = tkr_material_new(phong);
    tkr_set(polished, "baseColor", 0.15f, 0.15f, 0.15f);
    tkr_set(polished, "specularColor", 3, 3, 3);
    tkr_object ball = tkr_object_new(scene, tkr_mesh_new(polished, tkr_geometry_sphere(0)));
    tkr_object_set_scale(ball, glms_vec3_broadcast(0.7f));

    tkr_post post = tkr_post_new(NULL);
    tkr_material bloom = tkr_post_add_bloom(post);
    tkr_set(bloom, "intensity", 0.8f);
    tkr_post_add(post,
                 tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "vignette.frag")));
    tkr_post_add_tone_mapping(post);
    tkr_post_add_fxaa(post);

    tkr_camera camera = tkr_camera_perspective(glm_rad(45), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 0, 7}}, GLMS_VEC3_ZERO);

    bool glows = true;
    while (tkr_frame()) {
        glows ^= tkr_key_pressed(TKR_KEY_B);
        tkr_post_set_enabled(post, bloom, glows);
        for (int i = 0; i < 3; i++)
            tkr_object_set_euler(rings[i], 1.1f * (float)i - 0.8f, 0.5f,
                                 (float)tkr_get_time() * (0.7f - 0.5f * (float)i));

        tkr_post_begin(post);
        tkr_draw(scene, camera);
        tkr_post_end(post);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "B: bloom on or off");
    }
    return tkr_close();
}
