// Counts surfaces by drawing them all with a material that adds one, and shows the counts.
#include "effects/common.h"

enum {
    MOST_EXTRAS = 31
};

struct overdraw {
    tkr_target counts;       // surfaces over each pixel
    tkr_material counter;    // adds one
    tkr_provider no_object;  // so that a mesh or an emitter can be drawn on its own
    struct effect_mesh heat; // shows the counts as colours
};

static const tkr_extension extension = {.state_size = sizeof(struct overdraw)};

// Makes whatever is not made yet.
static bool prepare(tkr_site site, struct overdraw *self) {
    if (!tkr_ok(self->no_object))
        self->no_object = tkr_provider_new("gameObject");
    if (!tkr_ok(self->no_object) ||
        !tkr__effect_make_screen_mesh(site, &self->heat, "tukor/overdraw_heat.frag",
                                      TKR_BLEND_NONE))
        return false;
    if (tkr_ok(self->counter))
        return true;
    DISCARD(self->counter);
    self->counter = tkr__effect_material(site, "tukor/overdraw.vert", "tukor/overdraw.frag");
    tkr_material_set_pipeline(self->counter,
                              &(tkr_pipeline){.blend = TKR_BLEND_ADD, .cull = TKR_CULL_BACK});
    // The shader moves only particles, which are never culled, and impostors, which only turn.
    tkr_material_set_bounds_padding(self->counter, 0);
    return tkr_ok(self->counter);
}

void tkr_draw_overdraw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra,
                             size_t count) {
    struct overdraw *self = tkr_extension_get_state(&extension);
    if (!self ||
        !ENSURE(extra || count == 0, "tkr_draw_overdraw: extra is NULL, but its count is %zu",
                count) ||
        !ENSURE(count <= MOST_EXTRAS, "tkr_draw_overdraw: there are %zu extras; the most is %d",
                count, MOST_EXTRAS))
        return;
    const tkr_rect area = tkr_get_viewport();
    if (area.width <= 0 || area.height <= 0 || !prepare(site, self) ||
        !tkr__effect_fit_target(site, &self->counts, TKR_FORMAT_R8, area.width, area.height))
        return;
    tkr_provider extras[MOST_EXTRAS + 2];
    if (count > 0)
        memcpy(extras, extra, count * sizeof *extra);
    extras[count] = self->no_object;
    extras[count + 1] = tkr_override(self->counter);

    // With no depth buffer, every fragment passes.
    tkr_target_begin(self->counts);
    tkr_draw_with((tkr_provider){drawable}, extras, count + 2);
    tkr_target_end();
    tkr_set(self->heat.material, "counts", tkr_target_get_color(self->counts, 0));
    tkr_draw(self->heat.mesh);
}

void tkr_draw_overdraw_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (ENSURE(providers && count > 0, "tkr_draw_overdraw: nothing was given"))
        tkr_draw_overdraw_with(providers[0], providers + 1, count - 1);
}
