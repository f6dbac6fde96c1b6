// Draws Dear ImGui's triangles with Tukor itself, so the panels work wherever Tukor does.
#ifndef TUKOR_INSPECT_PAINT_H
#define TUKOR_INSPECT_PAINT_H

#include "inspect/ui.h"

struct panel_mesh {
    tkr_program program;
    tkr_material material;
    tkr_mesh mesh;
};

struct painter {
    struct panel_mesh meshes[TKR_TEXTURE_ARRAY + 1]; // by kind of texture, made when first wanted
    tkr_geometry geometry;
    vec2s area; // the size of the screen, in the units of the panels
    tkr_texture font;
    uint16_t *indices; // of one batch, counted from its first vertex
    size_t index_capacity;
};

void tkr_painter_open(struct painter *painter, tkr_image font);
void tkr_painter_close(struct painter *painter);

// Ends the frame of the panels, whose whole area is `size`, and draws it.
void tkr_painter_finish(struct painter *painter, vec2s size);

// Whether the provider is one of the painter's, which the tree does not list.
bool tkr_painter_owns(const struct painter *painter, tkr_provider provider);

bool tkr_painter_can_show(tkr_format format);

#endif
