// Writes the objects of a scene, oldest first, since some are drawn in the order of their making.
// An object goes among its parent's "children" where that order allows it.
#include "content/scene_file/unknown.h"
#include "world/object.h"
#include "world/parts.h"

#include <tukor/query.h>

enum {
    NESTING_LIMIT = 16
};

static tkr_object object_in(uint32_t row) {
    return (tkr_object){tkr__object_id(row)};
}

static tkr_id parent_of(uint32_t row) {
    return tkr__object_parent(row) == NO_ROW ? 0 : tkr__object_id(tkr__object_parent(row));
}

// ---- An object's children as a provider

size_t tkr__count_leading_meshes(const provider_list *children) {
    size_t count = 0;
    while (count < children->count && children->items[count]->class->kind == TKR_PROVIDER_MESH &&
           !children->items[count]->resource.leaves_parents)
        count++;
    return count;
}

static bool is_leading_mesh(const struct provider *object, struct provider *child) {
    return tkr__provider_index(&object->children, child) <
           tkr__count_leading_meshes(&object->children);
}

// Compares what is under "mesh", or else what is under "add".
static bool have_same(const provider_list *a, const provider_list *b, bool meshes) {
    const size_t a_meshes = tkr__count_leading_meshes(a);
    const size_t b_meshes = tkr__count_leading_meshes(b);
    const size_t count = meshes ? a_meshes : a->count - a_meshes;
    if (count != (meshes ? b_meshes : b->count - b_meshes))
        return false;
    return count == 0 || memcmp(a->items + (meshes ? 0 : a_meshes),
                                b->items + (meshes ? 0 : b_meshes), count * sizeof *a->items) == 0;
}

static void write_meshes(struct scene_save *save, const provider_list *children) {
    const size_t count = tkr__count_leading_meshes(children);
    if (count == 0) {
        tkr__json_null(tkr__save_writer(save), "mesh");
    } else if (count == 1) {
        tkr__write_asset(save, "mesh", ASSET_MESH, &children->items[0]->resource);
    } else {
        tkr__json_open(tkr__save_writer(save), "mesh", '[');
        for (size_t i = 0; i < count; i++)
            tkr__write_asset(save, NULL, ASSET_MESH, &children->items[i]->resource);
        tkr__json_close(tkr__save_writer(save), ']');
    }
}

static void write_as_provider(struct scene_save *save, uint32_t row,
                              const struct baseline *baseline) {
    const struct provider_ref ref = tkr__ref_of_object(row);
    const provider_list *children = &ref.provider->children;
    const provider_list *old = &baseline->children;
    if (!have_same(children, old, true))
        write_meshes(save, children);
    if (!have_same(children, old, false))
        tkr__write_added(save, ref.provider, is_leading_mesh,
                         tkr__count_leading_meshes(old) < old->count);
    if (baseline->row == NO_ROW) {
        tkr__write_provider_keys(save, &ref, NULL);
    } else {
        const struct provider_ref untouched = tkr__ref_of_object(baseline->row);
        tkr__write_provider_keys(save, &ref, &untouched);
    }
}

// ---- The keys of one object

static bool has_flag(uint32_t row, enum row_flag flag) {
    return row != NO_ROW && tkr__row_has(row, flag);
}

static int layer_of(uint32_t row) {
    return row == NO_ROW ? 0 : tkr__object_group(row)->key.layer;
}

static int is_pickable(uint32_t row) {
    return !has_flag(row, ROW_UNPICKABLE);
}

// A part of a model follows its root, until it is given a setting of its own.
static bool needs_key(const struct scene_save *save, uint32_t row, uint32_t baseline,
                      enum row_flag own, int (*get)(uint32_t)) {
    if (!tkr__row_has(row, ROW_PART) || !save->objects[row].original)
        return get(row) != get(baseline);
    if (!tkr__row_has(row, own))
        return get(row) != get(tkr__part_root(row));
    return get(row) != get(baseline) || !has_flag(baseline, own);
}

static void write_settings(struct scene_save *save, uint32_t row, uint32_t baseline) {
    tkr__write_flag(&save->out, "visible", !tkr__row_has(row, ROW_HIDDEN),
                    !has_flag(baseline, ROW_HIDDEN));
    if (needs_key(save, row, baseline, ROW_OWN_LAYER, layer_of))
        tkr__json_number(tkr__save_writer(save), "layer", layer_of(row));
    if (needs_key(save, row, baseline, ROW_OWN_PICKABLE, is_pickable))
        tkr__json_bool(tkr__save_writer(save), "pickable", is_pickable(row));
}

static void write_name(struct scene_save *save, uint32_t row, const struct baseline *baseline) {
    const char *name = tkr_object_get_name_(tkr__call.site, object_in(row));
    tkr__set_subject(save, "object", name);
    if (strcmp(name, baseline->name) != 0)
        tkr__json_string(tkr__save_writer(save), "name", name);
}

