// Following a scene's changes. Only spans that were marked are looked at, and of their objects only
// those that really moved, came, went or got a new value disturb a cell.
#include "render/detail/hlod.h"

#include "base/compiler.h"

// How long an object must stand still before it is merged.
enum {
    FRAMES_AFTER_ARRIVING = 2,
    FRAMES_AFTER_MOVING = 60,
};

// ---- Objects

static void evict(struct hlod *hlod, uint32_t row) {
    struct hlod_object *object = &hlod->objects.items[row];
    if (object->cell)
        tkr__hlod_cell_dismiss(hlod, row);
    if (object->is_oversized)
        object->tracked->oversized_count--;
    *object = (struct hlod_object){0};
}

static void touch(struct hlod_cell *cell) {
    for (; cell && cell->touched_at != tkr__now(); cell = cell->parent)
        cell->touched_at = tkr__now();
}

// Returns whether the object is loose.
static bool review(struct hlod *hlod, struct hlod_group *tracked, size_t place) {
    const uint32_t row = tracked->group->rows[place];
    const tkr_id id = tkr__object_id(row);
    const struct matrix *matrix = &tracked->group->matrices[place];
    const uint64_t matrix_hash = tkr__hash(HASH_INITIAL_STATE, matrix, sizeof *matrix);
    const uint64_t values = tkr__values_hash(tkr__object_values(row));
    struct hlod_object *object = &hlod->objects.items[row];
    if (object->tracked == tracked && object->id == id && object->matrix_hash == matrix_hash) {
        if (object->values != values)
            touch(object->cell);
        object->values = values;
        return !object->cell;
    }
    uint64_t wait = object->id == id ? FRAMES_AFTER_MOVING : FRAMES_AFTER_ARRIVING;
    if (!hlod->roots && object->id != id)
        wait = 0; // there is nothing to disturb yet
    evict(hlod, row);
    *object = (struct hlod_object){tracked, id, matrix_hash, values, tkr__state.frame + wait};
    if (object->still_frame < tracked->next_still_frame)
        tracked->next_still_frame = object->still_frame;
    return true;
}

// False if memory ran out.
static bool admit_if_still(struct hlod *hlod, struct hlod_group *tracked, size_t place) {
    const uint32_t row = tracked->group->rows[place];
    struct hlod_object *object = &hlod->objects.items[row];
    if (object->still_frame > tkr__state.frame) {
        if (object->still_frame < tracked->next_still_frame)
            tracked->next_still_frame = object->still_frame;
        return true;
    }
    const tkr_box bounds = tkr__box_transform(&tracked->local, &tracked->group->matrices[place]);
    if (!tkr__hlod_cell_can_hold(hlod, &bounds)) {
        tracked->oversized_count += !object->is_oversized;
        object->is_oversized = true;
        return true;
    }
    if (!tkr__hlod_cell_admit(hlod, row, &bounds))
        return false;
    tracked->loose.items[place / SPAN_SIZE] &= ~(UINT64_C(1) << place % SPAN_SIZE);
    return true;
}

static bool admit_still(struct hlod *hlod, struct hlod_group *tracked) {
    if (tracked->next_still_frame > tkr__state.frame)
        return true;
    hlod->changed_at = tkr__now();
    tracked->next_still_frame = UINT64_MAX;
    for (size_t span = 0; span < tracked->loose.count; span++) {
        for (uint64_t bits = tracked->loose.items[span]; bits; bits &= bits - 1) {
            if (admit_if_still(hlod, tracked, span * SPAN_SIZE + tkr__lowest_bit(bits)))
                continue;
            tracked->next_still_frame = 0;
            return false;
        }
    }
    return true;
}

// ---- Tracked groups

static void evict_departed(struct hlod *hlod, const struct hlod_group *tracked, size_t span) {
    for (size_t i = span * SPAN_SIZE; i < (span + 1) * SPAN_SIZE && i < tracked->rows.count; i++) {
        const uint32_t row = tracked->rows.items[i];
        if (hlod->objects.items[row].tracked == tracked && tkr__object_group(row) != tracked->group)
            evict(hlod, row);
    }
}

static void review_span(struct hlod *hlod, struct hlod_group *tracked, size_t span) {
    const size_t first = span * SPAN_SIZE;
    uint64_t loose = 0;
    for (size_t i = 0; i < tkr__span_size(tracked->group, span); i++) {
        loose |= (uint64_t)review(hlod, tracked, first + i) << i;
        tracked->rows.items[first + i] = tracked->group->rows[first + i];
    }
    tracked->loose.items[span] = loose;
}

