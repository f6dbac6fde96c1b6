// What any provider's entry can have: values, struct names and children.
#include "content/material_file/fingerprint.h"
#include "content/material_file/load.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "provider/parts.h"
#include "world/object.h"
#include "world/parts.h"
#include "world/tree.h"

#include <tukor/provider.h>

#include <stdlib.h>

// ---- Loading

void tkr__load_added(struct scene_load *load, const struct json_value *entry, provider_list *list) {
    static const char *const keys[] = {"provider", "scene", "mesh", "material", "program", NULL};
    const struct json_value *items = tkr__get_list(load, entry, "add");
    JSON_EACH (item, items) {
        if (tkr__check_entry(load, item, "an item of \"add\"", keys) && item->count != 1)
            READ_FAIL(&load->reader, item,
                      "an item of \"add\" has one key, as in {\"provider\": \"fog\"}");
        if (load->reader.failed)
            return;
        const struct json_value *key = item + 1;
        const enum asset_kind kind = (enum asset_kind)tkr__find_word(key->string, tkr__asset_words);
        struct provider *child =
            tkr__as_provider(tkr__load_asset(load, kind, tkr__json_value_of(key)));
        if (child && tkr__provider_index(list, child) == list->count)
            tkr__load_check(load, ARRAY_PUSH(list, child));
    }
}

static void load_children(struct scene_load *load, const struct json_value *entry,
                          const struct provider_ref *ref) {
    provider_list children = {0};
    tkr__load_added(load, entry, &children);
    ARRAY_EACH (struct provider *, child, &children) {
        tkr__at_line(load, entry);
        tkr__load_check(load, !load->reader.failed && tkr__replace_child(ref, NULL, *child));
    }
    ARRAY_FREE(&children);
}

// As tkr_set would, so that the model's parts get the value too.
static void set_on_root(uint32_t root, const struct document_entry *entry,
                        const struct input *input) {
    const bool allows_unknown = tkr__object_values(root)->allows_unknown;
    tkr__object_values(root)->allows_unknown |= entry->is_unused;
    tkr__set(tkr__object_id(root), (tkr_member){.name = entry->name}, input);
    tkr__object_values(root)->allows_unknown = allows_unknown;
}

static void load_value(struct scene_load *load, const struct document_entry *entry, tkr_id id) {
    struct resource *texture =
        entry->texture ? tkr__load_asset(load, ASSET_TEXTURE, entry->texture) : NULL;
    struct provider_ref ref;
    if (!tkr__load_check(load, tkr__report_at_line(load->library->path, entry->line) &&
                                   tkr__ref_resolve(id, &ref) && tkr__gather(ref.provider) &&
                                   tkr__ref_adopt(&ref)))
        return;
    const struct input input = tkr__entry_input(entry, &texture);
    const uint32_t row = tkr__ref_row(&ref);
    if (row != NO_ROW && tkr__row_has(row, ROW_HAS_PARTS)) {
        set_on_root(row, entry, &input);
        return;
    }
    const struct path path = tkr__path_parse(entry->name);
    if (row != NO_ROW && tkr__row_has(row, ROW_PART)) {
        (*ref.values)->is_in_model = true;
        tkr__load_check(load, tkr__part_own(row, &path));
    }
    tkr__load_check(load, tkr__entry_store(*ref.values, entry, &input));
    tkr__ref_touch(&ref);
    tkr__report_unknown_at_close();
}

static void load_unset(struct scene_load *load, const struct json_value *entry, tkr_id id) {
    const struct json_value *names = tkr__get_list(load, entry, "unset");
    JSON_EACH (item, names) {
        const char *name = tkr__json_name(&load->reader, item, "the name of a member");
        if (load->reader.failed)
            return;
        tkr_unset_(tkr__at_line(load, item), id, (tkr_member){.name = name});
        // That call gives a part its root's value, but the file says that it has none.
        const uint32_t row = tkr__object_peek(id);
        const struct path path = tkr__path_parse(name);
        if (row != NO_ROW && tkr__object_values(row))
            tkr__values_unset(tkr__object_values(row), &path);
    }
}