static void write_changes(struct scene_save *save, uint32_t row, const struct baseline *baseline) {
    const tkr_transform transform = tkr__unanimated_transform(row, &baseline->transform);
    tkr__write_transform(tkr__save_writer(save), &transform, &baseline->transform);
    write_settings(save, row, baseline->row);
    write_as_provider(save, row, baseline);
    tkr__write_collider(save, row, baseline);
    tkr__write_animation(save, row, baseline);
    tkr__write_components(save, row, baseline);
    tkr__write_unknown(save, tkr__unknown_of(tkr__object_id(row)), UNKNOWN_KEY, NULL);
    if (tkr__object_details(row)->on_update)
        tkr__report_unsaved_once(save, "the update callback", NULL,
                                 "set it again after loading the scene");
    if (tkr__object_details(row)->user_data)
        tkr__report_unsaved_once(save, "the user data", NULL, "put it in a described component");
}

// ---- Copies

// A part that has moved to another scene, or that is written with another copy, is missing too.
static bool is_in_place(const struct scene_save *save, tkr_id part, uint32_t root) {
    const struct saved_object *saved = tkr__saved_object(save, part);
    return saved && saved->root == root;
}

static void write_part(struct scene_save *save, uint32_t root, const id_list *parts,
                       uint32_t number) {
    const struct original *original = save->objects[root].original;
    const struct baseline *baseline = &original->parts.items[number];
    const tkr_id old_parent = baseline->parent == MODEL_NONE ? 0 : parts->items[baseline->parent];
    const uint32_t row = tkr__id_index(parts->items[number]);
    struct optional_entry entry = tkr__entry_open(save, NULL, '{');
    tkr__write_part_key(save, original, number);
    entry.empty_length = tkr__save_writer(save)->text.length;
    if (is_in_place(save, parts->items[number], root)) {
        write_name(save, row, baseline);
        const bool is_detached = (baseline->row == NO_ROW || has_flag(baseline->row, ROW_PART)) &&
                                 !tkr__row_has(row, ROW_PART);
        tkr__write_flag(&save->out, "detached", is_detached, false);
        if (is_detached || parent_of(row) != old_parent)
            tkr__write_reference(save, "parent", parent_of(row));
        write_changes(save, row, baseline);
    } else if (!old_parent || is_in_place(save, old_parent, root)) {
        tkr__json_bool(tkr__save_writer(save), "removed", true);
    }
    tkr__entry_close(save, &entry, '}');
}

static void write_parts(struct scene_save *save, uint32_t root) {
    const id_list *parts = &tkr__copy_at(root)->spawned.parts;
    const struct optional_entry list = tkr__entry_open(save, "parts", '[');
    for (uint32_t number = 1; number < parts->count; number++)
        if (!save->objects[root].original->parts.items[number].is_gone)
            write_part(save, root, parts, number);
    tkr__entry_close(save, &list, ']');
}

// ---- Entries

// Leaves the entry open, for its children.
static void open_object(struct scene_save *save, uint32_t row, bool is_nested) {
    const struct original *original = save->objects[row].original;
    const struct baseline blank = {
        .name = "", .transform = tkr__identity_transform(), .row = NO_ROW};
    const struct baseline *baseline = original ? &original->parts.items[0] : &blank;
    tkr__json_open(tkr__save_writer(save), NULL, '{');
    write_name(save, row, baseline);
    tkr__write_id(save, row);
    if (original && tkr__copy_at(row)->is_prefab)
        tkr__write_path(&save->out, "prefab", ((const struct library *)original->resource)->path);
    else if (original)
        tkr__write_asset(save, "model", ASSET_MODEL, original->resource);
    if (!is_nested && parent_of(row))
        tkr__write_reference(save, "parent", parent_of(row));
    write_changes(save, row, baseline);
    if (original)
        write_parts(save, row);
}

// Writes the entry at `index` and those that follow as its descendants. Returns the next index.
static size_t write_tree(struct scene_save *save, size_t index, int depth) {
    const id_list *entries = &save->entries;
    const tkr_id object = entries->items[index++];
    open_object(save, tkr__id_index(object), depth > 0);
    const struct optional_entry children = tkr__entry_open(save, "children", '[');
    while (depth < NESTING_LIMIT && index < entries->count &&
           parent_of(tkr__id_index(entries->items[index])) == object)
        index = write_tree(save, index, depth + 1);
    tkr__entry_close(save, &children, ']');
    tkr__json_close(tkr__save_writer(save), '}');
    return index;
}

void tkr__write_objects(struct scene_save *save) {
    if (save->failed)
        return;
    tkr__json_open(tkr__save_writer(save), "objects", '[');
    for (size_t index = 0; index < save->entries.count;)
        index = write_tree(save, index, 0);
    tkr__json_close(tkr__save_writer(save), ']');
}
