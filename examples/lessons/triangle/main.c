// Lesson 1: a triangle. A geometry says where, a material says how, and a mesh is the two together.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Triangle", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    // x, y and z of each corner. The window runs from -1 to 1, left to right and bottom to top.
    const float positions[] = {
        -0.45f, -0.7f, 0, // bottom left
        0.45f,  -0.7f, 0, // bottom right
        0,      0.7f,  0, // top
    };
    tkr_geometry geometry =
        tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = positions});

    // The material has a "solidColor" because solid.frag declares material.solidColor.
    tkr_material material = tkr_material_new(tkr_program_load("flat.vert", "solid.frag"));
    tkr_set(material, "solidColor", 1.0f, 0.55f, 0.2f);

    tkr_mesh triangle = tkr_mesh_new(material, geometry);
    while (tkr_frame())
        tkr_draw(triangle);
    return tkr_close();
}
