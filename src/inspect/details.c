// The panel of the selection: a section for it, and one for each provider below it.
#include "inspect/panels.h"

#include <stdio.h>

enum {
    MOST_SECTIONS = 32,
    MOST_RELATIVES = 4096,
    VISIBLE_RELATIVES = 6,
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

struct family {
    tkr_object children[MOST_RELATIVES];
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
    struct family *family = context;
    show_link("carries", family->children[index], &family->clicked);
}

static void show_family(tkr_object object, tkr_provider *clicked) {
    struct family family = {.clicked = *clicked};
    const tkr_object parent = tkr_object_get_parent(object);
    if (tkr_ok(parent))
        show_link("follows", parent, &family.clicked);
    const size_t count = tkr_object_get_children(object, family.children, MOST_RELATIVES);
    tkr_ui_rows(count < MOST_RELATIVES ? count : MOST_RELATIVES, VISIBLE_RELATIVES, show_child,
                &family);
    if (count > MOST_RELATIVES)
        tkr_ui_text(UI_FAINT, "and %zu more", count - MOST_RELATIVES);
    *clicked = family.clicked;
}

// ---- Sections

// Meshes and programs seldom have values, so they start folded.
static void show_section(struct details *details, tkr_provider provider, bool is_selection,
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
    tkr_show_settings(details, provider);
    if (kind == TKR_PROVIDER_OBJECT)
        show_family((tkr_object){provider.id}, clicked);
    if (kind != TKR_PROVIDER_MATERIAL && kind != TKR_PROVIDER_NONE)
        tkr_show_uniforms(provider);
    tkr_ui_node_end();
}

tkr_provider tkr_show_details(struct details *details, const struct draws *draws,
                              tkr_provider selection) {
    struct sections sections = {0};
    collect(&sections, selection);
    tkr_provider clicked = {0};
    for (size_t i = 0; i < sections.count; i++)
        show_section(details, sections.items[i], i == 0, &clicked);
    if (sections.count == MOST_SECTIONS)
        tkr_ui_text(UI_FAINT, "only the first %d providers are shown", MOST_SECTIONS);
    if (tkr_ui_node(0, "Who supplies what", UI_NODE_HEADER, NULL)) {
        const tkr_provider supplier = tkr_show_supplies(&details->supplies, draws, selection);
        clicked = supplier.id ? supplier : clicked;
        tkr_ui_node_end();
    }
    return clicked;
}
