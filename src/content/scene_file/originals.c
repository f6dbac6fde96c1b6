// Decides which objects are saved as copies, and finds what their parts were like at first.
//
// A model remembers that itself. For a prefab, one more copy is built in a scratch scene.
#include "components/store.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "provider/provider.h"
#include "world/object.h"

#include <tukor/query.h>
#include <tukor/scene.h>

#include <stdlib.h>

static bool count_name(struct name_table *uses, const char *name) {
    uint32_t *count = tkr__names_slot(uses, name, strlen(name));
    if (count)
        *count = *count == MODEL_NONE ? 1 : *count + 1;
    return count != NULL;
}

static uint32_t part_number(const struct original *original, tkr_id untouched) {
    return tkr__names_find(&original->part_numbers, &untouched, sizeof untouched);
}

// ---- Baselines

static bool describe_model(struct original *original) {
    ARRAY_EACH (const struct origin_node, node,
                &((struct model_origin *)original->resource)->nodes) {
        const struct baseline part = {.name = node->name,
                                      .parent = node->parent,
                                      .transform = node->transform,
                                      .children = node->meshes,
                                      .row = NO_ROW};
        if (!ARRAY_PUSH(&original->parts, part))
            return false;
    }
    return true;
}

static struct baseline describe_part(const struct original *original, tkr_object part) {
    const tkr_site site = tkr__call.site;
    if (!tkr_ok(part))
        return (struct baseline){.name = "", .is_gone = true};
    const uint32_t row = tkr__id_index(part.id);
    const uint32_t parent = tkr__object_parent(row);
    return (struct baseline){
        .name = tkr_object_get_name_(site, part),
        .parent = part_number(original, parent == NO_ROW ? 0 : tkr__object_id(parent)),
        .transform = tkr_object_get_transform_(site, part),
        .children = tkr__object_archetype(row)->provider.children,
        .row = row};
}

static bool describe_prefab(struct scene_save *save, struct original *original) {
    const struct call saving = tkr__call;
    if (!save->scratch.id)
        save->scratch = tkr_scene_new_(saving.site);
    const tkr_object root = tkr__build_prefab((struct library *)original->resource, save->scratch,
                                              &(struct scene_load){.site = saving.site});
    tkr__store_catch_up();
    tkr__call = saving;
    if (!tkr_ok(root))
        return false;
    original->copy = &tkr__copy_at(tkr__id_index(root.id))->spawned;
    const id_list *parts = &original->copy->parts;
    for (uint32_t i = 0; i < parts->count; i++) {
        uint32_t *number =
            tkr__names_slot(&original->part_numbers, &parts->items[i], sizeof(tkr_id));
        if (!number)
            return false;
        *number = i;
    }
    ARRAY_EACH (const tkr_id, part, parts)
        if (!ARRAY_PUSH(&original->parts, describe_part(original, (tkr_object){*part})))
            return false;
    return true;
}

static bool mark_unique_names(struct original *original) {
    struct name_table uses = {0};
    bool is_fine = true;
    for (size_t i = 1; i < original->parts.count; i++)
        is_fine = is_fine && count_name(&uses, original->parts.items[i].name);
    ARRAY_EACH (struct baseline, part, &original->parts)
        part->has_unique_name =
            *part->name && tkr__names_find(&uses, part->name, strlen(part->name)) == 1;
    tkr__names_free(&uses);
    return is_fine;
}

// A file cannot say that it changes another file's assets, and must not contain itself.
static bool can_refer_to(const struct scene_save *save, const struct library *prefab) {
    return tkr__library_fingerprint(prefab) == prefab->fingerprint &&
           !(save->real_path && tkr__library_uses_file(prefab, save->real_path));
}

// NULL after a message.
static struct original *original_of(struct scene_save *save, const struct spawned_copy *copy) {
    uint32_t *place =
        tkr__names_slot(&save->original_places, &copy->original, sizeof copy->original);
    if (!place || *place != MODEL_NONE)
        return place ? save->originals.items[*place] : NULL;
    struct original *original = NEW(struct original);
    if (!original || !ARRAY_PUSH(&save->originals, original)) {
        tkr__free(original);
        return NULL;
    }
    *place = (uint32_t)save->originals.count - 1;
    original->resource = copy->original;
    original->is_usable =
        !copy->is_prefab || can_refer_to(save, (const struct library *)copy->original);
    if (!original->is_usable)
        return original;
    const bool is_described =
        copy->is_prefab ? describe_prefab(save, original) : describe_model(original);
    return is_described && mark_unique_names(original) ? original : NULL;
}

// ---- Copies

static tkr_id in_copy(const struct original *original, const struct spawned *copy,
                      tkr_id untouched) {
    const uint32_t number = part_number(original, untouched);
    return number != MODEL_NONE && tkr_ok_(copy->parts.items[number]) ? copy->parts.items[number]
                                                                      : 0;
}

tkr_id tkr__counterpart(const struct scene_save *save, uint32_t row, tkr_id untouched) {
    const struct saved_object *saved = &save->objects[row];
    return in_copy(saved->original, &tkr__copy_at(saved->root)->spawned, untouched);
}

