// Following a scene's changes. Only spans that were marked are looked at, and of their members only
// those that really moved, came, went or got a new value disturb a cell.
#include "render/cache.h"
#include "render/hlod/state.h"

// How long an object must stand still before it is merged.
enum {
    FRAMES_AFTER_ARRIVING = 2,
    FRAMES_AFTER_MOVING = 60,
};

// ---- Tenants

static void evict(struct hlod *hlod, uint32_t row) {
    struct tenant *tenant = &hlod->tenants.items[row];
    if (tenant->cell)
        tkr__hlod_cell_dismiss(hlod, row);
    if (tenant->is_misfit)
        tenant->tract->misfits--;
    *tenant = (struct tenant){0};
}

static void touch(struct hlod_cell *cell) {
    for (; cell && cell->touched_at != tkr__change_clock; cell = cell->parent)
        cell->touched_at = tkr__change_clock;
}

// Returns whether the member is loose.
static bool review(struct hlod *hlod, struct tract *tract, size_t place) {
    const uint32_t row = tract->group->rows[place];
    const tkr_id id = tkr__objects.seats[row].id;
    const struct matrix *matrix = &tract->group->matrices[place];
    const uint64_t pose = tkr__hash(HASH_INITIAL_STATE, matrix, sizeof *matrix);
    const uint64_t values = tkr__values_hash(tkr__objects.contents[row].values);
    struct tenant *tenant = &hlod->tenants.items[row];
    if (tenant->tract == tract && tenant->id == id && tenant->pose == pose) {
        if (tenant->values != values)
            touch(tenant->cell);
        tenant->values = values;
        return !tenant->cell;
    }
    uint64_t wait = tenant->id == id ? FRAMES_AFTER_MOVING : FRAMES_AFTER_ARRIVING;
    if (!hlod->roots && tenant->id != id)
        wait = 0; // there is nothing to disturb yet
    evict(hlod, row);
    *tenant = (struct tenant){tract, id, pose, values, tkr__state.frame + wait};
    if (tenant->ripe_in < tract->next_ripe)
        tract->next_ripe = tenant->ripe_in;
    return true;
}

// False if memory ran out.
static bool admit_if_ripe(struct hlod *hlod, struct tract *tract, size_t place) {
    const uint32_t row = tract->group->rows[place];
    struct tenant *tenant = &hlod->tenants.items[row];
    if (tenant->ripe_in > tkr__state.frame) {
        if (tenant->ripe_in < tract->next_ripe)
            tract->next_ripe = tenant->ripe_in;
        return true;
    }
    const struct corners bounds = tkr__corners_of(&tract->local, &tract->group->matrices[place]);
    if (!tkr__hlod_cell_can_hold(hlod, &bounds)) {
        tract->misfits += !tenant->is_misfit;
        tenant->is_misfit = true;
        return true;
    }
    if (!tkr__hlod_cell_admit(hlod, row, &bounds))
        return false;
    tract->loose.items[place / SPAN_SIZE] &= ~(UINT64_C(1) << place % SPAN_SIZE);
    return true;
}

static bool admit_ripe(struct hlod *hlod, struct tract *tract) {
    if (tract->next_ripe > tkr__state.frame)
        return true;
    hlod->revision++;
    tract->next_ripe = UINT64_MAX;
    for (size_t span = 0; span < tract->loose.count; span++) {
        for (uint64_t bits = tract->loose.items[span]; bits; bits &= bits - 1) {
            if (admit_if_ripe(hlod, tract, span * SPAN_SIZE + (size_t)__builtin_ctzll(bits)))
                continue;
            tract->next_ripe = 0;
            return false;
        }
    }
    return true;
}

// ---- Tracts

static void evict_departed(struct hlod *hlod, const struct tract *tract, size_t span) {
    for (size_t i = span * SPAN_SIZE; i < (span + 1) * SPAN_SIZE && i < tract->rows.count; i++) {
        const uint32_t row = tract->rows.items[i];
        if (hlod->tenants.items[row].tract == tract &&
            tkr__objects.seats[row].group != tract->group)
            evict(hlod, row);
    }
}

static void review_span(struct hlod *hlod, struct tract *tract, size_t span) {
    const struct selection members = tkr__span(tract->group, span);
    uint64_t loose = 0;
    for (size_t i = 0; i < members.count; i++) {
        loose |= (uint64_t)review(hlod, tract, members.first + i) << i;
        tract->rows.items[members.first + i] = tract->group->rows[members.first + i];
    }
    tract->loose.items[span] = loose;
}

