// The panel of the selection: a section for it, one for each provider below it, and a list of where
// each uniform gets its value.
#include "inspect/panels.h"

#include <stdio.h>

enum {
    MOST_SECTIONS = 32,
    MOST_CHILDREN = 4096,
    VISIBLE_CHILDREN = 6,
};

struct sections {
    tkr_provider items[MOST_SECTIONS];
    size_t count;
};

static void collect(struct sections *sections, tkr_provider provider) {
    for (size_t i = 0; i < sections->count; i++)
        if (sections->items[i].id == provider.id)
            return;
    sections->items[sections->count++] = provider;
    tkr_provider child = {0};
    for (size_t i = 0;
         sections->count < MOST_SECTIONS && tkr_get_kind(provider) != TKR_PROVIDER_NONE &&
         tkr_child_at(provider, i, &child);
         i++)
        collect(sections, child);
}

// ---- Transform parents and children

struct child_list {
    tkr_object children[MOST_CHILDREN];
    tkr_provider clicked;
};

static void show_link(const char *prefix, tkr_object object, tkr_provider *clicked) {
    char label[sizeof(struct label) + 16];
    snprintf(label, sizeof label, "%s %s", prefix, tkr_label_of(tkr_as_provider(object)).text);
    bool is_clicked = false;
    if (tkr_ui_node(object.id, label, UI_NODE_LEAF, &is_clicked))
        tkr_ui_node_end();
    if (is_clicked)
        *clicked = tkr_as_provider(object);
}

static void show_child(size_t index, void *context) {
    struct child_list *list = context;
    show_link("carries", list->children[index], &list->clicked);
}

static void show_parent_and_children(tkr_object object, tkr_provider *clicked) {
    struct child_list list = {.clicked = *clicked};
    const tkr_object parent = tkr_object_get_parent(object);
    if (tkr_ok(parent))
        show_link("follows", parent, &list.clicked);
    const size_t count = tkr_object_get_children(object, list.children, MOST_CHILDREN);
    tkr_ui_rows(count < MOST_CHILDREN ? count : MOST_CHILDREN, VISIBLE_CHILDREN, show_child, &list);
    if (count > MOST_CHILDREN)
        tkr_ui_text(UI_FAINT, "and %zu more", count - MOST_CHILDREN);
    *clicked = list.clicked;
}

// ---- Which provider supplies each uniform, in the draw that last showed the selection

// A trace gives all uniforms of one mesh in a row, so each run is kept or dropped as a whole.
struct supply_filter {
    struct supplies *supplies;
    tkr_provider wanted; // empty keeps every run
    size_t run_start;
    tkr_mesh run_mesh;
    const char *run_first_name;
    bool run_matters;
};

static void end_run(struct supply_filter *filter) {
    if (!filter->run_matters)
        filter->supplies->count = filter->run_start;
    filter->run_start = filter->supplies->count;
    filter->run_matters = false;
}

static bool involves(const tkr_supply *supply, tkr_provider provider) {
    return supply->supplier.id == provider.id || supply->mesh.id == provider.id ||
           supply->program.id == provider.id ||
           (tkr_ok(supply->mesh) && tkr_mesh_get_material(supply->mesh).id == provider.id);
}

// For anything but an object, one mesh that it has a part in stands for all.
static void on_supply(const tkr_supply *supply, void *context) {
    struct supply_filter *filter = context;
    struct supplies *supplies = filter->supplies;
    if (supply->mesh.id != filter->run_mesh.id ||
        supply->uniform.shader_name == filter->run_first_name) {
        end_run(filter);
        filter->run_mesh = supply->mesh;
        filter->run_first_name = supply->uniform.shader_name;
    }
    if ((filter->wanted.id && filter->run_start > 0) ||
        supplies->count == COUNT_OF(supplies->items))
        return;
    supplies->items[supplies->count++] = *supply;
    filter->run_matters |= !filter->wanted.id || involves(supply, filter->wanted);
}

static void trace(struct supplies *supplies, tkr_provider from, const struct draw *draw,
                  tkr_provider wanted) {
    struct supply_filter filter = {.supplies = supplies, .wanted = wanted};
    tkr_trace(from, draw->extras, draw->extra_count, on_supply, &filter);
    end_run(&filter);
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
    const struct label provider = tkr_label_of(supply->supplier);
    char label[2 * sizeof provider];
    snprintf(label, sizeof label, "%.100s <- %s%s", supply->uniform.shader_name,
             supply->supplier.id ? provider.text : "default",
             supply->uniform.is_computed ? ", computed" : "");
    bool is_clicked = false;
    if (tkr_ui_node(index, label, UI_NODE_LEAF, &is_clicked))
        tkr_ui_node_end();
    return is_clicked;
}

static tkr_provider show_supplies(struct supplies *supplies, const struct draws *draws,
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

// ---- Sections

// Meshes and programs seldom have values, so they start folded.
static void show_section(struct selection_panel *panel, tkr_provider provider, bool is_selection,
                         tkr_provider *clicked) {
    const tkr_provider_kind kind = tkr_get_kind(provider);
    const bool is_minor = kind == TKR_PROVIDER_MESH || kind == TKR_PROVIDER_PROGRAM;
    const unsigned flags = UI_NODE_HEADER | (is_selection || !is_minor ? UI_NODE_OPEN : 0);
    // As the selection it has a key of its own, so that it is not found folded.
    if (!tkr_ui_node(provider.id ^ (is_selection ? UINT64_MAX : 0), tkr_label_of(provider).text,
                     flags, NULL))
        return;
    if (kind == TKR_PROVIDER_MATERIAL)
        tkr_show_uniforms(provider);
    tkr_show_settings(panel, provider);
    if (kind == TKR_PROVIDER_OBJECT)
        show_parent_and_children((tkr_object){provider.id}, clicked);
    if (kind != TKR_PROVIDER_MATERIAL && kind != TKR_PROVIDER_NONE)
        tkr_show_uniforms(provider);
    tkr_ui_node_end();
}

static tkr_program first_program(const struct sections *sections) {
    for (size_t i = 0; i < sections->count; i++)
        if (tkr_get_kind(sections->items[i]) == TKR_PROVIDER_PROGRAM)
            return (tkr_program){sections->items[i].id};
    return (tkr_program){0};
}

tkr_provider tkr_show_selection(struct selection_panel *panel, const struct draws *draws,
                                tkr_provider selection) {
    tkr_provider clicked = tkr_show_editing(&panel->editing, selection);
    selection = clicked.id ? clicked : selection;
    struct sections sections = {0};
    collect(&sections, selection);
    if (tkr_get_kind(selection) == TKR_PROVIDER_OBJECT) {
        tkr_show_explanation(&panel->debugging, draws, (tkr_object){selection.id});
        tkr_show_animation(panel, (tkr_object){selection.id});
    }
    for (size_t i = 0; i < sections.count; i++)
        show_section(panel, sections.items[i], i == 0, &clicked);
    if (sections.count == MOST_SECTIONS)
        tkr_ui_text(UI_FAINT, "only the first %d providers are shown", MOST_SECTIONS);
    if (tkr_ui_node(0, "Who supplies what", UI_NODE_HEADER, NULL)) {
        const tkr_provider provider = show_supplies(&panel->supplies, draws, selection);
        clicked = provider.id ? provider : clicked;
        tkr_ui_node_end();
    }
    const tkr_program program = first_program(&sections);
    if (program.id)
        tkr_show_watch(&panel->debugging, draws, program);
    return clicked;
}