static tkr_id carrier_of(tkr_id id) {
    return tkr__id_kind(id) == KIND_LIGHT
               ? tkr_light_get_parent_(tkr__call.site, (tkr_light){id}).id
               : tkr_camera_get_parent_(tkr__call.site, (tkr_camera){id}).id;
}

static bool are_untouched(const struct scene_save *save, const struct original *original,
                          const struct spawned *copy, bool lights) {
    const id_list *own = lights ? &copy->lights : &copy->cameras;
    const id_list *untouched = lights ? &original->copy->lights : &original->copy->cameras;
    for (size_t i = 0; i < own->count; i++) {
        const tkr_id a = own->items[i];
        const tkr_id b = untouched->items[i];
        if (tkr_ok_(a) != tkr_ok_(b))
            return false;
        if (tkr_ok_(a) && (tkr__peek(a)->owner != save->scene->provider.resource.id ||
                           !(lights ? tkr__lights_match(a, b) : tkr__cameras_match(a, b)) ||
                           carrier_of(a) != in_copy(original, copy, carrier_of(b))))
            return false;
    }
    return true;
}

static void claim_attachments(struct scene_save *save, const id_list *handles) {
    ARRAY_EACH (const tkr_id, id, handles) {
        uint32_t *is_claimed = tkr__names_slot(&save->attachments, id, sizeof *id);
        if (tkr__save_check(save, is_claimed != NULL))
            *is_claimed = 1;
    }
}

static void claim_parts(struct scene_save *save, uint32_t root, struct original *original) {
    const struct spawned *copy = &tkr__copy_at(root)->spawned;
    for (uint32_t i = 0; i < copy->parts.count; i++) {
        struct saved_object *part = tkr__saved_object(save, copy->parts.items[i]);
        if (!part)
            continue;
        part->root = root;
        part->part = i;
        part->original = original;
    }
    claim_attachments(save, &copy->lights);
    claim_attachments(save, &copy->cameras);
}

static void plan_copy(struct scene_save *save, uint32_t root) {
    const struct spawned_copy *copy = tkr__copy_at(root);
    struct original *original = copy ? original_of(save, copy) : NULL;
    if (!copy || !tkr__save_check(save, original != NULL))
        return;
    if (!copy->is_prefab ||
        (original->is_usable && are_untouched(save, original, &copy->spawned, true) &&
         are_untouched(save, original, &copy->spawned, false)))
        claim_parts(save, root, original);
    else
        tkr__note(
            TKR_CODE_UNSUPPORTED,
            "\"%s\" holds a copy of the prefab \"%s\" as ordinary objects, because the copy's "
            "assets, lights or cameras may differ from that file's",
            save->out.path, ((const struct library *)copy->original)->path);
}

// ---- Scenes

struct saved_object *tkr__saved_object(const struct scene_save *save, tkr_id object) {
    const uint32_t row = tkr__object_peek(object);
    return row != NO_ROW && tkr__object_scene(row) == save->scene ? &save->objects[row] : NULL;
}

static int compare_ages(const void *left, const void *right) {
    const uint64_t a = tkr__id_serial(*(const tkr_id *)left);
    const uint64_t b = tkr__id_serial(*(const tkr_id *)right);
    return (a > b) - (a < b);
}

static void list_objects(struct scene_save *save) {
    id_list *objects = &save->entries;
    objects->count = 0;
    for (const struct group *group = save->scene->groups; group; group = group->next) {
        for (size_t i = 0; i < group->count; i++) {
            const uint32_t row = group->rows[i];
            ASSERT(row < save->row_count);
            save->objects[row] = (struct saved_object){
                .root = row, .is_referred_to = save->objects[row].is_referred_to};
            tkr__save_check(save, ARRAY_PUSH(objects, tkr__object_id(row)));
        }
    }
    if (objects->count > 0)
        qsort(objects->items, objects->count, sizeof *objects->items, compare_ages);
}

// A root is older than its parts, so it has claimed them by the time that they come.
void tkr__plan_scene(struct scene_save *save) {
    tkr__names_free(&save->name_uses);
    tkr__names_free(&save->attachments);
    list_objects(save);
    size_t count = 0;
    ARRAY_EACH (const tkr_id, id, &save->entries) {
        struct saved_object *saved = &save->objects[tkr__id_index(*id)];
        if (saved->part > 0 || save->failed)
            continue;
        plan_copy(save, saved->root);
        const char *name = tkr_object_get_name_(tkr__call.site, (tkr_object){*id});
        tkr__save_check(save, !*name || count_name(&save->name_uses, name));
        save->entries.items[count++] = *id;
        saved->id = (uint32_t)count;
    }
    save->entries.count = count;
}

void tkr__free_originals(struct scene_save *save) {
    ARRAY_EACH (struct original *, original, &save->originals) {
        ARRAY_FREE(&(*original)->parts);
        tkr__names_free(&(*original)->part_numbers);
        tkr__free(*original);
    }
    if (tkr_ok(save->scratch))
        tkr__destroy(save->scratch.id);
    ARRAY_FREE(&save->originals);
    ARRAY_FREE(&save->entries);
    tkr__names_free(&save->original_places);
    tkr__names_free(&save->name_uses);
    tkr__names_free(&save->attachments);
}