static bool follow_members(struct hlod *hlod, struct tract *tract) {
    const struct group *group = tract->group;
    const size_t spans = tkr__span_count(group->count);
    if (group->changed_at <= tract->updated_at)
        return true;
    if (!ARRAY_RESERVE(&tract->rows, group->count) || !ARRAY_RESERVE(&tract->loose, spans) ||
        !ARRAY_RESERVE(&tract->shown, spans))
        return false;
    for (size_t span = 0; span < tract->loose.count; span++)
        if (span >= spans || group->span_changed_at[span] > tract->updated_at)
            evict_departed(hlod, tract, span);
    for (size_t span = 0; span < spans; span++)
        if (group->span_changed_at[span] > tract->updated_at)
            review_span(hlod, tract, span);
    hlod->revision++;
    tract->rows.count = group->count;
    tract->loose.count = spans;
    tract->updated_at = tkr__change_clock++;
    return true;
}

// If its objects are still there, they wait as if they had moved.
static void free_tract(struct hlod *hlod, struct tract *tract) {
    ARRAY_EACH (const uint32_t, row, &tract->rows) {
        struct tenant *tenant = &hlod->tenants.items[*row];
        if (tenant->tract != tract)
            continue;
        const tkr_id id = tenant->id;
        evict(hlod, *row);
        tenant->id = id;
    }
    hlod->revision++;
    tkr__keyed_remove(&hlod->tracts, &tract->keyed);
    tkr__tract_free_shapes(tract);
    ARRAY_FREE(&tract->rows);
    ARRAY_FREE(&tract->loose);
    ARRAY_FREE(&tract->shown);
    tkr__free(tract);
}

struct tract *tkr__tract_find(const struct hlod *hlod, const struct group *group) {
    tkr__key_start();
    tkr__key_add((uintptr_t)group);
    return (struct tract *)tkr__keyed_find(hlod->tracts);
}

static struct tract *tract_for(struct hlod *hlod, const struct group *group) {
    const uint64_t signature = tkr__tract_signature(group);
    struct tract *tract = tkr__tract_find(hlod, group);
    if (tract && tract->signature == signature)
        return tract;
    if (tract)
        free_tract(hlod, tract);
    tract = NEW(struct tract);
    if (!tract)
        return NULL;
    *tract = (struct tract){.group = group, .signature = signature};
    if (tkr__keyed_insert(&hlod->tracts, &tract->keyed) && tkr__tract_find_shapes(tract))
        return tract;
    free_tract(hlod, tract);
    return NULL;
}

// ---- The whole scene

static void free_unseen(struct hlod *hlod) {
    struct tract *next = NULL;
    for (struct tract *tract = (struct tract *)hlod->tracts; tract; tract = next) {
        next = tract->keyed.hh.next;
        if (tract->seen_in != hlod->surveys)
            free_tract(hlod, tract);
    }
}

static void count_objects(struct hlod *hlod) {
    tkr_hlod_info *info = &hlod->info;
    size_t most = 0;
    info->unmergeable = 0;
    info->unmergeable_reason = NULL;
    TRACT_EACH (tract, hlod) {
        const size_t count = tract->obstacle ? tract->group->count : tract->misfits;
        info->unmergeable += count;
        if (count <= most)
            continue;
        most = count;
        info->unmergeable_reason =
            tract->obstacle ? tract->obstacle : "it is larger than a cell, or too far from them";
    }
}

static bool make_tenants(struct hlod *hlod) {
    if (!ARRAY_RESERVE(&hlod->tenants, tkr__objects.count))
        return false;
    while (hlod->tenants.count < tkr__objects.count)
        hlod->tenants.items[hlod->tenants.count++] = (struct tenant){0};
    return true;
}

bool tkr__hlod_survey(struct hlod *hlod, const struct scene *scene) {
    if (!make_tenants(hlod))
        return false;
    hlod->surveys++;
    for (const struct group *group = scene->groups; group; group = group->next) {
        if (group->key.is_hidden || !group->key.look->provider.draws)
            continue;
        struct tract *tract = tract_for(hlod, group);
        if (!tract || (!tract->obstacle && !follow_members(hlod, tract)))
            return false;
        tract->seen_in = hlod->surveys;
    }
    free_unseen(hlod);
    TRACT_EACH (tract, hlod)
        if (!admit_ripe(hlod, tract))
            return false;
    count_objects(hlod);
    return true;
}

void tkr__hlod_forget_scene(struct hlod *hlod) {
    hlod->surveys++;
    free_unseen(hlod);
    ARRAY_FREE(&hlod->tenants);
}
