// Collecting a scene's batches. A group is walked once, and again only when something below its
// objects is put together differently. When only values change, they are read again.
#include "render/draw_list.h"

#include "gpu/draw/pass.h"
#include "render/instancing.h"
#include "render/pooling.h"
#include "spatial/arrange.h"
#include "world/object.h"

// ---- Making and dropping sets

static void free_set(struct batch_set *set) {
    for (struct batch *batch = set->batches; batch < set->batches + set->count; batch++) {
        tkr__batch_leave_bucket(batch);
        tkr__batch_plan_release(set->list, batch->plan);
        if (batch->whole)
            tkr__instances_free(&batch->whole->buffer);
        tkr__free(batch->whole);
    }
    tkr__release((struct resource *)set->group);
    tkr__free(set);
}

static struct batch_set **link_in_group(const struct draw_list *list, struct group *group) {
    struct batch_set **link = &group->batches;
    while (*link && (*link)->list != list)
        link = &(*link)->next;
    return link;
}

static void drop_set(struct batch_set *set) {
    struct draw_list *list = set->list;
    if (set->group)
        *link_in_group(list, set->group) = set->next;
    list->sets.items[set->index] = list->sets.items[--list->sets.count];
    list->sets.items[set->index]->index = set->index;
    set->is_dropped = true;
    ASSERT(list->dropped.count < list->dropped.capacity);
    list->dropped.items[list->dropped.count++] = set;
    list->rearranged_at = tkr__now();
}

static void remove_dropped(set_list *sets) {
    size_t kept = 0;
    ARRAY_EACH (struct batch_set *, set, sets)
        if (!(*set)->is_dropped)
            sets->items[kept++] = *set;
    sets->count = kept;
}

static void free_dropped(struct draw_list *list) {
    if (list->dropped.count == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(list->orders); i++)
        tkr__order_forget_dropped(&list->orders[i], &list->dropped);
    remove_dropped(&list->watched);
    remove_dropped(&list->born);
    while (list->dropped.count > 0)
        free_set(list->dropped.items[--list->dropped.count]);
}

// One block with room for what the walk found, whose plans it takes over. NULL if memory ran out.
static struct batch_set *new_set(struct draw_list *list, struct group *group) {
    const size_t count = list->found.count;
    size_t words = 0;
    ARRAY_EACH (const struct batch, found, &list->found)
        words += found->plan ? found->plan->word_count : 0;
    struct batch_set *set = NULL;
    if (ARRAY_RESERVE(&list->sets, list->sets.count + 1) &&
        ARRAY_RESERVE(&list->born, list->born.count + 1) &&
        ARRAY_RESERVE(&list->dropped, list->dropped.count + list->sets.count + 1))
        set = tkr__allocate(1, sizeof *set + count * sizeof *set->batches +
                                   list->found_refs.count * sizeof(struct provider_ref) +
                                   words * sizeof(union word));
    if (!set)
        return NULL;
    *set = (struct batch_set){.group = group,
                              .list = list,
                              .index = (uint32_t)list->sets.count,
                              .made_at = tkr__now(),
                              .count = count};
    list->sets.items[list->sets.count++] = set;
    list->born.items[list->born.count++] = set;
    struct provider_ref *refs = (struct provider_ref *)(set->batches + count);
    union word *next_words = (union word *)(refs + list->found_refs.count);
    for (size_t i = 0; i < count; i++) {
        struct batch *found = &list->found.items[i];
        set->batches[i] = (struct batch){.group = group,
                                         .plan = found->plan,
                                         .words = next_words,
                                         .edited_at = tkr__now(),
                                         .set = set,
                                         .refs = refs,
                                         .ref_count = found->ref_count,
                                         .rule_changed_at = tkr__now()};
        refs += found->ref_count;
        next_words += found->plan ? found->plan->word_count : 0;
        found->plan = NULL;
    }
    if (group) {
        tkr__retain(&group->dependent.resource);
        *link_in_group(list, group) = set;
    }
    list->rearranged_at = tkr__now();
    return set;
}

// ---- Reading values

static enum order_rule rule_of(const struct batch *batch) {
    const tkr_pipeline *pipeline = tkr__item_pipeline(&batch->item);
    if (batch->nested || pipeline->depth_test == TKR_DEPTH_OFF ||
        pipeline->stencil.test != TKR_STENCIL_OFF)
        return FIXED;
    if (pipeline->blend != TKR_BLEND_NONE)
        return BY_DEPTH;
    return tkr__nearest_wins(pipeline) ? ANYWHERE : AMONG_OPAQUE;
}

