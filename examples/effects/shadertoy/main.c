// A shader as Shadertoy has them: only mainImage, with no declarations. Drag to move the ripples.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Shadertoy"});

    tkr_material ripples =
        tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "ripples.frag"));
    tkr_mesh screen = tkr_mesh_new(ripples, tkr_geometry_fullscreen());

    while (tkr_frame()) {
        tkr_draw(screen);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "Drag: move the ripples");
    }
    return tkr_close();
}
