#include "world/group.h"

#include "world/scene.h"

#include <utlist.h>

uint64_t tkr__change_clock = 1;

static struct keyed *groups;
static uint64_t last_roster;

static void free_group(struct group *group) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the last group is the first one's prev.
    DL_DELETE(group->key.scene->groups, group);
    tkr__keyed_remove(&groups, &group->keyed);
    tkr__release(group->cache);
    tkr__release(group->index);
    tkr__release(&group->key.look->provider.resource);
    tkr__free(group->span_changed_at);
    tkr__free(group->matrices);
    tkr__free(group->rows);
    tkr__free(group);
}

static struct group *group_for(struct group_key key) {
    tkr__key_start();
    tkr__key_add((uintptr_t)key.scene);
    tkr__key_add((uintptr_t)key.look);
    tkr__key_add((uintptr_t)key.layer);
    tkr__key_add((uintptr_t)key.is_hidden << 1 | key.is_mirrored);
    struct keyed *found = tkr__keyed_find(groups);
    if (found)
        return CONTAINER_OF(found, struct group, keyed);

    struct group *group = NEW(struct group);
    if (!group || !tkr__keyed_insert(&groups, &group->keyed)) {
        tkr__free(group);
        return NULL;
    }
    group->key = key;
    group->first_serial = UINT64_MAX;
    tkr__retain(&key.look->provider.resource);
    DL_APPEND(key.scene->groups, group);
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

// The last member fills the gap.
void tkr__group_leave(uint32_t row) {
    struct seat *seat = &tkr__objects.seats[row];
    struct group *group = seat->group;
    const uint32_t place = seat->place;
    seat->group = NULL;
    const uint32_t last = (uint32_t)--group->count;
    if (last == 0) {
        free_group(group);
        return;
    }
    group->roster = ++last_roster;
    tkr__group_mark_changed(group, last);
    if (place == last)
        return;
    group->rows[place] = group->rows[last];
    group->matrices[place] = group->matrices[last];
    tkr__objects.seats[group->rows[place]].place = place;
    tkr__group_mark_changed(group, place);
}

bool tkr__group_join(uint32_t row, struct group_key key) {
    struct seat *seat = &tkr__objects.seats[row];
    struct group *group = group_for(key);
    if (!group)
        return false;
    if (group == seat->group)
        return true;
    if (!make_room(group)) {
        if (group->count == 0)
            free_group(group);
        return false;
    }
    const uint32_t place = (uint32_t)group->count++;
    group->roster = ++last_roster;
    group->rows[place] = row;
    group->matrices[place] = seat->group ? seat->group->matrices[seat->place] : IDENTITY_MATRIX;
    if (seat->group)
        tkr__group_leave(row);
    seat->group = group;
    seat->place = place;

    const uint64_t serial = tkr__id_serial(seat->id);
    group->first_serial = serial < group->first_serial ? serial : group->first_serial;
    group->last_serial = serial > group->last_serial ? serial : group->last_serial;
    tkr__group_note_member(group, place, row);
    return true;
}

void tkr__group_reseat(struct group *group) {
    group->roster = ++last_roster;
    for (uint32_t place = 0; place < group->count; place++) {
        tkr__objects.seats[group->rows[place]].place = place;
        tkr__group_mark_changed(group, place);
    }
}

static bool review_member(struct group *group, uint32_t place, struct layout *layout) {
    struct values **values = &tkr__objects.contents[group->rows[place]].values;
    if (!*values)
        return true;
    if ((*values)->layout != layout)
        tkr__group_mark_changed(group, place);
    if (!tkr__values_adopt(values, layout))
        return false;
    group->sets_builtin |= (*values)->sets_builtin;
    tkr__values_report(*values);
    return true;
}

bool tkr__group_review(struct group *group) {
    struct provider *look = &group->key.look->provider;
    if (!tkr__gather(look))
        return false;
    if (!group->has_values || (!group->needs_review && group->reviewed_for == look->layout))
        return true;
    group->needs_review = true;
    for (uint32_t place = 0; place < group->count; place++)
        if (!review_member(group, place, look->layout))
            return false;
    group->needs_review = false;
    group->reviewed_for = look->layout;
    return true;
}