static void resolve_set(struct batch_set *set, bool is_walked) {
    struct draw_list *list = set->list;
    for (struct batch *batch = set->batches; batch < set->batches + set->count; batch++) {
        for (size_t i = set->group != NULL; i < batch->ref_count; i++)
            if (*batch->refs[i].values && (*batch->refs[i].values)->has_unreported)
                tkr__values_report(*batch->refs[i].values);
        const struct bucket *bucket = batch->bucket;
        if (batch->plan && !tkr__batch_resolve(batch, is_walked))
            list->has_failed = true;
        if ((is_walked || batch->bucket != bucket) && batch->rule != rule_of(batch)) {
            batch->rule = rule_of(batch);
            batch->rule_changed_at = tkr__now();
            tkr__set_note_rearrangement(set);
        }
    }
    set->resolved_at = tkr__tick();
}

static bool was_edited(const struct batch_set *set) {
    if (set->group->dependent.edited_at > set->resolved_at)
        return true;
    if (tkr__shared_edited_at <= set->resolved_at)
        return false;
    for (const struct batch *batch = set->batches; batch < set->batches + set->count; batch++)
        for (size_t i = 1; i < batch->ref_count; i++)
            if (batch->refs[i].provider->edited_at > set->resolved_at)
                return true;
    return false;
}

// ---- Walking

static void add_found(struct draw_list *list, struct batch batch) {
    const ref_list *chain = &list->walk.chain;
    const struct chain inner = {chain->items + list->outer_count, chain->count - list->outer_count};
    batch.ref_count = (uint32_t)inner.count;
    const struct program *program = batch.item.program; // NULL for a nested scene
    if (program)
        batch.plan = tkr__batch_plan_for(list, program->build, inner, list->walked_group != NULL);
    if ((program && !batch.plan) ||
        !ARRAY_RESERVE(&list->found_refs, list->found_refs.count + inner.count) ||
        !ARRAY_PUSH(&list->found, batch)) {
        tkr__batch_plan_release(list, batch.plan);
        return;
    }
    memcpy(list->found_refs.items + list->found_refs.count, inner.refs,
           inner.count * sizeof *inner.refs);
    list->found_refs.count += inner.count;
    if (inner.count > list->longest_inner)
        list->longest_inner = inner.count;
}

static void collect_item(struct walk *walk, const struct draw_item *item) {
    add_found((struct draw_list *)walk, (struct batch){.item = *item});
}

static void collect_nested(struct walk *walk, struct scene *scene) {
    add_found((struct draw_list *)walk, (struct batch){.nested = scene});
}

// Whether a mesh takes its material or its program from further up, perhaps from the outer chain.
static bool borrows_material(const struct provider *mesh) {
    const struct provider *material = tkr__last_child(mesh, TKR_PROVIDER_MATERIAL);
    const struct provider *program =
        material ? tkr__last_child(material, TKR_PROVIDER_PROGRAM) : NULL;
    return !program || material->draws;
}

// What a light, a camera, a scene or another object computes changes without an edit.
static bool has_volatile_child(const struct provider *parent) {
    ARRAY_EACH (struct provider *, each, &parent->children) {
        const struct provider *child = *each;
        const tkr_provider_kind kind = child->class->kind;
        if (child->class->computed_count > 0 || kind == TKR_PROVIDER_OBJECT ||
            (kind == TKR_PROVIDER_MESH && borrows_material(child)) || has_volatile_child(child))
            return true;
    }
    return false;
}

static bool has_found_the_same(const struct draw_list *list, const struct batch_set *set,
                               bool is_volatile) {
    if (set->count != list->found.count || set->is_volatile != is_volatile)
        return false;
    for (size_t i = 0; i < set->count; i++)
        if (set->batches[i].plan != list->found.items[i].plan ||
            set->batches[i].ref_count != list->found.items[i].ref_count)
            return false;
    return true;
}

