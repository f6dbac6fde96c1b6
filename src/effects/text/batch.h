// The one list of quads that text, rectangles and images all go to, in the order of their calls.
//
// If no raw GL can come between, the quads of several calls wait and are drawn together.
#ifndef TUKOR_EFFECTS_TEXT_BATCH_H
#define TUKOR_EFFECTS_TEXT_BATCH_H

#include "effects/common.h"
#include "effects/text/font.h"
#include "effects/text/glyph_cache.h"

// overlay.glsl has the same numbers.
enum quad_kind {
    QUAD_STROKES, // a character of the built-in font
    QUAD_TILE,    // of a glyph of a loaded font
    QUAD_PLAIN,
    QUAD_IMAGE,
    QUAD_SRGB_IMAGE,
};

// The `quad` of overlay.vert. Lengths are in pixels.
struct quad {
    vec2s corner; // the top left one
    vec2s source; // for strokes, the column and row in the atlas; else the texel at that corner
    float color[4];
    union {
        float rim_color[4]; // of strokes
        struct {
            vec2s size;
            vec2s source_size; // in texels; negative to mirror
        };
    };
    float pen[3]; // of strokes: a row of the font, and the radii of the pen and of the rim
    float kind;
};

struct overlay_mesh {
    struct effect_mesh parts; // an instance for each quad
    vec2s viewport;           // the size that it has been given; 0 if it lacks any value
    tkr_texture tiles;        // likewise
};

struct overlay {
    ARRAY(struct quad) quads;      // that have not been drawn yet
    size_t first_of_call;          // those before it come from earlier calls
    bool has_only_strokes;         // true of those quads, so a simpler program will do
    tkr_texture image;             // the one that they show; empty for none
    vec2s viewport;                // the size that they are laid out for
    tkr_site site;                 // of the latest call that added a quad
    struct atlas atlas;            // of the built-in font
    struct glyph_cache cache;      // of all other fonts
    struct overlay_mesh meshes[2]; // for any quads, and for strokes alone
    ARRAY(char) formatted;         // tkr_text_printf keeps its room from call to call
    size_t missing_glyph_notes;    // that have been given
    bool has_closed;               // other extensions may still call while they close
};

// One public call that draws.
struct overlay_call {
    tkr_site site;
    const char *name;
    struct overlay *overlay; // these three are set by tkr__overlay_enter
    vec2s viewport;          // in pixels
    float ratio;             // pixels in one of the user's units
};

static inline bool require(const struct overlay_call *call, bool condition, const char *complaint) {
    const tkr_site site = call->site;
    return ENSURE(condition, "%s: %s", call->name, complaint);
}

// False after a message, or once the overlay has closed.
bool tkr__overlay_enter(struct overlay_call *call);

// Quads are added between these two. If a call is not whole, its quads are dropped.
void tkr__overlay_begin(const struct overlay_call *call);
void tkr__overlay_end(const struct overlay_call *call, bool is_whole);

// Draws the quads so far, so that their textures may change.
void tkr__overlay_submit(struct overlay *overlay);

// False if memory ran out.
static inline bool add_quad(const struct overlay_call *call, const struct quad *quad) {
    struct overlay *overlay = call->overlay;
    if (quad->kind != (float)QUAD_STROKES)
        overlay->has_only_strokes = false;
    resume_call(call->site, call->name);
    return ARRAY_PUSH(&overlay->quads, *quad);
}

// ---- Places

// 0, 0.5 or 1 each way.
static inline vec2s anchor_shares(tkr_anchor anchor) {
    const int column = (int)anchor % 3;
    const int row = (int)anchor / 3;
    return (vec2s){{(float)column / 2, (float)row / 2}};
}

// Where an anchor's point lies in the viewport, once `offset` has moved it. Both are in pixels.
static inline vec2s anchor_point(vec2s viewport, tkr_anchor anchor, vec2s offset) {
    const vec2s shares = anchor_shares(anchor);
    vec2s point;
    for (int i = 0; i < 2; i++)
        point.raw[i] =
            shares.raw[i] * viewport.raw[i] + (shares.raw[i] == 1 ? -offset.raw[i] : offset.raw[i]);
    return point;
}

// Whole pixels from the top left corner of the viewport.
struct pixel_box {
    vec2s corner;
    vec2s size;
};

// False after a message.
bool tkr__overlay_place(const struct overlay_call *call, tkr_area area, struct pixel_box *box);

#endif
