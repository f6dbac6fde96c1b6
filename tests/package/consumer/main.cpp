// A C++ program that uses the installed library.
#include "shaders.h"

#include <tukor/tukor.hpp>

int main() {
    tkr_config config = {};
    config.width = 64;
    config.height = 64;
    tkr_open(&config);
    tkr_set_clear_color(0, 0, 1, 1);

    const auto material = tkr_material_new(tkr_program_from_text(vertex_text, fragment_text));
    material["solidColor"].set(1, 0.5, 0.2);
    material["placement"].set(glms_translate_make(vec3s{{0.5F, 0, 0}}));
    const auto square = tkr_mesh_new(material, tkr_geometry_quad());

    while (tkr_frame())
        tkr_draw(square);
    return tkr_close();
}
