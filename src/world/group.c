// Objects joining, leaving and changing places in their groups.
#include "world/group.h"

#include "world/mesh.h"
#include "world/pool.h"
#include "world/scene.h"

#include <utlist.h>

static struct keyed *groups;

static void free_group(struct resource *resource) {
    tkr__dependent_leave((struct dependent *)resource);
    tkr__free(resource);
}

// What is left tells those who hold it that it has gone.
static void end_group(struct group *group) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the last group is the first one's prev.
    DL_DELETE(group->key.scene->groups, group);
    tkr__keyed_remove(&groups, &group->keyed);
    tkr__release(group->index);
    tkr__release((struct resource *)group->key.reach);
    tkr__release(&group->key.archetype->provider.resource);
    tkr__free(group->span_changed_at);
    tkr__free(group->matrices);
    tkr__free(group->rows);
    group->dependent.is_gone = true;
    tkr__dependent_touch(&group->dependent);
    tkr__release(&group->dependent.resource);
}

static struct group *group_for(struct group_key key) {
    tkr__key_start();
    tkr__key_add((uintptr_t)key.scene);
    tkr__key_add((uintptr_t)key.archetype);
    tkr__key_add((uintptr_t)key.reach);
    tkr__key_add((uintptr_t)key.layer);
    tkr__key_add((uintptr_t)key.is_hidden << 1 | key.is_mirrored);
    struct keyed *found = tkr__keyed_find(groups);
    if (found)
        return CONTAINER_OF(found, struct group, keyed);

    static const struct resource_class class = {.free = free_group};
    struct group *group = tkr__resource_new(sizeof *group, &class);
    if (!group || !tkr__keyed_insert(&groups, &group->keyed)) {
        tkr__free(group);
        return NULL;
    }
    group->key = key;
    group->first_serial = UINT64_MAX;
    tkr__retain(&key.archetype->provider.resource);
    if (key.reach)
        tkr__retain((struct resource *)key.reach);
    DL_APPEND(key.scene->groups, group);
    tkr__dependent_join(&group->dependent, &key.scene->changes);
    return group;
}

static bool make_room(struct group *group) {
    if (group->count < group->capacity)
        return true;
    const size_t capacity = group->capacity + group->capacity / 2 + 1;
    bool ok = true;
    RESIZE(group->span_changed_at, capacity / SPAN_SIZE + 1, &ok);
    RESIZE(group->matrices, capacity, &ok);
    RESIZE(group->rows, capacity, &ok);
    if (ok)
        group->capacity = capacity;
    return ok;
}

// The last object fills the gap.
static void vacate(uint32_t row) {
    struct object_record *record = &tkr__objects.records[row];
    struct group *group = record->group;
    const uint32_t place = record->place;
    ASSERT(group->rows[place] == row);
    record->group = NULL;
    const uint32_t last = (uint32_t)--group->count;
    if (last == 0) {
        end_group(group);
        return;
    }
    group->rearranged_at = tkr__now();
    tkr__group_mark_changed(group, last);
    if (place == last)
        return;
    group->rows[place] = group->rows[last];
    group->matrices[place] = group->matrices[last];
    tkr__objects.records[group->rows[place]].place = place;
    tkr__group_mark_changed(group, place);
}

void tkr__group_leave(uint32_t row) {
    if (tkr__object_group(row)->key.archetype->stand_in)
        tkr__pool_leave(row);
    vacate(row);
}

// An object that keeps its archetype stays in any pool that it is in.
static void leave_for(uint32_t row, struct group *group) {
    const struct group *old = tkr__object_group(row);
    if (old->key.archetype != group->key.archetype) {
        tkr__group_leave(row);
        return;
    }
    group->differing |= old->differing;
    group->is_stale |= old->is_stale;
    vacate(row);
}

