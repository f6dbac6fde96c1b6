// A C program that uses the installed library.
#include "shaders.h"

#include <tukor/gl.h>
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.width = 64, .height = 64});
    tkr_material material = tkr_material_new(tkr_program_from_text(vertex_text, fragment_text));
    tkr_set(material, "solidColor", 1.0f, 0.5f, 0.2f);
    tkr_set(material, "placement", glms_translate_make((vec3s){{0.5f, 0, 0}}));
    tkr_mesh square = tkr_mesh_new(material, tkr_geometry_quad());

    while (tkr_frame()) {
        glClearColor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        tkr_draw(square);
    }
    return tkr_close();
}