static bool has_any_key(const struct json_value *entry, const char *const keys[]) {
    JSON_EACH (key, entry)
        if (tkr__find_word(key->string, keys) >= 0)
            return true;
    return false;
}

void tkr__load_provider_keys(struct scene_load *load, const struct json_value *entry, tkr_id id) {
    static const char *const keys[] = {PROVIDER_KEYS, NULL};
    struct provider_ref ref;
    if (load->reader.failed || !has_any_key(entry, keys) ||
        !tkr__load_check(load, tkr__ref_resolve(id, &ref)))
        return;
    if (tkr__ref_row(&ref) == NO_ROW)
        load_children(load, entry, &ref);
    struct provider_record record = {.leaves_textures = true};
    tkr__record_read(&load->reader, entry, &record);
    ARRAY_EACH (const char *const, name, &record.struct_names)
        tkr__load_check(load, !load->reader.failed && tkr_add_struct_name_(load->site, id, *name));
    if (tkr__json_get(entry, "allow_unknown") && !load->reader.failed)
        tkr_allow_unknown_(load->site, id, record.allows_unknown);
    load_unset(load, entry, id);
    ARRAY_EACH (const struct document_entry, value, &record.entries)
        load_value(load, value, id);
    tkr__record_free(&record);
}

tkr_id tkr__make_provider(struct scene_load *load, const struct json_value *definition) {
    static const char *const keys[] = {"struct", PROVIDER_KEYS, NULL};
    const struct json_value *name = tkr__json_get(definition, "struct");
    if (tkr__check_entry(load, definition, "a provider", keys) && !name)
        READ_FAIL(&load->reader, definition,
                  "a provider needs the name of its struct, as in \"struct\": \"fog\"");
    const char *text = name ? tkr__json_name(&load->reader, name, "\"struct\"") : NULL;
    if (load->reader.failed)
        return FAILED_ID;
    const tkr_provider provider = tkr_provider_new_(tkr__at_line(load, definition), text);
    tkr__load_check(load, tkr_ok(provider));
    tkr__load_provider_keys(load, definition, provider.id);
    return provider.id;
}

// ---- Saving children

struct provider *tkr__first_child(const struct provider *parent, tkr_provider_kind kind) {
    ARRAY_EACH (struct provider *const, child, &parent->children)
        if ((*child)->class->kind == kind)
            return *child;
    return NULL;
}

// ASSET_KIND_COUNT if a file cannot hold it. The providers of effects leave their parents.
static enum asset_kind kind_of_child(const struct provider *child) {
    switch (child->resource.leaves_parents ? TKR_PROVIDER_NONE : child->class->kind) {
    case TKR_PROVIDER_FREE:
        return ASSET_PROVIDER;
    case TKR_PROVIDER_PROGRAM:
        return ASSET_PROGRAM;
    case TKR_PROVIDER_MATERIAL:
        return ASSET_MATERIAL;
    case TKR_PROVIDER_MESH:
        return ASSET_MESH;
    case TKR_PROVIDER_SCENE:
        return ASSET_SCENE;
    default:
        return ASSET_KIND_COUNT;
    }
}

void tkr__write_added(struct scene_save *save, struct provider *parent, child_test is_written,
                      bool is_forced) {
    struct optional_entry list = tkr__entry_open(save, "add", '[');
    list.empty_length = is_forced ? 0 : list.empty_length;
    ARRAY_EACH (struct provider *, child, &parent->children) {
        const enum asset_kind kind = kind_of_child(*child);
        if (is_written && is_written(parent, *child))
            continue;
        if (kind == ASSET_KIND_COUNT) {
            const bool is_emitter = (*child)->class->kind == TKR_PROVIDER_MESH;
            tkr__report_unsaved(save, is_emitter ? "an emitter" : "the child",
                                is_emitter ? NULL : (*child)->names.items[0],
                                "add it again after loading the scene");
            continue;
        }
        tkr__json_open_inline(tkr__save_writer(save), NULL, '{');
        tkr__write_asset(save, tkr__asset_words[kind], kind, &(*child)->resource);
        tkr__json_close(tkr__save_writer(save), '}');
    }
    tkr__entry_close(save, &list, ']');
}

