// Finding what a camera sees of a scene, and listing that as runs.
#include "render/view.h"

#include "base/compiler.h"
#include "gpu/target/target.h"
#include "render/cull.h"
#include "render/detail/detail.h"
#include "render/stats.h"
#include "uniform/diagnose.h"

enum {
    FEWEST_GROUPS_INDEXED = 64, // fewer are culled one by one
};

// What one update of a view works with.
struct view_update {
    struct scene_view *view;
    struct draw_list *list;
    struct scene *scene;
    const struct viewer *viewer;
    const struct order *order;
    const struct box_tree *index;  // NULL unless culling uses it
    const struct frustum *frustum; // that its leaves have been tested against, or NULL
    bool is_depth_only;            // the target holds nothing else
};

// ---- What is visible

static bool is_filtered(const struct view_update *update, const struct batch *batch) {
    if (!tkr__viewer_sees_layer(update->viewer, tkr__batch_layer(batch)))
        return true;
    if (!update->is_depth_only || batch->nested || batch->item.lod)
        return false;
    // A callback may set any state that it likes.
    const tkr_pipeline *pipeline = tkr__item_pipeline(&batch->item);
    return (pipeline->no_depth_write || pipeline->depth_test == TKR_DEPTH_OFF) &&
           !tkr__geometry_is_callback(batch->item.geometry);
}

static void check_types(const struct batch *batch) {
    const size_t outer_count = batch->set->list->outer_count;
    const struct chain chain = tkr__batch_chain(batch, 0);
    for (size_t link = 0; link < chain.count; link++)
        tkr__plan_check(batch->plan->full, link, *chain.refs[link].values);
    for (uint32_t place = 1; place < tkr__batch_size(batch); place++)
        tkr__plan_check(batch->plan->full, outer_count,
                        *tkr__group_ref(batch->group, place).values);
}

// For the first batch of its plan that a pass meets. False if memory ran out.
static bool meet_plan(struct view_update *update, struct batch *batch) {
    struct batch_plan *plan = batch->plan;
    if (!tkr__batch_prepare(batch) || !ARRAY_PUSH(&update->view->examples, batch))
        return false;
    plan->listed_at = update->view->passed_at;

    const bool can_use_index = update->index && plan->culling == FRUSTUM_SHARED;
    if (can_use_index && !update->frustum) {
        update->frustum = &plan->frustum;
        tkr__cull_groups(update->index, update->frustum, update->view->sides.items);
    }
    plan->uses_index = can_use_index && tkr__frustums_equal(update->frustum, &plan->frustum);
    return true;
}

static void cull(const struct view_update *update, struct batch *batch) {
    const size_t count = batch->visible_count;
    const enum side side =
        batch->plan->uses_index ? update->view->sides.items[batch->group->leaf - 1] : SIDE_CUT;
    if (side == SIDE_OUTSIDE && tkr__is_within_leaf(batch))
        batch->visible_count = 0;
    else if (side != SIDE_INSIDE)
        tkr__cull(batch);
    update->view->culled += count - batch->visible_count;
}

// False if memory ran out.
static bool pass_batch(struct view_update *update, struct batch *batch) {
    struct scene_view *view = update->view;
    batch->visible = NULL;
    batch->proxies = NULL;
    batch->visible_count = is_filtered(update, batch) ? 0 : tkr__batch_size(batch);
    if (batch->visible_count == 0)
        return true;
    batch->mask = view->masks.items + view->masks.count;
    view->masks.count += tkr__span_count(batch->visible_count);
    if (batch->plan && batch->plan->listed_at != view->passed_at && !meet_plan(update, batch))
        return false;
    if (batch->plan && batch->plan->full->checks.count > 0) {
        check_types(batch);
        view->must_repeat = true;
    }
    if (batch->item.lod || update->scene->hlod)
        return ARRAY_PUSH(&view->detailed, batch);
    if (batch->plan && batch->plan->culling != FRUSTUM_NONE)
        cull(update, batch);
    return true;
}

