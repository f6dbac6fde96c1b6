// The draw calls of a scene. Both ways give the picture that lone.c would, object by object.
#include "render/submit.h"

#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "render/field.h"
#include "render/stats.h"

enum {
    MANY_RUNS = 1000
};

bool tkr__submit_values(struct instance instance, struct executable *executable) {
    const struct batch *batch = instance.batch;
    const struct chain chain = tkr__batch_chain(batch, instance.place);
    tkr__pass_set_pipeline(tkr__item_pipeline(&batch->item), tkr__chain_is_mirrored(chain));
    return tkr__commit(batch->plan->build, executable, batch->plan->full, chain);
}

// ---- A fast path: still a draw for each object, but only what may differ from the last is sent

// Whether all objects of the batch get the value in its `words`.
static inline bool is_shared_by(const struct batch *batch, const struct inner_uniform *inner) {
    return inner->winner == INNER_WINS && !tkr__differs_by_material(batch, inner) &&
           (!inner->object ||
            (!batch->group->has_values && inner->object->computed == NOT_COMPUTED));
}

static inline bool commit_inner(const struct inner_uniform *inner, struct instance instance,
                                struct executable *executable) {
    const struct batch *batch = instance.batch;
    struct build *build = batch->plan->build;
    if (inner->winner == OUTER_WINS)
        return true;
    if (inner->is_model && !inner->is_state && !batch->group->sets_computed) {
        tkr__commit_new_value(build, executable, inner->uniform,
                              (const union word *)&batch->group->matrices[instance.place]);
        return true;
    }
    if (is_shared_by(batch, inner))
        return tkr__commit_value(build, executable, inner->uniform, batch->words + inner->offset);
    tkr__field_read(inner, &instance, 1, build->scratch, 0);
    return tkr__commit_value(build, executable, inner->uniform, build->scratch);
}

// The two batches have the same plan, and are in groups.
static inline bool commit_differences(const struct batch *last, struct instance instance,
                                      struct executable *executable) {
    const struct batch *batch = instance.batch;
    const struct batch_plan *plan = batch->plan;
    if (batch->pipeline_number != last->pipeline_number)
        tkr__pass_set_pipeline(&batch->bucket->pipeline,
                               tkr__chain_is_mirrored(tkr__batch_chain(batch, instance.place)));
    const size_t count =
        batch == last && !batch->differing ? plan->object_uniform_count : plan->uniforms.count;
    for (size_t i = 0; i < count; i++) {
        const struct inner_uniform *inner = &plan->uniforms.items[i];
        const bool is_known = is_shared_by(batch, inner) && is_shared_by(last, inner) &&
                              inner->words <= 4 &&
                              tkr__words_equal(batch->words + inner->offset,
                                               last->words + inner->offset, inner->words);
        if (!is_known && !commit_inner(inner, instance, executable))
            return false;
    }
    return batch->item.geometry == last->item.geometry ||
           tkr__pass_bind_geometry(batch->item.geometry, &executable->inputs);
}

// Sets up everything for one object. False after a message.
static inline bool bind(struct submission *submission, struct instance instance,
                        struct executable *executable) {
    const struct batch *last = submission->batch;
    const struct batch *batch = instance.batch;
    const bool is_alike =
        last && submission->executable == executable && batch->group &&
        (last == batch || (last->plan == batch->plan &&
                           last->group->key.is_mirrored == batch->group->key.is_mirrored));
    const bool is_bound =
        is_alike ? commit_differences(last, instance, executable)
                 : tkr__submit_values(instance, executable) &&
                       tkr__pass_bind_geometry(batch->item.geometry, &executable->inputs);
    submission->batch = is_bound ? batch : NULL;
    submission->executable = executable;
    return is_bound;
}

// The model matrix, if that is all that the objects of the run differ in. Otherwise NULL.
static const struct inner_uniform *find_only_difference(const struct run *run) {
    const struct batch *batch = run->batch;
    const struct inner_uniform *model = NULL;
    if (run->is_mixed || !batch->group || batch->group->sets_computed || batch->differing)
        return NULL;
    for (size_t i = 0; i < batch->plan->object_uniform_count; i++) {
        const struct inner_uniform *inner = &batch->plan->uniforms.items[i];
        if (inner->is_model && !inner->is_state && inner->winner == INNER_WINS && !model)
            model = inner;
        else if (inner->winner != OUTER_WINS && !is_shared_by(batch, inner))
            return NULL;
    }
    return model;
}

