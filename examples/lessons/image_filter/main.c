// Lesson 13: an image filter. A fragment shader may read any texel, so each pixel can be a weighted
// sum of its neighbours. The weights, called a kernel, decide what the filter does.
#include <tukor/tukor.h>

static const struct filter {
    const char *name;
    float kernel[9]; // three rows of three
    float spacing;   // between the samples, in texels
    float offset;    // added to the sum
} filters[] = {
    {"original", {0, 0, 0, 0, 1, 0, 0, 0, 0}, 1, 0},
    {"blur", {0.0625f, 0.125f, 0.0625f, 0.125f, 0.25f, 0.125f, 0.0625f, 0.125f, 0.0625f}, 2.5f, 0},
    {"edges", {-2, -2, -2, -2, 16, -2, -2, -2, -2}, 1.5f, 0},
    {"emboss", {2, 1, 0, 1, 0, -1, 0, -1, -2}, 1, 0.5f},
};

int main(void) {
    tkr_open(&(tkr_config){.title = "Image filter"});

    // Clamped, or the samples beyond one edge would come from the opposite one.
    tkr_material material = tkr_material_new(tkr_program_load("filter.vert", "filter.frag"));
    tkr_set(material, "image",
            tkr_texture_load_with("postcard.png", &(tkr_texture_options){.wrap = TKR_WRAP_CLAMP}));
    tkr_mesh picture = tkr_mesh_new(material, tkr_geometry_quad());
    const tkr_text_style caption = {.outline = {{0, 0, 0, 0.7f}}};

    while (tkr_frame()) {
        const int width = (tkr_get_screen_size().width + 1) / 2;
        const int height = (tkr_get_screen_size().height + 1) / 2;
        for (int i = 0; i < 4; i++) {
            tkr_set_floats(material, "kernel", filters[i].kernel, 9);
            tkr_set(material, "spacing", filters[i].spacing);
            tkr_set(material, "offset", filters[i].offset);

            tkr_viewport_begin((tkr_rect){i % 2 * width, i / 2 * height, width, height});
            tkr_draw(picture);
            tkr_text_draw(12, 8, &caption, filters[i].name);
            tkr_viewport_end();
        }
    }
    return tkr_close();
}
