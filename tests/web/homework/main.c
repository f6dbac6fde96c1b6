// A student's project for the tests of publishing: a lit screen, an unused effect and some text.
#include <tukor/tukor.h>

#include <stdio.h>

// With an argument, it makes a mistake and then prints many lines in every frame.
int main(int argc, char **argv) {
    (void)argv;
    tkr_open(NULL);
    const tkr_material paint =
        tkr_material_new(tkr_program_load("assets/flat.vert", "assets/paint.frag"));
    tkr_set(paint, "solidColor", 1, 0.5f, 0);
    if (argc > 1)
        tkr_set(paint, "solidColour", 1, 0, 0);

    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(paint, tkr_geometry_quad()));
    tkr_light_directional(scene, (vec3s){{0, 0, -1}}, (vec3s){{1, 1, 1}});
    const tkr_post post = tkr_post_new(NULL);
    tkr_post_add_bloom(post);

    while (tkr_frame()) {
        for (int line = 0; argc > 1 && line < 300; line++)
            printf("frame %d line %d\n", (int)tkr_get_frame_count(), line);
        if (tkr_key_pressed(TKR_KEY_SPACE))
            printf("jump\n");
        tkr_draw(scene);
        tkr_text_draw(0, 0, &(tkr_text_style){.anchor = TKR_ANCHOR_CENTER}, "Homework");
    }
    return tkr_close();
}