static bool follow_objects(struct hlod *hlod, struct hlod_group *tracked) {
    const struct group *group = tracked->group;
    const size_t spans = tkr__span_count(group->count);
    if (group->changed_at <= tracked->updated_at)
        return true;
    if (!ARRAY_RESERVE(&tracked->rows, group->count) || !ARRAY_RESERVE(&tracked->loose, spans) ||
        !ARRAY_RESERVE(&tracked->shown, spans))
        return false;
    for (size_t span = 0; span < tracked->loose.count; span++)
        if (span >= spans || group->span_changed_at[span] > tracked->updated_at)
            evict_departed(hlod, tracked, span);
    for (size_t span = 0; span < spans; span++)
        if (group->span_changed_at[span] > tracked->updated_at)
            review_span(hlod, tracked, span);
    hlod->changed_at = tkr__now();
    tracked->rows.count = group->count;
    tracked->loose.count = spans;
    tracked->updated_at = tkr__tick();
    return true;
}

// If its objects are still there, they wait as if they had moved.
static void free_hlod_group(struct hlod *hlod, struct hlod_group *tracked) {
    ARRAY_EACH (const uint32_t, row, &tracked->rows) {
        struct hlod_object *object = &hlod->objects.items[*row];
        if (object->tracked != tracked)
            continue;
        const tkr_id id = object->id;
        evict(hlod, *row);
        object->id = id;
    }
    hlod->changed_at = tkr__now();
    tkr__keyed_remove(&hlod->groups, &tracked->keyed);
    tkr__hlod_free_sources(tracked);
    ARRAY_FREE(&tracked->rows);
    ARRAY_FREE(&tracked->loose);
    ARRAY_FREE(&tracked->shown);
    tkr__free(tracked);
}

struct hlod_group *tkr__hlod_group_find(const struct hlod *hlod, const struct group *group) {
    tkr__key_start();
    tkr__key_add((uintptr_t)group);
    return (struct hlod_group *)tkr__keyed_find(hlod->groups);
}

static struct hlod_group *track_group(struct hlod *hlod, const struct group *group) {
    const uint64_t signature = tkr__hlod_signature(group);
    struct hlod_group *tracked = tkr__hlod_group_find(hlod, group);
    if (tracked && tracked->signature == signature)
        return tracked;
    if (tracked)
        free_hlod_group(hlod, tracked);
    tracked = NEW(struct hlod_group);
    if (!tracked)
        return NULL;
    *tracked = (struct hlod_group){.group = group, .signature = signature};
    if (tkr__keyed_insert(&hlod->groups, &tracked->keyed) && tkr__hlod_find_sources(tracked))
        return tracked;
    free_hlod_group(hlod, tracked);
    return NULL;
}

// ---- The whole scene

static void free_unseen(struct hlod *hlod) {
    struct hlod_group *next = NULL;
    for (struct hlod_group *tracked = (struct hlod_group *)hlod->groups; tracked; tracked = next) {
        next = tracked->keyed.hh.next;
        if (tracked->seen_at != hlod->surveyed_at)
            free_hlod_group(hlod, tracked);
    }
}

static void count_objects(struct hlod *hlod) {
    tkr_hlod_info *info = &hlod->info;
    size_t most = 0;
    info->unmergeable = 0;
    info->unmergeable_reason = NULL;
    HLOD_GROUP_EACH (tracked, hlod) {
        const size_t count = tracked->obstacle ? tracked->group->count : tracked->oversized_count;
        info->unmergeable += count;
        if (count <= most)
            continue;
        most = count;
        info->unmergeable_reason = tracked->obstacle
                                       ? tracked->obstacle
                                       : "it is larger than a cell, or too far from them";
    }
}

static bool make_object_column(struct hlod *hlod) {
    if (!ARRAY_RESERVE(&hlod->objects, tkr__row_count()))
        return false;
    while (hlod->objects.count < tkr__row_count())
        hlod->objects.items[hlod->objects.count++] = (struct hlod_object){0};
    return true;
}

bool tkr__hlod_survey(struct hlod *hlod, const struct scene *scene) {
    if (!make_object_column(hlod))
        return false;
    hlod->surveyed_at = tkr__tick();
    for (const struct group *group = scene->groups; group; group = group->next) {
        if (group->key.is_hidden || !group->key.archetype->provider.draws)
            continue;
        struct hlod_group *tracked = track_group(hlod, group);
        if (!tracked || (!tracked->obstacle && !follow_objects(hlod, tracked)))
            return false;
        tracked->seen_at = hlod->surveyed_at;
    }
    free_unseen(hlod);
    HLOD_GROUP_EACH (tracked, hlod)
        if (!admit_still(hlod, tracked))
            return false;
    count_objects(hlod);
    return true;
}

void tkr__hlod_forget_scene(struct hlod *hlod) {
    hlod->surveyed_at = tkr__tick();
    free_unseen(hlod);
    ARRAY_FREE(&hlod->objects);
}
