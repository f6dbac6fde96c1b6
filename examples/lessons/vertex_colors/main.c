// Lesson 2: vertex colours. What the vertex shader puts out is blended across the triangle.
#include <tukor/tukor.h>

int main(void) {
    tkr_open(&(tkr_config){.title = "Vertex colours", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    const float positions[] = {-0.45f, -0.7f, 0, 0.45f, -0.7f, 0, 0, 0.7f, 0};
    // A second attribute: red, green and blue for each vertex, in the same order.
    const float colors[] = {
        1, 0, 0, // red
        0, 1, 0, // green
        0, 0, 1, // blue
    };
    tkr_geometry geometry = tkr_geometry_new(
        &(tkr_geometry_desc){.vertex_count = 3, .positions = positions, .colors = colors});

    tkr_material material = tkr_material_new(tkr_program_load("colors.vert", "colors.frag"));
    tkr_mesh triangle = tkr_mesh_new(material, geometry);
    while (tkr_frame())
        tkr_draw(triangle);
    return tkr_close();
}
