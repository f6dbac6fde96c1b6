// Which provider supplies each uniform, in the draw that last showed the selection.
#include "inspect/panels.h"

#include <stdio.h>

// A trace gives all uniforms of one mesh in a row, so each run is kept or dropped as a whole.
struct search {
    struct supplies *supplies;
    tkr_provider wanted; // empty keeps every run
    size_t run_start;
    tkr_mesh run_mesh;
    const char *run_first_name;
    bool run_matters;
};

static void end_run(struct search *search) {
    if (!search->run_matters)
        search->supplies->count = search->run_start;
    search->run_start = search->supplies->count;
    search->run_matters = false;
}

static bool involves(const tkr_supply *supply, tkr_provider provider) {
    return supply->supplier.id == provider.id || supply->mesh.id == provider.id ||
           supply->program.id == provider.id ||
           (tkr_ok(supply->mesh) && tkr_mesh_get_material(supply->mesh).id == provider.id);
}

// For anything but an object, one mesh that it has a part in stands for all.
static void hear_supply(const tkr_supply *supply, void *context) {
    struct search *search = context;
    struct supplies *supplies = search->supplies;
    if (supply->mesh.id != search->run_mesh.id ||
        supply->uniform.shader_name == search->run_first_name) {
        end_run(search);
        search->run_mesh = supply->mesh;
        search->run_first_name = supply->uniform.shader_name;
    }
    if ((search->wanted.id && search->run_start > 0) ||
        supplies->count == COUNT_OF(supplies->items))
        return;
    supplies->items[supplies->count++] = *supply;
    search->run_matters |= !search->wanted.id || involves(supply, search->wanted);
}

static void trace(struct supplies *supplies, tkr_provider from, const struct draw *draw,
                  tkr_provider wanted) {
    struct search search = {.supplies = supplies, .wanted = wanted};
    tkr_trace(from, draw->extras, draw->extra_count, hear_supply, &search);
    end_run(&search);
}

static void refresh(struct supplies *supplies, const struct draws *draws, tkr_provider selection) {
    supplies->key = selection.id;
    supplies->frame = tkr_get_frame_count();
    supplies->count = 0;
    if (tkr_get_kind(selection) == TKR_PROVIDER_OBJECT) {
        const struct draw *draw = tkr_draws_find(draws, (tkr_object){selection.id});
        if (draw)
            trace(supplies, selection, draw, (tkr_provider){0});
        return;
    }
    for (size_t i = draws->count; i-- > 0 && supplies->count == 0;)
        if (!tkr_draw_has_override(&draws->items[i]))
            trace(supplies, draws->items[i].drawable, &draws->items[i], selection);
}

static bool show_supply(size_t index, const tkr_supply *supply) {
    const struct label supplier = tkr_label_of(supply->supplier);
    char label[2 * sizeof supplier];
    snprintf(label, sizeof label, "%.100s <- %s%s", supply->uniform.shader_name,
             supply->supplier.id ? supplier.text : "default",
             supply->uniform.is_computed ? ", computed" : "");
    bool is_clicked = false;
    if (tkr_ui_node(index, label, UI_NODE_LEAF, &is_clicked))
        tkr_ui_node_end();
    return is_clicked;
}

tkr_provider tkr_show_supplies(struct supplies *supplies, const struct draws *draws,
                               tkr_provider selection) {
    if (supplies->key != selection.id || tkr_get_frame_count() >= supplies->frame + REFRESH_FRAMES)
        refresh(supplies, draws, selection);
    if (supplies->count == 0)
        tkr_ui_text(UI_FAINT, "It has no part in this frame's draws.");
    tkr_provider clicked = {0};
    for (size_t i = 0; i < supplies->count; i++) {
        const tkr_supply *supply = &supplies->items[i];
        if (i == 0 || supply->mesh.id != supply[-1].mesh.id)
            tkr_ui_text(UI_FAINT, "for %s", tkr_label_of(tkr_as_provider(supply->mesh)).text);
        if (show_supply(i, supply))
            clicked = supply->supplier;
    }
    return clicked;
}
