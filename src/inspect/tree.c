// The provider tree, and the labels by which every panel names a provider. Long lists are kept from
// frame to frame, and only their visible rows take time to show.
#include "inspect/panels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VISIBLE_ROWS = 12,
    MOST_CHILDREN_AS_NODES = 64,
};

struct tree_visit {
    struct tree *tree;
    const struct painter *painter;
    tkr_provider selection;
    tkr_provider clicked;
    size_t listings_used;
    const struct listing *listing; // being shown
};

// ---- Labels

unsigned tkr_label_number(tkr_provider provider) {
    return (unsigned)(provider.id & 0xffffff);
}

const char *tkr_label_file(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

// In place of tolower, which follows the locale.
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool tkr_label_contains(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && lower(text[same]) == lower(part[same]))
            same++;
        if (!part[same] || !*text)
            return !part[same];
    }
}

static const char *fragment_name(tkr_provider program) {
    if (tkr_get_kind(program) != TKR_PROVIDER_PROGRAM)
        return "";
    const char *path = tkr_program_get_desc((tkr_program){program.id}).fragment_path;
    return path ? tkr_label_file(path) : "";
}

static const char *detail_of(tkr_provider provider) {
    tkr_provider child = {0};
    if (tkr_get_kind(provider) == TKR_PROVIDER_MATERIAL && tkr_child_at(provider, 0, &child))
        return fragment_name(child);
    return fragment_name(provider);
}

struct label tkr_label_of(tkr_provider provider) {
    struct label label = {"(its handle was destroyed)"};
    const tkr_provider_kind kind = tkr_get_kind(provider);
    if (kind == TKR_PROVIDER_NONE)
        return label;
    const char *name =
        kind == TKR_PROVIDER_OBJECT ? tkr_object_get_name((tkr_object){provider.id}) : "";
    if (!*name)
        tkr_struct_name_at(provider, 0, &name);
    const char *detail = detail_of(provider);
    snprintf(label.text, sizeof label.text, "%.60s #%u%s%.60s%s", name, tkr_label_number(provider),
             *detail ? " " : "", detail, tkr_ok(provider) ? "" : " (failed)");
    return label;
}

// ---- Listings

static bool reserve(struct listing *listing, size_t count) {
    if (count <= listing->capacity)
        return true;
    tkr_object *items = realloc(listing->items, 2 * count * sizeof *items);
    if (!items)
        return false;
    listing->items = items;
    listing->capacity = 2 * count;
    return true;
}

void tkr_tree_free(struct tree *tree) {
    for (size_t i = 0; i < COUNT_OF(tree->listings); i++)
        free(tree->listings[i].items);
}

// Those with no parent come first, or else they would be lost among the parts of models.
static void list_objects(struct listing *listing, tkr_scene scene, size_t count,
                         const char *filter) {
    if (count == 0 || !reserve(listing, count))
        return;
    tkr_object *items = listing->items;
    tkr_scene_get_objects(scene, items, count);
    size_t root_count = 0;
    for (size_t i = 0; i < count; i++) {
        const tkr_object object = items[i];
        if (*filter && !tkr_label_contains(tkr_object_get_name(object), filter))
            continue;
        const size_t place = tkr_object_get_parent(object).id ? listing->count : root_count++;
        items[listing->count++] = items[place];
        items[place] = object;
    }
}

static void list_kind(struct listing *listing, const struct tree_visit *visit,
                      tkr_provider_kind kind) {
    const char *filter = visit->tree->filter;
    for (tkr_provider provider = {0}; tkr_next_provider(kind, &provider);)
        if (!tkr_painter_owns(visit->painter, provider) &&
            (!*filter || tkr_label_contains(tkr_label_of(provider).text, filter)) &&
            reserve(listing, listing->count + 1))
            listing->items[listing->count++].id = provider.id;
}

// Each list that is open takes the next slot. `*is_emptied` asks for it to be filled again.
static struct listing *take_listing(struct tree_visit *visit, tkr_id key, bool *is_emptied) {
    struct listing *listings = visit->tree->listings;
    const size_t last = COUNT_OF(visit->tree->listings) - 1;
    struct listing *listing =
        &listings[visit->listings_used < last ? visit->listings_used++ : last];
    // Adding or deleting an object changes the selection, so it shows at once.
    *is_emptied = listing->key != key || listing->selection != visit->selection.id ||
                  tkr_get_frame_count() >= listing->frame + REFRESH_FRAMES;
    if (*is_emptied) {
        listing->key = key;
        listing->selection = visit->selection.id;
        listing->frame = tkr_get_frame_count();
        listing->count = 0;
    }
    return listing;
}

// ---- Nodes

static bool begin_node(struct tree_visit *visit, tkr_provider provider, unsigned flags) {
    bool is_clicked = false;
    flags |= provider.id == visit->selection.id ? UI_NODE_SELECTED : 0;
    const bool is_open = tkr_ui_node(provider.id, tkr_label_of(provider).text, flags, &is_clicked);
    if (is_clicked)
        visit->clicked = provider;
    return is_open;
}

