// Deciding, for one draw, which cells are drawn as proxies and which as objects.
#include "base/compiler.h"
#include "render/detail/hlod.h"
#include "render/stats.h"

// ---- Cutting the tree

static bool is_far(const struct hlod *hlod, struct hlod_cell *cell,
                   const struct viewpoint *viewpoint) {
    const vec3s nearest =
        glms_vec3_minv(glms_vec3_maxv(viewpoint->eye, cell->bounds.min), cell->bounds.max);
    const float side = tkr__hlod_cell_size(hlod, cell);
    const float size =
        tkr__screen_size(viewpoint, side * side, glms_vec3_distance2(nearest, viewpoint->eye));
    const unsigned bit = 1U << viewpoint->slot;
    const float slack = cell->far_from & bit ? 1 + DEFAULT_HYSTERESIS : 1;
    const bool far_now = size < hlod->desc.screen_size * slack;
    cell->far_from = (uint8_t)(far_now ? cell->far_from | bit : cell->far_from & ~bit);
    return far_now;
}

// The highest far cell is the one that is wanted. Until it is built, any below it will serve.
static bool cut(struct hlod *hlod, struct hlod_cell *cells, const struct viewpoint *viewpoint,
                bool is_below_far) {
    for (struct hlod_cell *cell = cells; cell; cell = cell->next) {
        const bool is_wanted = !is_below_far && is_far(hlod, cell, viewpoint);
        const bool serves = is_wanted || is_below_far;
        hlod->wanted_count += is_wanted ? cell->object_count : 0;
        if (is_wanted)
            cell->wanted_frame = tkr__state.frame;
        if (is_wanted && !cell->is_built && !ARRAY_PUSH(&hlod->pending, cell))
            return false;
        bool ok = true;
        if (serves && cell->is_built)
            ok = ARRAY_PUSH(&hlod->replaced, cell);
        else if (cell->tier == 0)
            ok = ARRAY_PUSH(&hlod->open, cell);
        else
            ok = cut(hlod, cell->children, viewpoint, serves);
        if (!ok)
            return false;
    }
    return true;
}

static bool cut_tree(struct hlod *hlod, const struct viewpoint *viewpoint) {
    hlod->replaced.count = hlod->open.count = hlod->pending.count = hlod->wanted_count = 0;
    return cut(hlod, hlod->roots, viewpoint, false);
}

static void note_progress(struct hlod *hlod) {
    size_t waiting = 0;
    ARRAY_EACH (struct hlod_cell *, cell, &hlod->pending)
        waiting += (*cell)->object_count;
    if (hlod->pending.count == 0)
        return;
    if (hlod->is_full) {
        hlod->info.idle_reason = "the proxies have reached the memory limit";
        return;
    }
    hlod->info.pending = hlod->pending.count;
    hlod->info.progress = fminf(1 - (float)waiting / (float)hlod->wanted_count, 0.999F);
}

// ---- Handing out the work

// False if memory ran out.
static bool list_pieces(struct hlod *hlod) {
    const bool culls = tkr__optimizes(TKR_OPTIMIZE_CULLING);
    ARRAY_EACH (struct hlod_cell *, cell, &hlod->replaced) {
        ARRAY_EACH (struct piece, piece, &(*cell)->pieces) {
            struct proxy_batch *merged = tkr__proxy_batch_find(hlod, piece->batch_key);
            if (merged &&
                (!culls || tkr__frustum_classify(&merged->frustum, &piece->bounds) != OUTSIDE) &&
                !ARRAY_PUSH(&merged->pieces, piece))
                return false;
        }
    }
    for (size_t i = 0; i < hlod->batch_count; i++)
        if (hlod->batches.items[i].pieces.count > 0)
            hlod->batches.items[i].batch->proxies = &hlod->batches.items[i];
    return true;
}

// This takes time for the near objects only, and only when the cut or the scene has changed.
static void find_shown(struct hlod *hlod) {
    const uint64_t open = tkr__hash(HASH_INITIAL_STATE, (const void *)hlod->open.items,
                                    hlod->open.count * sizeof(struct hlod_cell *));
    if (open == hlod->shown_for && hlod->changed_at <= hlod->shown_at)
        return;
    hlod->shown_for = open;
    hlod->shown_at = tkr__tick();
    HLOD_GROUP_EACH (tracked, hlod)
        for (size_t span = 0; span < tracked->loose.count; span++)
            tracked->shown.items[span] = tracked->loose.items[span];
    ARRAY_EACH (struct hlod_cell *, cell, &hlod->open) {
        ARRAY_EACH (const uint32_t, row, &(*cell)->rows) {
            const uint32_t place = tkr__object_place(*row);
            uint64_t *shown = hlod->objects.items[*row].tracked->shown.items;
            shown[place / SPAN_SIZE] |= UINT64_C(1) << place % SPAN_SIZE;
        }
    }
}

static void hide_replaced(const struct hlod_group *tracked, struct batch *batch) {
    batch->visible_count = 0;
    for (size_t span = 0; span < tracked->loose.count; span++) {
        batch->mask[span] = tracked->shown.items[span];
        if (batch->mask[span])
            batch->visible_count += tkr__count_bits(batch->mask[span]);
    }
    batch->visible = batch->visible_count < batch->group->count ? batch->mask : NULL;
    tkr__stats.merged += batch->group->count - batch->visible_count;
}

// A frame that loses proxies has their objects to draw, so it builds none, unless the frame before
// it built none either. False if memory ran out.
static bool survey(struct hlod *hlod, const struct scene *scene) {
    const size_t bytes = hlod->info.bytes;
    const bool ok = tkr__hlod_survey(hlod, scene);
    if (hlod->info.bytes < bytes && hlod->resume_frame < tkr__state.frame)
        hlod->resume_frame = tkr__state.frame + 1;
    return ok;
}

void tkr__hlod_replace(struct hlod *hlod, const struct scene *scene, batch_list *batches,
                       const struct viewer *viewer, const struct viewpoint *viewpoint) {
    tkr_hlod_info *info = &hlod->info;
    info->progress = 1;
    info->pending = 0;
    if (!tkr__optimizes(TKR_OPTIMIZE_HLOD))
        info->idle_reason = "HLOD is switched off";
    else if (!viewpoint->is_known)
        info->idle_reason = "the draw has no camera";
    else if (!survey(hlod, scene))
        info->idle_reason = "memory ran out";
    else
        info->idle_reason = tkr__hlod_match(hlod, batches, viewer);
    if (info->idle_reason || !cut_tree(hlod, viewpoint) ||
        (tkr__hlod_build(hlod) && !cut_tree(hlod, viewpoint)))
        return;
    note_progress(hlod);
    if (hlod->replaced.count == 0 || !list_pieces(hlod))
        return;
    find_shown(hlod);
    HLOD_GROUP_EACH (tracked, hlod)
        ARRAY_EACH (const struct source_mesh, source, &tracked->sources)
            if (source->level == 0 && source->batch)
                hide_replaced(tracked, source->batch);
}