static bool pass_batches(struct view_update *update) {
    struct scene_view *view = update->view;
    if (!ARRAY_RESERVE(&view->masks, update->order->span_count) ||
        (update->index && !ARRAY_RESERVE(&view->sides, update->index->shape.starts[1])))
        return false;
    view->examples.count = view->detailed.count = view->masks.count = view->culled = 0;
    view->fades.count = 0;
    view->must_repeat = update->scene->hlod != NULL;
    view->passed_at = tkr__tick();
    ARRAY_EACH (struct batch_set *, set, &update->list->sets)
        for (size_t i = 0; i < (*set)->count; i++)
            if (!pass_batch(update, &(*set)->batches[i]))
                return false;
    view->must_repeat |= view->detailed.count > 0;
    view->is_all_shown = view->culled == 0 && !view->must_repeat;
    if (update->scene->hlod || view->detailed.count > 0)
        tkr__select_detail(update->scene, &view->detailed, update->viewer,
                           update->is_depth_only ? NULL : &view->fades);
    return true;
}

// Hashes all that a pass depends on, apart from the list. False if the scene is not wholly in view.
static bool measure_setting(const struct view_update *update, uint64_t *setting,
                            uint64_t *frustums) {
    const struct camera *camera = update->viewer->camera;
    const int64_t filters[] = {camera ? camera->lowest_layer : 0,
                               camera ? camera->highest_layer : 0,
                               update->is_depth_only,
                               tkr__optimizes(TKR_OPTIMIZE_CULLING),
                               update->order->allows_reordering,
                               update->scene->hlod != NULL};
    const struct box_tree *index = update->index;
    const tkr_box *root =
        index ? &index->nodes.items[index->shape.starts[index->shape.level_count - 1]] : NULL;
    bool is_inside = root != NULL;
    const struct frustum *last = NULL;
    *setting = tkr__hash(HASH_INITIAL_STATE, filters, sizeof filters);
    *frustums = HASH_INITIAL_STATE;
    ARRAY_EACH (struct batch *, example, &update->view->examples) {
        const struct batch_plan *plan = (*example)->plan;
        const uint64_t parts[] = {tkr__batch_prepare(*example),
                                  plan->full && plan->full->checks.count > 0, plan->culling,
                                  plan->is_plain};
        *setting = tkr__hash(*setting, parts, sizeof parts);
        if (plan->culling != FRUSTUM_SHARED || (last && tkr__frustums_equal(last, &plan->frustum)))
            continue;
        last = &plan->frustum;
        *frustums = tkr__hash(*frustums, &plan->frustum, sizeof plan->frustum);
        is_inside = is_inside && tkr__frustum_classify(&plan->frustum, root) == 0;
    }
    return is_inside;
}

// ---- Depth

// The point that an object is sorted by, in its own space. A model file often leaves the origins of
// all its parts in one place.
static vec3s local_sort_point(const struct batch *batch, uint32_t place) {
    const struct bounds *bounds = &batch->item.owner->geometry->bounds;
    const bool uses_center = batch->group && bounds->is_finite &&
                             !glms_vec3_eq(bounds->center, 0) &&
                             tkr__row_has(batch->group->rows[place], ROW_SPAWNED);
    return uses_center ? bounds->center : GLMS_VEC3_ZERO;
}

static inline vec3s place_point(const struct matrix *model, vec3s point) {
    return glms_vec3_eq(point, 0) ? tkr__matrix_column(model, 3)
                                  : glms_mat4_mulv3(tkr__matrix_load(model), point, 1);
}

// Where the model matrix that will be committed puts that point.
static vec3s sort_point(const struct batch *batch, uint32_t place) {
    const vec3s point = local_sort_point(batch, place);
    const struct build *build = batch->plan->build;
    if (batch->group && (!batch->group->sets_computed || !build->model))
        return place_point(&batch->group->matrices[place], point);
    if (!build->model || !tkr__batch_prepare(batch))
        return GLMS_VEC3_ZERO;
    union word words[MOST_WORDS];
    tkr__plan_resolve(batch->plan->full, tkr__uniform_index(build, build->model),
                      tkr__batch_chain(batch, place), words);
    struct matrix model;
    memcpy(&model, words, sizeof model);
    return place_point(&model, point);
}

static bool depths_may_differ(const struct view_update *update) {
    const struct scene_view *view = update->view;
    const float *away = update->viewer->away;
    return update->order->blended_count > 0 &&
           (update->order->updated_at > view->sorted_at ||
            update->list->blended_changed_at > view->sorted_at || away[0] != view->away[0] ||
            away[1] != view->away[1] || away[2] != view->away[2] ||
            view->sorted.count != update->order->blended_count);
}