// Gives what the walk found to `set`, or to a new one in its place. NULL if memory ran out.
static struct batch_set *keep_found(struct draw_list *list, struct batch_set *set,
                                    bool is_volatile) {
    if (set && !has_found_the_same(list, set, is_volatile)) {
        drop_set(set);
        set = NULL;
    }
    if (!set)
        set = new_set(list, list->walked_group);
    for (size_t i = 0; i < list->found.count; i++) {
        const struct batch *found = &list->found.items[i];
        tkr__batch_plan_release(list, found->plan);
        if (set) {
            set->batches[i].item = found->item;
            set->batches[i].nested = found->nested;
        }
    }
    if (set && set->count > 0)
        memcpy(set->batches[0].refs, list->found_refs.items,
               list->found_refs.count * sizeof *list->found_refs.items);
    list->found.count = list->found_refs.count = 0;
    if (!set)
        return NULL;
    set->is_volatile = is_volatile;
    set->walked_at = tkr__tick();
    resolve_set(set, true);
    return set;
}

// ---- Groups

static void note_change(struct batch_set *set) {
    struct draw_list *list = set->list;
    const struct group *group = set->group;
    list->changed_at = tkr__now();
    if (group && group->rearranged_at > list->updated_at)
        tkr__set_note_rearrangement(set);
    for (struct batch *batch = set->batches; batch < set->batches + set->count; batch++) {
        if (batch->rule == BY_DEPTH)
            list->blended_changed_at = tkr__now();
        if (group && group->has_values && batch->bucket)
            batch->bucket->has_object_values = true;
        if (group && group->key.archetype->stand_in)
            tkr__batch_follow_pool(batch);
        if (group && group->count >= FEWEST_DRAWN_ALONE && !batch->whole)
            batch->whole = NEW(struct instance_cache);
    }
}

static struct batch_set *walk_group(struct draw_list *list, struct group *group,
                                    struct batch_set *set) {
    const struct provider *archetype = &group->key.archetype->provider;
    tkr__group_depend(group);
    list->walked_group = group;
    if (archetype->draws)
        tkr__walk_from(&list->walk, tkr__group_ref(group, 0));
    return keep_found(list, set, has_volatile_child(archetype));
}

// With a group for each object, most of the time would go in waiting for memory.
PREFETCHER void prefetch_next(const struct group *group) {
    const struct dependent *next = group->dependent.next;
    if (next == group->dependent.head)
        return;
    tkr__prefetch(next->next, sizeof *group);
    tkr__prefetch(((const struct group *)next)->batches,
                  sizeof(struct batch_set) + 2 * sizeof(struct batch));
    tkr__prefetch(((const struct group *)next)->key.archetype, sizeof(struct provider));
}

static void update_group(struct dependent *dependent, void *context) {
    struct draw_list *list = context;
    struct group *group = (struct group *)dependent;
    prefetch_next(group);
    struct batch_set *set = *link_in_group(list, group);
    const bool has_failed =
        !dependent->is_gone && !group->key.is_hidden && !tkr__group_review(group);
    if (dependent->is_gone || group->key.is_hidden || has_failed) {
        list->has_failed |= has_failed;
        if (set)
            drop_set(set);
        return;
    }
    if (!set)
        tkr__arrange_for_draw(group);
    if (!set || tkr__dependent_restructured_at(dependent) > set->walked_at)
        set = walk_group(list, group, set);
    else if (was_edited(set))
        resolve_set(set, false);
    if (!set)
        return;
    note_change(set);
    if (!set->is_watched && (set->is_volatile || group->count >= FEWEST_ARRANGED))
        set->is_watched = ARRAY_PUSH(&list->watched, set);
}

// These two mark what needs an update.
static void look_at_watched(const struct draw_list *list) {
    ARRAY_EACH (struct batch_set *, each, &list->watched) {
        struct batch_set *set = *each;
        if (set->group->dependent.is_gone)
            continue;
        tkr__arrange_for_draw(set->group);
        if (set->is_volatile) {
            set->walked_at = 0;
            tkr__dependent_touch(&set->group->dependent);
        }
    }
}

static void look_for_shared_edits(const struct draw_list *list) {
    ARRAY_EACH (struct batch_set *, each, &list->sets) {
        struct group *group = (*each)->group;
        if (group && group->dependent.touched_at <= list->updated_at && was_edited(*each))
            tkr__dependent_touch(&group->dependent);
    }
}

