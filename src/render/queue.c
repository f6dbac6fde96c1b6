// The steps of drawing a scene: update its draw list, update the camera's view of that, and submit
// the view's runs.
#include "render/queue.h"

#include "animation/upload.h"
#include "base/compiler.h"
#include "render/detail/detail.h"
#include "render/stats.h"
#include "render/submit.h"

// A scene is often drawn several ways in a frame, for shadows or a mirror. So a few of each are
// kept, and a new one replaces the one that was least recently used.
enum {
    MOST_LISTS = 4,
    MOST_VIEWS = 12,
};

enum {
    FEWEST_PREFETCHED = 64 // batch sets; fewer stay in the processor's caches
};

struct queue {
    struct resource resource;
    struct draw_list *lists[MOST_LISTS]; // NULL until wanted, and so are the views
    struct scene_view *views[MOST_VIEWS];
};

static void free_queue(struct resource *resource) {
    struct queue *queue = (struct queue *)resource;
    for (size_t i = 0; i < MOST_VIEWS && queue->views[i]; i++) {
        tkr__view_clear(queue->views[i]);
        tkr__free(queue->views[i]);
    }
    for (size_t i = 0; i < MOST_LISTS && queue->lists[i]; i++) {
        tkr__draw_list_clear(queue->lists[i]);
        tkr__free(queue->lists[i]);
    }
    tkr__free(queue);
}

// NULL if memory ran out.
static struct draw_list *list_for(struct queue *queue, const struct material *material) {
    const tkr_id override = material ? material->provider.resource.id : 0;
    struct draw_list **chosen = queue->lists;
    for (struct draw_list **each = queue->lists; each < queue->lists + MOST_LISTS && *chosen;
         each++) {
        if (*each && (*each)->override == override)
            return *each;
        if (!*each || (*each)->drawn_at < (*chosen)->drawn_at)
            chosen = each;
    }
    if (*chosen)
        tkr__draw_list_clear(*chosen);
    else if (!(*chosen = NEW(struct draw_list)))
        return NULL;
    (*chosen)->override = override;
    (*chosen)->rearranged_at = tkr__now();
    return *chosen;
}

// A view that changes hands keeps its memory, since a program may make a camera for every frame.
static struct scene_view *view_for(struct queue *queue, const struct draw_list *list,
                                   tkr_id camera) {
    struct scene_view **chosen = queue->views;
    for (struct scene_view **each = queue->views; each < queue->views + MOST_VIEWS && *chosen;
         each++) {
        if (*each && (*each)->list == list && (*each)->camera == camera)
            return *each;
        if (*each && (*each)->camera && !tkr_ok_((*each)->camera))
            (*each)->used_at = 0;
        if (*each ? (*each)->used_at < (*chosen)->used_at : (*chosen)->used_at != 0)
            chosen = each;
        if (!*each)
            break;
    }
    if (!*chosen && !(*chosen = NEW(struct scene_view)))
        return NULL;
    struct scene_view *view = *chosen;
    view->list = list;
    view->camera = camera;
    view->passed_at = view->sorted_at = 0;
    return view;
}

static void draw_nested(struct draw_list *list, const struct run *run) {
    list->walk.scene_depth++;
    for (size_t i = 0; i < run->count; i++) {
        tkr__stats_lap(&tkr__stats.submit_ms);
        tkr__queue_draw(run->batch->nested, &list->walk,
                        tkr__batch_chain(run->batch, tkr__run_instance(run, i).place));
    }
    list->walk.scene_depth--;
}

// Fades come after the opaque objects of their layer. By this run, those are drawn up to the
// result.
static int64_t last_finished_layer(const struct run *run) {
    const bool is_opaque = run->batch->rule == ANYWHERE || run->batch->rule == AMONG_OPAQUE;
    return (int64_t)tkr__batch_layer(run->batch) - is_opaque;
}

// With a draw for each object, much time goes in waiting for memory. So that of later runs is asked
// for early.
PREFETCHER void prefetch_runs(const struct run *run) {
    tkr__prefetch(run[4].batch, sizeof(struct batch));
    const struct batch *batch = run[2].batch;
    PREFETCH(batch->words);
    tkr__prefetch(batch->item.geometry, sizeof(struct geometry));
    tkr__prefetch(batch->group, offsetof(struct group, reviewed_for));
    if (run[1].batch->plan)
        PREFETCH(run[1].batch->item.geometry->vertex_arrays.items);
    if (run[1].batch->group)
        PREFETCH(&run[1].batch->group->matrices[tkr__run_instance(&run[1], 0).place]);
}

// `outer` is the object that the scene is nested in, or NO_ROW.
static void request_pose(struct instance instance, uint32_t outer) {
    const struct batch *batch = instance.batch;
    if (batch->group && outer == NO_ROW)
        tkr__pose_request(batch->group->rows[instance.place]);
    else
        tkr__pose_request(tkr__outermost_row(tkr__batch_chain(batch, instance.place)));
}

// Only now is it known which objects are in view, and the poses of the others are never computed.
static void upload_poses(const struct scene_view *view, struct chain outer_chain) {
    const uint32_t outer = tkr__outermost_row(outer_chain);
    ARRAY_EACH (const struct run, run, &view->runs)
        for (size_t i = 0; run->batch->item.is_posed && i < run->count; i++)
            request_pose(tkr__run_instance(run, i), outer);
    ARRAY_EACH (const struct fade, fade, &view->fades)
        if (fade->instance.batch && fade->instance.batch->item.is_posed)
            request_pose(fade->instance, outer);
    tkr__poses_upload();
}

static void submit(struct draw_list *list, struct scene_view *view) {
    struct submission submission = {view};
    int64_t faded_layer = INT64_MIN;
    ARRAY_EACH (const struct run, run, &view->runs) {
        if (view->fades.count > 0 && last_finished_layer(run) > faded_layer) {
            faded_layer = last_finished_layer(run);
            tkr__fades_submit(&view->fades, faded_layer);
            submission.batch = NULL;
        }
        if (list->sets.count > FEWEST_PREFETCHED && run + 4 < view->runs.items + view->runs.count)
            prefetch_runs(run);
        if (run->batch->plan && !run->proxies) {
            tkr__submit_run(&submission, run);
            continue;
        }
        if (run->proxies)
            tkr__submit_proxies(run->proxies);
        else
            draw_nested(list, run);
        submission.batch = NULL;
    }
    tkr__fades_submit(&view->fades, INT64_MAX);
}

void tkr__queue_draw(struct scene *scene, const struct walk *outer, struct chain chain) {
    static const struct resource_class class = {.free = free_queue};
    if (!scene->queue)
        scene->queue = tkr__resource_new(sizeof(struct queue), &class);
    struct queue *queue = (struct queue *)scene->queue;
    const struct viewer viewer = tkr__find_viewer(chain);
    struct draw_list *list = queue ? list_for(queue, outer->override) : NULL;
    struct scene_view *view = list ? view_for(queue, list, viewer.ref.id) : NULL;
    if (!view || !tkr__draw_list_update(list, scene, outer, chain))
        return;
    view->used_at = list->drawn_at;
    tkr__stats_lap(&tkr__stats.update_ms);
    if (!tkr__view_update(view, list, scene, &viewer))
        return;
    if (tkr__has_posed_objects())
        upload_poses(view, chain);
    submit(list, view);
    tkr__stats_lap(&tkr__stats.submit_ms);
}