// Ties stay in creation order. False if memory ran out.
static bool sort_by_depth(const struct view_update *update, bool *is_resorted) {
    struct scene_view *view = update->view;
    const struct order *order = update->order;
    if (!ARRAY_RESERVE(&view->sorted, order->blended_count) ||
        !ARRAY_RESERVE(&view->items, 2 * order->blended_count))
        return false;
    memcpy(view->away, update->viewer->away, sizeof view->away);
    const vec3s away = {{view->away[0], view->away[1], view->away[2]}};
    struct sort_item *items = view->items.items;
    *is_resorted = view->sorted.count != order->blended_count;
    view->sorted.count = 0;
    ARRAY_EACH (const struct entry_range, range, &order->blended) {
        const struct order_entry *entries = order->entries.items + range->first;
        for (uint32_t i = 0; i < range->count; i++) {
            // The furthest comes first. Subtracting from 0 gives -0 and 0 the same key.
            const float nearness =
                0 - glms_vec3_dot(sort_point(entries[i].batch, entries[i].place), away);
            items[i] = (struct sort_item){tkr__float_key(nearness), i};
        }
        tkr__sort(items, range->count);
        struct instance *sorted = view->sorted.items + view->sorted.count;
        for (size_t i = 0; i < range->count; i++) {
            const struct order_entry *entry = &entries[items[i].index];
            *is_resorted =
                *is_resorted || sorted[i].batch != entry->batch || sorted[i].place != entry->place;
            sorted[i] = (struct instance){entry->batch, entry->place};
        }
        view->sorted.count += range->count;
    }
    tkr__stats.sorted += order->blended_count;
    view->sorted_at = tkr__tick();
    return true;
}

// ---- Runs

// The runs and the instances have room for all.
struct lister {
    struct run *run; // the last one; NULL if the next instance must start another
    struct run *next_run;
    struct instance *next;
};

static inline void list_instance(struct lister *lister, const struct batch *batch, uint32_t place) {
    struct run *run = lister->run;
    if (!run || (run->batch != batch && (run->batch->bucket != batch->bucket || !batch->bucket))) {
        run = lister->run = lister->next_run++;
        *run = (struct run){batch, lister->next};
    }
    run->is_mixed |= run->batch != batch;
    run->count++;
    *lister->next++ = (struct instance){batch, place};
}

static void list_whole(struct lister *lister, const struct batch *batch) {
    const size_t count = tkr__batch_size(batch);
    const bool is_alone = count >= FEWEST_DRAWN_ALONE;
    lister->run = is_alone ? NULL : lister->run;
    if (is_alone && !batch->visible && batch->whole)
        *lister->next_run++ = (struct run){batch, NULL, count};
    else if (!batch->visible)
        for (uint32_t place = 0; place < count; place++)
            list_instance(lister, batch, place);
    else
        for (size_t span = 0; span < tkr__span_count(count); span++)
            for (uint64_t bits = batch->visible[span]; bits; bits &= bits - 1)
                list_instance(lister, batch, (uint32_t)(span * SPAN_SIZE + tkr__lowest_bit(bits)));
    lister->run = is_alone ? NULL : lister->run;
}

static inline void list_if_visible(struct lister *lister, const struct batch *batch,
                                   uint32_t place) {
    if (batch->visible_count > 0 &&
        (!batch->visible || (batch->visible[place / SPAN_SIZE] >> place % SPAN_SIZE & 1)))
        list_instance(lister, batch, place);
}

static void list_opaque(struct lister *lister, const struct order_entry *entries, size_t count) {
    for (const struct order_entry *entry = entries; entry < entries + count; entry++) {
        struct batch *batch = entry->batch;
        if (entry->place != WHOLE_BATCH)
            list_if_visible(lister, batch, entry->place);
        else if (batch->visible_count > 0)
            list_whole(lister, batch);
        if (batch->proxies) {
            *lister->next_run++ = (struct run){batch, .proxies = batch->proxies};
            lister->run = NULL;
            batch->proxies = NULL;
        }
    }
}