static void update_groups(struct draw_list *list, struct scene *scene, bool is_all_stale) {
    look_at_watched(list);
    if (is_all_stale)
        ARRAY_EACH (struct batch_set *, set, &list->sets)
            (*set)->walked_at = 0;
    else if (tkr__shared_edited_at > list->updated_at)
        look_for_shared_edits(list);
    // Pooling touches groups, and so can a getter in a message callback. They need another visit.
    stamp since = is_all_stale ? 0 : list->updated_at;
    while (scene->changes.next->touched_at > since && !list->has_failed) {
        const stamp started_at = tkr__tick();
        tkr__dependents_visit(&scene->changes, since, update_group, list);
        if (scene->changes.next->touched_at <= started_at && !list->has_failed)
            tkr__pool_new_groups(list);
        since = started_at;
    }
}

// ---- The scene's own children, which are few, and are walked in every draw

// Brings its set, or NULL if it has none, to the place `at` of the list.
static bool find_child_set(struct draw_list *list, size_t at, uint64_t serial) {
    size_t found = at;
    while (found < list->children.count && list->children.items[found]->serial != serial)
        found++;
    if (found == list->children.count && !ARRAY_PUSH(&list->children, NULL))
        return false;
    struct batch_set *set = list->children.items[found];
    list->children.items[found] = list->children.items[at];
    list->children.items[at] = set;
    return true;
}

static void update_children(struct draw_list *list, const struct scene *scene) {
    size_t count = 0;
    list->walked_group = NULL;
    ARRAY_EACH (struct provider *, child, &scene->provider.children) {
        const struct provider_ref ref = tkr__ref_of_child(*child);
        if (!(*child)->draws || !find_child_set(list, count, tkr__id_serial(ref.id)))
            continue;
        tkr__walk_child(&list->walk, &ref);
        struct batch_set *set = keep_found(list, list->children.items[count], true);
        if (!set) {
            ARRAY_REMOVE(&list->children, count);
            continue;
        }
        set->serial = tkr__id_serial(ref.id);
        list->children.items[count++] = set;
        for (size_t i = 0; i < set->count; i++)
            if (set->batches[i].rule == BY_DEPTH)
                list->blended_changed_at = tkr__now();
    }
    while (list->children.count > count)
        drop_set(list->children.items[--list->children.count]);
}

// ---- The whole list

static bool has_override_changed(struct draw_list *list, const struct material *override) {
    const struct program *program = override ? tkr__material_program(override) : NULL;
    const uint64_t serial = program ? program->build->interface->serial : 0;
    const bool has_changed =
        override && (serial != list->override_program ||
                     !tkr__pipelines_equal(&override->pipeline, &list->override_pipeline));
    list->override_program = serial;
    if (override)
        list->override_pipeline = override->pipeline;
    return has_changed;
}

bool tkr__draw_list_update(struct draw_list *list, struct scene *scene, const struct walk *outer,
                           struct chain chain) {
    const size_t failures = tkr__memory_probe.failures;
    if (!tkr__walk_resume(&list->walk, outer, chain))
        return false;
    list->walk.visit_item = collect_item;
    list->walk.visit_scene = collect_nested;
    list->walk.lacks_extra = true; // a view reports what is missing, for the layers that it draws
    list->outer_count = chain.count;
    list->drawn_at = tkr__tick();
    list->born.count = 0;
    list->settled_at = list->rearranged_at;
    const bool is_all_stale = has_override_changed(list, outer->override) || list->has_failed ||
                              tkr__shared_restructured_at > list->updated_at;
    list->has_failed = false;
    update_groups(list, scene, is_all_stale);
    update_children(list, scene);
    free_dropped(list);
    list->updated_at = tkr__tick();
    list->walk.lacks_extra = outer->lacks_extra;
    const bool has_room = ARRAY_RESERVE(&list->walk.chain, chain.count + list->longest_inner);
    if (tkr__memory_probe.failures == failures)
        return has_room;
    list->has_failed = true;
    return false;
}

void tkr__draw_list_clear(struct draw_list *list) {
    for (size_t i = 0; i < COUNT_OF(list->orders); i++)
        tkr__order_free(&list->orders[i]);
    while (list->sets.count > 0)
        drop_set(list->sets.items[list->sets.count - 1]);
    free_dropped(list);
    ARRAY_FREE(&list->walk.chain);
    ARRAY_FREE(&list->sets);
    ARRAY_FREE(&list->watched);
    ARRAY_FREE(&list->children);
    ARRAY_FREE(&list->dropped);
    ARRAY_FREE(&list->born);
    ARRAY_FREE(&list->found);
    ARRAY_FREE(&list->found_refs);
    *list = (struct draw_list){0};
}