bool tkr__group_join(uint32_t row, struct group_key key) {
    struct object_record *record = &tkr__objects.records[row];
    struct group *group = group_for(key);
    if (!group)
        return false;
    if (group == record->group)
        return true;
    if (!make_room(group)) {
        if (group->count == 0)
            end_group(group);
        return false;
    }
    const uint32_t place = (uint32_t)group->count++;
    group->rearranged_at = tkr__now();
    group->rows[place] = row;
    group->matrices[place] =
        record->group ? record->group->matrices[record->place] : IDENTITY_MATRIX;
    if (record->group)
        leave_for(row, group);
    record->group = group;
    record->place = place;

    const uint64_t serial = tkr__id_serial(record->id);
    group->first_serial = serial < group->first_serial ? serial : group->first_serial;
    group->last_serial = serial > group->last_serial ? serial : group->last_serial;
    tkr__group_note_values(row);
    return true;
}

// Follows one cycle of the permutation, so that each object is moved once.
static void move_cycle(struct group *group, struct sort_item *items, uint32_t start) {
    const struct matrix matrix = group->matrices[start];
    const uint32_t row = group->rows[start];
    for (uint32_t to = start; items[to].index != to;) {
        const uint32_t from = items[to].index;
        group->matrices[to] = from == start ? matrix : group->matrices[from];
        group->rows[to] = from == start ? row : group->rows[from];
        tkr__objects.records[group->rows[to]].place = to;
        tkr__group_mark_changed(group, to);
        items[to].index = to;
        to = from;
    }
    group->rearranged_at = tkr__now();
}

void tkr__group_sort(struct group *group, struct sort_item *items) {
    tkr__sort(items, group->count);
    for (uint32_t place = 0; place < group->count; place++)
        if (items[place].index != place)
            move_cycle(group, items, place);
}

void tkr__group_note_values(uint32_t row) {
    const struct values *values = tkr__object_values(row);
    struct group *group = tkr__object_group(row);
    tkr__group_mark_changed(group, tkr__object_place(row));
    if (!values)
        return;
    group->has_values = true;
    group->sets_computed |= values->sets_computed;
    group->needs_review |= values->has_unreported || values->layout != group->reviewed_for;
}

// What is below a scene has no need of this, since a nested scene is drawn by its own queue.
static void depend_on(struct provider *provider, struct group *group) {
    if (provider->visited_at == group->depended_at)
        return;
    provider->visited_at = group->depended_at;
    tkr__dependents_add(&provider->dependents, &group->dependent);
    if (provider->class->kind == TKR_PROVIDER_MESH)
        tkr__dependents_add(&((struct mesh *)provider)->geometry->dependents, &group->dependent);
    if (provider->class->kind != TKR_PROVIDER_SCENE)
        ARRAY_EACH (struct provider *, child, &provider->children)
            depend_on(*child, group);
}

void tkr__group_depend(struct group *group) {
    if (tkr__dependent_restructured_at(&group->dependent) <= group->depended_at)
        return;
    group->depended_at = tkr__tick();
    depend_on(&group->key.archetype->provider, group);
}

static bool review_object(struct group *group, uint32_t place, struct layout *layout) {
    struct values **values = &tkr__objects.contents[group->rows[place]].values;
    if (!*values)
        return true;
    if ((*values)->layout != layout)
        tkr__group_mark_changed(group, place);
    if (!tkr__values_adopt(values, layout))
        return false;
    group->sets_computed |= (*values)->sets_computed;
    tkr__values_report(*values);
    return true;
}

bool tkr__group_review(struct group *group) {
    struct provider *archetype = &group->key.archetype->provider;
    if (!tkr__gather(archetype) || (group->key.archetype->stand_in && !tkr__pool_review(group)))
        return false;
    if (group->dependent.is_gone || !group->has_values ||
        (!group->needs_review && group->reviewed_for == archetype->layout))
        return true;
    group->needs_review = true;
    for (uint32_t place = 0; place < group->count; place++)
        if (!review_object(group, place, archetype->layout))
            return false;
    group->needs_review = false;
    group->reviewed_for = archetype->layout;
    return true;
}
