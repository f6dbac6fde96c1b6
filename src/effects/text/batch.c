// Drawing the overlay's quads, as instances of one quad.
#include "effects/text/batch.h"

enum {
    MOST_WAITING = 1 << 16 // quads
};

static void free_overlay(void *state) {
    struct overlay *overlay = state;
    tkr__finish_deferred_draw();
    ARRAY_FREE(&overlay->quads);
    ARRAY_FREE(&overlay->formatted);
    tkr__glyph_cache_free(&overlay->cache);
    overlay->has_closed = true;
}

static const tkr_extension extension = {.state_size = sizeof(struct overlay),
                                        .close = free_overlay};

// ---- Drawing

// A sampler that has nothing to read gets the atlas.
static bool set_values(tkr_site site, const struct overlay *overlay, struct overlay_mesh *mesh) {
    const tkr_pipeline on_top = {.blend = TKR_BLEND_PREMULTIPLIED, .depth_test = TKR_DEPTH_OFF};
    const tkr_texture atlas = overlay->atlas.texture;
    const tkr_texture tiles = overlay->cache.texture;
    const struct effect_mesh parts = mesh->parts;
    const size_t failures = failed_allocations();
    tkr_material_set_pipeline(parts.material, &on_top);
    tkr_set(parts.material, "atlas", atlas);
    if (!overlay->has_only_strokes) {
        tkr_set(parts.material, "tiles", tkr_ok(tiles) ? tiles : atlas);
        tkr_set(parts.material, "image", atlas);
    }
    tkr_set(parts.mesh, "viewportSize", overlay->viewport);
    tkr_set(parts.mesh, "atlasCells", ATLAS_COLUMNS, ATLAS_ROWS);
    tkr_set(parts.mesh, "cellRows", CELL_WIDTH, CELL_HEIGHT, DISTANCE_RANGE);
    const bool is_set = failed_allocations() == failures;
    mesh->viewport = is_set ? overlay->viewport : GLMS_VEC2_ZERO;
    mesh->tiles = tiles;
    return is_set;
}

// NULL after a message.
static const struct effect_mesh *prepare_mesh(tkr_site site, struct overlay *overlay) {
    struct overlay_mesh *mesh = &overlay->meshes[overlay->has_only_strokes];
    if (!tkr_ok(mesh->parts.mesh)) {
        mesh->viewport = GLMS_VEC2_ZERO;
        if (!tkr__effect_make_empty_mesh(site, &mesh->parts, "tukor/overlay.vert",
                                         overlay->has_only_strokes ? "tukor/overlay_strokes.frag"
                                                                   : "tukor/overlay.frag"))
            return NULL;
    }
    const bool has_values = glms_vec2_eqv(overlay->viewport, mesh->viewport) &&
                            mesh->tiles.id == overlay->cache.texture.id;
    return has_values || set_values(site, overlay, mesh) ? &mesh->parts : NULL;
}

// Writing into a buffer that is kept, with tkr_geometry_update_attribute, is slower on Mesa.
static void draw_quads(tkr_site site, struct overlay *overlay) {
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
    const tkr_geometry_desc quads = {
        .vertex_count = 4,
        .instance_count = overlay->quads.count,
        .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP,
        .attributes = {{"corner", 2, corners},
                       {"quad", 16, overlay->quads.items, .per_instance = true}},
    };
    const struct effect_mesh *parts = prepare_mesh(site, overlay);
    if (!parts || !tkr_geometry_update(parts->geometry, &quads))
        return;
    if (overlay->image.id)
        tkr_set(parts->material, "image", overlay->image);
    tkr_draw(parts->mesh);
    if (overlay->image.id) // it may be destroyed next, or be drawn into
        tkr_set(parts->material, "image", overlay->atlas.texture);
}

static void forget_quads(struct overlay *overlay) {
    overlay->quads.count = overlay->first_of_call = 0;
    overlay->has_only_strokes = true;
    overlay->image = (tkr_texture){0};
}

void tkr__overlay_submit(struct overlay *overlay) {
    if (overlay->quads.count > 0)
        draw_quads(overlay->site, overlay);
    forget_quads(overlay);
}

static void submit_waiting(void) {
    const tkr_site site = tkr__call.site;
    struct overlay *overlay = tkr_extension_get_state(&extension);
    if (overlay)
        tkr__overlay_submit(overlay);
}

// ---- A call

// While quads wait, nothing can have been destroyed.
static bool has_atlas(tkr_site site, struct overlay *overlay) {
    if (overlay->quads.count > 0 || tkr_ok(overlay->atlas.texture))
        return true;
    for (size_t i = 0; i < COUNT_OF(overlay->meshes); i++)
        overlay->meshes[i].viewport = GLMS_VEC2_ZERO;
    return tkr__atlas_make(site, &overlay->atlas);
}

// A callback is refused here, before it can disturb the call that it interrupts. Any other call
// enters as a query, which lets quads go on waiting.
bool tkr__overlay_enter(struct overlay_call *call) {
    const tkr_site site = call->site;
    if (!tkr__enter(site, call->name, !tkr__call.in_callback))
        return false;
    call->overlay = tkr_extension_get_state(&extension);
    if (!call->overlay || call->overlay->has_closed || !has_atlas(site, call->overlay))
        return false;
    const tkr_rect viewport = tkr_get_viewport();
    call->viewport = (vec2s){{(float)viewport.width, (float)viewport.height}};
    call->ratio = tkr_get_pixel_ratio();
    return true;
}

// Nothing else is drawn, and the viewport cannot change, without the waiting quads going first.
void tkr__overlay_begin(const struct overlay_call *call) {
    struct overlay *overlay = call->overlay;
    if (overlay->quads.count == 0)
        forget_quads(overlay);
    overlay->first_of_call = overlay->quads.count;
    overlay->viewport = call->viewport;
    overlay->site = call->site;
    tkr__take_deferred_draw(submit_waiting); // making a glyph must not draw half of the text
}

void tkr__overlay_end(const struct overlay_call *call, bool is_whole) {
    struct overlay *overlay = call->overlay;
    if (!is_whole)
        overlay->quads.count = overlay->first_of_call;
    if (!tkr__state.caches_gl || overlay->quads.count >= MOST_WAITING)
        tkr__overlay_submit(overlay);
    else if (overlay->quads.count > 0)
        tkr__state.deferred_draw = submit_waiting;
}
