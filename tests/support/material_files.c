// Writes and draws the files that a material is made from.
#include "support/material_files.h"

#include <stdio.h>

tkr_material material_from(const char *fragment_text) {
    write_text("a.vert", VERTEX_TEXT);
    write_text("a.frag", fragment_text);
    return tkr_material_new(tkr_program_load("a.vert", "a.frag"));
}

void write_image(const char *path, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t rgba[] = {red, green, blue, 255};
    ck_assert(tkr_image_save(path, &(tkr_image){1, 1, rgba}));
}

const char *read_text(const char *path) {
    static char text[1 << 17];
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

void draw_quad(tkr_material material) {
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    tkr_draw(mesh);
    tkr_destroy(mesh);
}