// ---- Saving values. They are sorted by name, since the order in which a provider holds them
// depends on programs that have nothing to do with the scene.

struct member_visit {
    struct scene_save *save;
    const struct provider_ref *ref;
    const struct provider_ref *baseline; // may be NULL
    size_t side;                         // 0 for the provider, and 1 for its baseline
    const struct saved_member *member;   // the one to write
    const struct pending_value *pending; // the one that is visited next, while there are any
};

static int compare_members(const void *left, const void *right) {
    const struct saved_member *a = left;
    const struct saved_member *b = right;
    const int order = memcmp(a->name, b->name, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static void list_value(const struct path *path, const struct input *input, void *context) {
    const struct member_visit *visit = context;
    struct saved_member member = {path->text, path->length};
    member.hashes[visit->side] = tkr__value_fingerprint(path, input);
    member.counts[visit->side] = 1;
    tkr__save_check(visit->save, ARRAY_PUSH(&visit->save->members, member));
}

static bool is_part(const struct provider_ref *ref) {
    return ref && tkr__ref_row(ref) != NO_ROW && tkr__row_has(tkr__ref_row(ref), ROW_PART);
}

// Whether a baseline has the member by itself, and not from the root of its model.
static bool owns(const struct provider_ref *ref, const struct path *path) {
    return ref && (!is_part(ref) || tkr__part_owns(tkr__ref_row(ref), path));
}

static void list_baseline_value(const struct path *path, const struct input *input, void *context) {
    if (owns(((const struct member_visit *)context)->baseline, path))
        list_value(path, input, context);
}

// Loading passes the values of a model's root to its parts, so they count as a part's baseline.
static void list_root_value(const struct path *path, const struct input *input, void *context) {
    const struct member_visit *visit = context;
    if (tkr__part_takes_from_root(tkr__ref_row(visit->ref), path) && !owns(visit->baseline, path))
        list_value(path, input, context);
}

static void list_members(struct scene_save *save, const struct provider_ref *ref,
                         const struct provider_ref *baseline) {
    struct member_visit visit = {save, ref, baseline};
    save->members.count = 0;
    tkr__values_each(*ref->values, list_value, &visit);
    visit.side = 1;
    if (baseline)
        tkr__values_each(*baseline->values, list_baseline_value, &visit);
    if (is_part(ref) && save->objects[tkr__ref_row(ref)].original)
        tkr__values_each(tkr__object_values(tkr__part_root(tkr__ref_row(ref))), list_root_value,
                         &visit);
    if (save->members.count == 0)
        return;
    qsort(save->members.items, save->members.count, sizeof *save->members.items, compare_members);
    struct saved_member *last = save->members.items;
    for (size_t i = 1; i < save->members.count; i++) {
        const struct saved_member *next = &save->members.items[i];
        if (compare_members(last, next) != 0) {
            *++last = *next;
            continue;
        }
        for (size_t side = 0; side < 2; side++) {
            last->hashes[side] += next->hashes[side];
            last->counts[side] += next->counts[side];
        }
    }
    save->members.count = (size_t)(last - save->members.items) + 1;
}

// An object may hold a value that once had a member, and that must bring no warning after loading.
static bool is_left_over(const struct provider_ref *ref, const struct pending_value *pending) {
    if (tkr__ref_row(ref) == NO_ROW || pending->site || (*ref->values)->allows_unknown)
        return false;
    struct member_access access = {*ref, pending->path};
    if (tkr__row_has(tkr__ref_row(ref), ROW_HAS_PARTS))
        tkr__model_redirect(&access);
    return !access.element.slot;
}

// "values" can have each key only once, so an older value with the same key is unused too.
static bool is_unused(const struct provider_ref *ref, const struct pending_value *pending) {
    for (const struct pending_value *later = pending->next; later; later = later->next)
        if (later->path.index == pending->path.index &&
            tkr__paths_share_member(&later->path, &pending->path))
            return true;
    return tkr__layout_member((*ref->values)->layout, &pending->path) || is_left_over(ref, pending);
}

static void write_if_member(const struct path *path, const struct input *input, void *context) {
    struct member_visit *visit = context;
    const struct values *values = *visit->ref->values;
    const struct pending_value *pending = visit->pending;
    visit->pending = pending ? pending->next : NULL;
    if (compare_members(visit->member, &(struct saved_member){path->text, path->length}) != 0 ||
        (pending && is_unused(visit->ref, pending)))
        return;
    const struct slot *slot = tkr__layout_member(values->layout, path);
    tkr__write_value(&visit->save->out, path, input, slot && slot->type->scalar == SCALAR_BOOL);
}

static void write_changed_members(struct scene_save *save, const struct provider_ref *ref) {
    const struct optional_entry entry = tkr__entry_open(save, "values", '{');
    save->out.entry_count = 0;
    ARRAY_EACH (const struct saved_member, member, &save->members)
        if (member->counts[0] > 0 && member->hashes[0] != member->hashes[1])
            tkr__values_each(*ref->values, write_if_member,
                             &(struct member_visit){save, ref, .member = member,
                                                    .pending = (*ref->values)->pending});
    tkr__entry_close(save, &entry, '}');
}

static bool is_changed(const struct scene_save *save, const struct path *path) {
    const struct saved_member *member =
        bsearch(&(struct saved_member){path->text, path->length}, save->members.items,
                save->members.count, sizeof *member, compare_members);
    return member && member->hashes[0] != member->hashes[1];
}

static void write_unused_values(struct scene_save *save, const struct provider_ref *ref) {
    const struct values *values = *ref->values;
    const struct optional_entry entry = tkr__entry_open(save, "unused_values", '{');
    save->out.entry_count = 0;
    for (const struct pending_value *pending = values->pending; pending; pending = pending->next)
        if (is_unused(ref, pending) && !tkr__is_superseded(pending) &&
            is_changed(save, &pending->path))
            tkr__write_value(&save->out, &pending->path, &pending->input, false);
    tkr__entry_close(save, &entry, '}');
}

static void write_unset_members(struct scene_save *save) {
    const struct optional_entry entry = tkr__entry_open(save, "unset", '[');
    ARRAY_EACH (const struct saved_member, member, &save->members)
        if (member->counts[0] < member->counts[1])
            tkr__json_span(tkr__save_writer(save), NULL, member->name, member->length);
    tkr__entry_close(save, &entry, ']');
}

static bool allows_unknown(const struct provider_ref *ref) {
    return ref && *ref->values && (*ref->values)->allows_unknown;
}

void tkr__write_provider_keys(struct scene_save *save, const struct provider_ref *ref,
                              const struct provider_ref *baseline) {
    if (!tkr__save_check(save, tkr__ref_gather(ref)))
        return;
    const name_list *names = &ref->provider->names;
    if (!baseline || !baseline->provider || names->count > baseline->provider->names.count)
        tkr__write_strings(&save->out, "struct_names", names->items + 1, names->count - 1);
    tkr__write_flag(&save->out, "allow_unknown", allows_unknown(ref), allows_unknown(baseline));
    // Loading keeps what a material's program does not read apart, as a material file does.
    if (!baseline && *ref->values && ref->provider->class->kind == TKR_PROVIDER_MATERIAL) {
        tkr__write_values(&save->out, *ref->values);
        return;
    }
    list_members(save, ref, baseline);
    if (save->members.count == 0)
        return;
    write_unset_members(save);
    write_changed_members(save, ref);
    if (*ref->values)
        write_unused_values(save, ref);
}

void tkr__write_plain_provider(struct scene_save *save, struct provider *provider) {
    const struct provider_ref ref = tkr__ref_of(provider);
    tkr__write_provider_keys(save, &ref, NULL);
    tkr__write_added(save, provider, NULL, false);
}

void tkr__define_provider(struct scene_save *save, const char *key, struct resource *resource) {
    tkr__json_open(tkr__save_writer(save), key, '{');
    tkr__json_string(tkr__save_writer(save), "struct", tkr__as_provider(resource)->names.items[0]);
    tkr__write_plain_provider(save, tkr__as_provider(resource));
    tkr__json_close(tkr__save_writer(save), '}');
}