// With room for the most that any view could need, so that a turn of the camera allocates nothing.
static bool list_runs(struct scene_view *view, const struct order *order) {
    const size_t most_runs = order->entries.count + view->detailed.count;
    const size_t most_instanced = order->object_count / FEWEST_INSTANCED;
    // The list before last is no longer compared with, so it may move. The other one may not.
    instance_list *instances = &view->instances[view->listings % 2];
    if (!ARRAY_RESERVE(&view->runs, most_runs) || !ARRAY_RESERVE(instances, order->object_count) ||
        (view->listings == 0 && !ARRAY_RESERVE(&view->instances[1], order->object_count)) ||
        !ARRAY_RESERVE(&view->caches, most_runs < most_instanced ? most_runs : most_instanced))
        return false;
    struct lister lister = {NULL, view->runs.items, instances->items};
    const struct instance *sorted = view->sorted.items;
    size_t done = 0;
    ARRAY_EACH (const struct entry_range, range, &order->blended) {
        list_opaque(&lister, order->entries.items + done, range->first - done);
        for (size_t i = 0; i < range->count; i++, sorted++)
            list_if_visible(&lister, sorted->batch, sorted->place);
        done = range->first + range->count;
    }
    if (done < order->entries.count)
        list_opaque(&lister, order->entries.items + done, order->entries.count - done);
    view->runs.count = lister.next_run ? (size_t)(lister.next_run - view->runs.items) : 0;
    view->listings++;
    view->listed_before = view->listed_at;
    view->listed_at = tkr__tick();
    view->was_all_shown = view->is_all_shown;
    return true;
}

// ---- Updating

// False if memory ran out.
static bool update_runs(struct view_update *update) {
    struct scene_view *view = update->view;
    bool is_resorted = false;
    if (depths_may_differ(update) && !sort_by_depth(update, &is_resorted))
        return false;
    tkr__stats_lap(&tkr__stats.sort_ms);

    // The examples are only valid while no batch has gone.
    uint64_t setting = 0;
    uint64_t frustums = 0;
    const bool is_same_list = view->passed_at && update->list->rearranged_at <= view->passed_at;
    const bool is_inside = is_same_list && measure_setting(update, &setting, &frustums);
    const bool is_same = is_same_list && setting == view->setting && !is_resorted;
    const bool is_still = frustums == view->frustums && update->list->changed_at <= view->passed_at;
    if (is_same && !view->must_repeat && (is_still || (is_inside && view->is_all_shown)))
        return true;
    if (!pass_batches(update))
        return false;
    if (is_same_list && setting == view->setting)
        view->frustums = frustums;
    else
        measure_setting(update, &view->setting, &view->frustums);
    return (is_same && view->is_all_shown && view->was_all_shown) || list_runs(view, update->order);
}

static void report_unsupplied(const struct scene_view *view) {
    ARRAY_EACH (struct batch *, example, &view->examples) {
        const struct plan *full = (*example)->plan->full;
        for (size_t i = 0; full && i < full->unsupplied.count; i++)
            tkr__report_no_provider(full->unsupplied.items[i], full->program);
    }
}

bool tkr__view_update(struct scene_view *view, struct draw_list *list, struct scene *scene,
                      const struct viewer *viewer) {
    struct view_update update = {view, list, scene, viewer,
                                 .is_depth_only = tkr__destination_is_depth_only()};
    if (list->sets.count >= FEWEST_GROUPS_INDEXED && !scene->hlod &&
        tkr__optimizes(TKR_OPTIMIZE_CULLING))
        update.index = tkr__scene_index_update(scene);
    if (update.index && update.index->shape.level_count == 0)
        update.index = NULL;
    tkr__stats_lap(&tkr__stats.cull_ms);
    update.order = tkr__order_update(list, tkr__viewer_allows_reordering(viewer));
    if (!update.order || !update_runs(&update)) {
        view->passed_at = 0;
        return false;
    }
    if (!list->walk.lacks_extra)
        report_unsupplied(view);
    tkr__stats.culled += view->culled;
    tkr__stats_lap(&tkr__stats.cull_ms);
    return true;
}

void tkr__view_clear(struct scene_view *view) {
    ARRAY_EACH (struct instance_cache, cache, &view->caches)
        tkr__instances_free(&cache->buffer);
    ARRAY_FREE(&view->examples);
    ARRAY_FREE(&view->detailed);
    ARRAY_FREE(&view->fades);
    ARRAY_FREE(&view->masks);
    ARRAY_FREE(&view->sides);
    ARRAY_FREE(&view->sorted);
    ARRAY_FREE(&view->items);
    ARRAY_FREE(&view->runs);
    ARRAY_FREE(&view->instances[0]);
    ARRAY_FREE(&view->instances[1]);
    ARRAY_FREE(&view->caches);
    *view = (struct scene_view){0};
}