static void show_leaf(struct tree_visit *visit, tkr_provider provider) {
    if (begin_node(visit, provider, UI_NODE_LEAF))
        tkr_ui_node_end();
}

static void show_listed(size_t index, void *context) {
    struct tree_visit *visit = context;
    show_leaf(visit, tkr_as_provider(visit->listing->items[index]));
}

static void show_listing(struct tree_visit *visit, const struct listing *listing) {
    visit->listing = listing;
    if (listing->count == 0)
        tkr_ui_text(UI_FAINT, "none");
    tkr_ui_rows(listing->count, VISIBLE_ROWS, show_listed, visit);
}

static void show_objects(struct tree_visit *visit, tkr_scene scene) {
    const size_t count = tkr_scene_get_objects(scene, NULL, 0);
    char label[48];
    snprintf(label, sizeof label, "%zu object%s", count, count == 1 ? "" : "s");
    if (!tkr_ui_node(scene.id, label, UI_NODE_OPEN, NULL))
        return;
    bool is_emptied = false;
    struct listing *listing = take_listing(visit, scene.id, &is_emptied);
    if (is_emptied)
        list_objects(listing, scene, count, visit->tree->filter);
    show_listing(visit, listing);
    tkr_ui_node_end();
}

static void show_provider(struct tree_visit *visit, tkr_provider provider, unsigned flags) {
    const tkr_provider_kind kind = tkr_get_kind(provider);
    tkr_provider child = {0};
    if (kind != TKR_PROVIDER_SCENE &&
        (kind == TKR_PROVIDER_NONE || !tkr_child_at(provider, 0, &child))) {
        show_leaf(visit, provider);
        return;
    }
    if (!begin_node(visit, provider, flags))
        return;
    size_t count = 0;
    for (; count < MOST_CHILDREN_AS_NODES && tkr_child_at(provider, count, &child); count++)
        show_provider(visit, child, 0);
    if (tkr_child_at(provider, count, &child))
        tkr_ui_text(UI_FAINT, "and more");
    if (kind == TKR_PROVIDER_SCENE)
        show_objects(visit, (tkr_scene){provider.id});
    tkr_ui_node_end();
}

// ---- Roots

static bool was_drawn_earlier(const struct draws *draws, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (draws->items[i].drawable.id == draws->items[index].drawable.id)
            return true;
    return false;
}

static void show_drawn(struct tree_visit *visit, const struct draws *draws) {
    if (!tkr_ui_node(0, "Drawn", UI_NODE_OPEN | UI_NODE_HEADER, NULL))
        return;
    for (size_t i = 0; i < draws->count; i++) {
        const tkr_provider drawable = draws->items[i].drawable;
        if (!was_drawn_earlier(draws, i))
            show_provider(visit, drawable,
                          tkr_get_kind(drawable) == TKR_PROVIDER_SCENE ? UI_NODE_OPEN : 0);
    }
    if (draws->total > draws->count)
        tkr_ui_text(UI_FAINT, "and %zu more draws", draws->total - draws->count);
    tkr_ui_node_end();
}

static void show_kind(struct tree_visit *visit, const char *label, tkr_provider_kind kind) {
    if (!tkr_ui_node(kind, label, UI_NODE_HEADER, NULL))
        return;
    bool is_emptied = false;
    struct listing *listing = take_listing(visit, kind, &is_emptied);
    if (is_emptied)
        list_kind(listing, visit, kind);
    show_listing(visit, listing);
    tkr_ui_node_end();
}

static void show_filter(struct tree *tree) {
    tkr_ui_field("find", UI_PLAIN, "Lists only the names that hold this text");
    const bool is_edited = tkr_ui_text_box(tree->filter, sizeof tree->filter);
    tkr_ui_field_end(false);
    for (size_t i = 0; is_edited && i < COUNT_OF(tree->listings); i++)
        tree->listings[i].key = 0;
}

tkr_provider tkr_show_tree(struct tree *tree, const struct draws *draws,
                           const struct painter *painter, tkr_provider selection) {
    struct tree_visit visit = {.tree = tree, .painter = painter, .selection = selection};
    show_filter(tree);
    show_drawn(&visit, draws);
    show_kind(&visit, "Materials", TKR_PROVIDER_MATERIAL);
    show_kind(&visit, "Cameras", TKR_PROVIDER_CAMERA);
    show_kind(&visit, "Lights", TKR_PROVIDER_LIGHT);
    show_kind(&visit, "Other providers", TKR_PROVIDER_FREE);
    show_kind(&visit, "Programs", TKR_PROVIDER_PROGRAM);
    show_kind(&visit, "Scenes", TKR_PROVIDER_SCENE);
    return visit.clicked;
}
