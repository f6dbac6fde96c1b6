// Lesson 3: indices. Eight triangles have 24 corners, but here they share eight vertices.
//
//       0---1---2
//      / \ / \ / \     The indices name each triangle's corners, counter-clockwise.
//     3---4---5---6    Space hides the edges, which are other indices into the same vertices.
//       \  \ /  /
//           7
#include <tukor/tukor.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const vec3s positions[] = {
    {{-0.27f, 0.72f}}, {{0, 0.72f}},     {{0.27f, 0.72f}}, {{-0.48f, 0.28f}},
    {{-0.17f, 0.28f}}, {{0.17f, 0.28f}}, {{0.48f, 0.28f}}, {{0, -0.78f}},
};
static const vec3s colors[] = {
    {{0.7f, 0.95f, 1}}, {{0.05f, 0.5f, 0.9f}},  {{0.4f, 0.6f, 1}},     {{0, 0.3f, 0.6f}},
    {{0.3f, 0.9f, 1}},  {{0.02f, 0.15f, 0.7f}}, {{0.2f, 0.03f, 0.5f}}, {{0.01f, 0.02f, 0.25f}},
};

static const uint32_t triangles[] = {
    0, 3, 4, 0, 4, 1, 1, 4, 5, 1, 5, 2, 2, 5, 6, // the crown
    3, 7, 4, 4, 7, 5, 5, 7, 6,                   // the point
};
static const uint32_t edges[] = {
    0, 2, 3, 6,                         // across
    3, 0, 0, 4, 4, 1, 1, 5, 5, 2, 2, 6, // the zigzag
    3, 7, 4, 7, 5, 7, 6, 7,             // down
};

int main(void) {
    tkr_open(&(tkr_config){.title = "Indices", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_geometry_desc desc = {
        .vertex_count = COUNT(positions),
        .positions = positions->raw,
        .colors = colors->raw,
        .index_count = COUNT(triangles),
        .indices = triangles,
    };
    tkr_material shaded = tkr_material_new(tkr_program_load("colors.vert", "colors.frag"));
    tkr_mesh gem = tkr_mesh_new(shaded, tkr_geometry_new(&desc));

    desc.primitive = TKR_PRIMITIVE_LINES;
    desc.index_count = COUNT(edges);
    desc.indices = edges;
    // A path that starts with "tukor/" is one of the shaders built into the library.
    tkr_material white = tkr_material_new(tkr_program_load("colors.vert", "tukor/solid.frag"));
    tkr_mesh wires = tkr_mesh_new(white, tkr_geometry_new(&desc));

    bool shows_edges = true;
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_SPACE))
            shows_edges = !shows_edges;
        tkr_draw(gem);
        if (shows_edges)
            tkr_draw(wires);
        tkr_text_draw(16, 12, NULL, "Space: edges");
    }
    return tkr_close();
}