// The program has the values of the run's first object.
static void draw_with_matrices(const struct run *run, size_t model, struct executable *executable) {
    const struct batch *batch = run->batch;
    const struct matrix *matrices = batch->group->matrices;
    tkr__pass_draw(batch->item.geometry);
    for (size_t i = 1; i < run->count; i++) {
        tkr__commit_new_value(batch->plan->build, executable, model,
                              (const union word *)&matrices[tkr__run_instance(run, i).place]);
        tkr__pass_draw(batch->item.geometry);
    }
}

static void draw_separately(struct submission *submission, const struct run *run) {
    struct executable *executable = &run->batch->plan->build->plain;
    const struct geometry *geometry = run->batch->item.geometry;
    const bool is_callback = tkr__geometry_is_callback(geometry);
    const struct inner_uniform *model =
        run->count > 2 && !is_callback ? find_only_difference(run) : NULL;
    if (model && bind(submission, tkr__run_instance(run, 0), executable)) {
        draw_with_matrices(run, model->uniform, executable);
        return;
    }
    for (size_t i = 0; i < run->count; i++) {
        if (bind(submission, tkr__run_instance(run, i), executable))
            tkr__pass_draw(geometry);
        if (is_callback) // it may have changed any state
            submission->batch = NULL;
    }
}

// ---- The fastest path: one draw for all of them

// All views that see a whole group share its records. Any other run takes the view's next cache.
static struct instance_cache *cache_for(struct submission *submission, const struct run *run,
                                        stamp *changed_at) {
    struct scene_view *view = submission->view;
    if (!run->instances) {
        *changed_at = run->batch->group->changed_at > run->batch->edited_at
                          ? run->batch->group->changed_at
                          : run->batch->edited_at;
        return run->batch->whole;
    }
    ASSERT(submission->cache_count < view->caches.capacity);
    if (submission->cache_count == view->caches.count)
        view->caches.items[view->caches.count++] = (struct instance_cache){0};
    struct instance_cache *cache = &view->caches.items[submission->cache_count++];
    const bool is_same_run =
        cache->listed_at == view->listed_at && cache->instances == run->instances;
    if (cache->listed_at != view->listed_at && cache->listed_at != view->listed_before)
        cache->updated_at = 0; // the list that it was made for has gone
    cache->listed_at = view->listed_at;
    *changed_at = is_same_run ? view->list->changed_at : tkr__now();
    return cache;
}

// False if it must be drawn separately.
static bool draw_instanced(struct submission *submission, const struct run *run) {
    const char *obstacle = NULL;
    struct variant *variant = tkr__run_variant(run, &obstacle);
    if (variant && run->count > variant->most_records)
        obstacle = "its objects have more values than a texture can hold";
    stamp changed_at = 0;
    struct instance_cache *cache = obstacle ? NULL : cache_for(submission, run, &changed_at);
    if (cache && !tkr__instances_update(cache, variant, run, changed_at))
        obstacle = "memory ran out";
    if (obstacle) {
        tkr__stats_not_instanced(run->count, obstacle);
        return false;
    }
    submission->batch = NULL; // sending records may have changed what is bound
    if (bind(submission, tkr__run_instance(run, 0), &variant->executable)) {
        tkr__instances_attach(&cache->buffer, run->batch->plan->build, variant, 0, false);
        tkr__pass_draw_instanced(run->batch->item.geometry, run->count);
    }
    return true;
}

FLATTEN void tkr__submit_run(struct submission *submission, const struct run *run) {
    // Among many short runs, an instanced draw also costs two changes of program.
    const bool is_amid_separate = submission->view->runs.count > MANY_RUNS && submission->batch &&
                                  submission->executable == &run->batch->plan->build->plain;
    const size_t fewest = is_amid_separate ? 4 * FEWEST_INSTANCED : FEWEST_INSTANCED;
    if (run->count < fewest || !draw_instanced(submission, run))
        draw_separately(submission, run);
}
