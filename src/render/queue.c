// The steps of drawing a scene, and what a scene keeps for them.
#include "render/queue.h"

#include "gpu/target/target.h"
#include "render/detail/detail.h"
#include "render/order.h"
#include "render/stats.h"
#include "render/submit.h"
#include "spatial/arrange.h"
#include "world/object.h"

// Objects of one batch that are drawn one after another.
struct run {
    uint32_t batch;
    uint32_t first; // among its visible objects
    uint32_t count;
};

// A scene keeps its queue, so that a steady frame finds all the room it needs.
struct queue {
    struct resource resource;
    struct walk walk;     // finds the batches
    struct batch pattern; // what the batches that the walk finds next have in common
    struct viewer viewer; // of the present draw
    bool is_depth_only;   // the target holds nothing else

    bool has_failed;    // memory ran out while collecting
    batch_list batches; // all that the walk found
    ref_list refs;      // of all batches, one after another; so are the next two
    ARRAY(uint64_t) masks;
    ARRAY(uint32_t) places;
    struct order order;     // of their objects
    ARRAY(struct run) runs; // what is submitted, in order
};

// ---- Collecting

static void add_batch(struct queue *queue, struct batch batch) {
    const ref_list *chain = &queue->walk.chain;
    batch.ref_count = chain->count;
    batch.visible_count = tkr__batch_size(&batch);
    queue->pattern.order++;
    if (!ARRAY_RESERVE(&queue->refs, queue->refs.count + chain->count) ||
        !ARRAY_PUSH(&queue->batches, batch)) {
        queue->has_failed = true;
        return;
    }
    memcpy(queue->refs.items + queue->refs.count, chain->items,
           chain->count * sizeof *chain->items);
    queue->refs.count += chain->count;
}

// A callback may set any state that it likes.
static bool leaves_depth_alone(const struct batch *batch) {
    const tkr_pipeline *pipeline = tkr__batch_pipeline(batch);
    return (pipeline->no_depth_write || pipeline->depth_test == TKR_DEPTH_OFF) &&
           !tkr__geometry_is_callback(batch->item.geometry);
}

static void collect_item(struct walk *walk, const struct draw_item *item) {
    struct queue *queue = CONTAINER_OF(walk, struct queue, walk);
    struct batch batch = queue->pattern;
    batch.item = *item;
    if (queue->is_depth_only && !item->lod && leaves_depth_alone(&batch)) {
        queue->pattern.order++;
        return;
    }

    add_batch(queue, batch);
    // The walk has checked the first object.
    for (uint32_t i = 1; item->plan->checks.count > 0 && i < tkr__batch_size(&batch); i++)
        tkr__plan_check(item->plan, batch.object_link, *tkr__group_ref(batch.group, i).values);
}

static void collect_nested(struct walk *walk, struct scene *scene) {
    struct queue *queue = CONTAINER_OF(walk, struct queue, walk);
    struct batch batch = queue->pattern;
    batch.nested = scene;
    add_batch(queue, batch);
}

static void collect_groups(struct queue *queue, const struct scene *scene) {
    for (struct group *group = scene->groups; group; group = group->next) {
        if (group->key.is_hidden || !tkr__viewer_sees_layer(&queue->viewer, group->key.layer) ||
            !tkr__group_review(group) || !group->key.archetype->provider.draws)
            continue;
        tkr__arrange_for_draw(group);
        queue->pattern = (struct batch){.group = group, .object_link = queue->walk.chain.count};
        tkr__walk_from(&queue->walk, tkr__group_ref(group, 0));
    }
}

// Meshes and providers that were added to the scene itself.
static void collect_children(struct queue *queue, const struct scene *scene) {
    ARRAY_EACH (struct provider *, child, &scene->provider.children) {
        if (!(*child)->draws)
            continue;
        const struct provider_ref ref = tkr__ref_of_child(*child);
        queue->pattern = (struct batch){.serial = tkr__id_serial(ref.id)};
        tkr__walk_down(&queue->walk, &ref);
    }
}

static bool collect(struct queue *queue, const struct scene *scene) {
    queue->is_depth_only = tkr__destination_is_depth_only();

    queue->has_failed = false;
    queue->batches.count = 0;
    queue->refs.count = 0;
    collect_groups(queue, scene);
    if (tkr__viewer_sees_layer(&queue->viewer, 0))
        collect_children(queue, scene);
    struct provider_ref *refs = queue->refs.items;
    ARRAY_EACH (struct batch, batch, &queue->batches) {
        batch->refs = refs;
        refs += batch->ref_count;
    }
    return !queue->has_failed;
}

// ---- Making room

// For the most that any view could need, so that a turn of the camera allocates nothing.
static bool make_room(struct queue *queue) {
    size_t objects = 0;
    size_t spans = 0;
    ARRAY_EACH (const struct batch, batch, &queue->batches) {
        objects += tkr__batch_size(batch);
        spans += tkr__span_count(tkr__batch_size(batch));
    }
    if (!ARRAY_RESERVE(&queue->masks, spans) || !ARRAY_RESERVE(&queue->places, objects))
        return false;
    uint64_t *masks = queue->masks.items;
    ARRAY_EACH (struct batch, batch, &queue->batches) {
        batch->mask = masks;
        masks += tkr__span_count(tkr__batch_size(batch));
    }
    return true;
}

// ---- Listing what is drawn

static void list_visible(struct batch *batch) {
    for (size_t span = 0; span < tkr__span_count(batch->group->count); span++)
        for (uint64_t bits = batch->visible[span]; bits; bits &= bits - 1)
            batch->places[batch->listed++] =
                (uint32_t)(span * SPAN_SIZE + (size_t)__builtin_ctzll(bits));
}

// Returns how many objects the entry adds to its batch's list.
static size_t list_entry(struct batch *batch, uint32_t place) {
    if (batch->visible_count == 0)
        return 0;
    if (place == WHOLE_BATCH) {
        if (batch->visible)
            list_visible(batch);
        else
            batch->places = NULL;
        return batch->listed = batch->visible_count;
    }
    if (batch->visible && !(batch->visible[place / SPAN_SIZE] >> place % SPAN_SIZE & 1))
        return 0;
    batch->places[batch->listed++] = place;
    return 1;
}

static bool find_runs(struct queue *queue) {
    if (!ARRAY_RESERVE(&queue->runs, queue->order.entries.count))
        return false;
    uint32_t *places = queue->places.items;
    ARRAY_EACH (struct batch, batch, &queue->batches) {
        batch->places = places;
        places += batch->visible_count;
    }
    struct run *run = NULL;
    queue->runs.count = 0;
    ARRAY_EACH (const struct order_entry, entry, &queue->order.entries) {
        struct batch *batch = &queue->batches.items[entry->batch];
        const size_t first = batch->listed;
        const size_t added = list_entry(batch, entry->place);
        if (added == 0 && !batch->proxies)
            continue;
        if (!run || run->batch != entry->batch) {
            run = &queue->runs.items[queue->runs.count++];
            *run = (struct run){entry->batch, (uint32_t)first, 0};
        }
        run->count += (uint32_t)added;
    }
    return true;
}

// ---- Submitting

static void draw_nested(struct queue *queue, const struct batch *batch, struct selection objects) {
    queue->walk.scene_depth++;
    for (size_t i = 0; i < objects.count; i++) {
        tkr__batch_choose(batch, tkr__selected(objects, i));
        tkr__stats_lap(&tkr__stats.submit_ms);
        tkr__queue_draw(batch->nested, &queue->walk, tkr__batch_chain(batch));
    }
    queue->walk.scene_depth--;
}

static void submit(struct queue *queue) {
    ARRAY_EACH (const struct run, run, &queue->runs) {
        struct batch *batch = &queue->batches.items[run->batch];
        const struct selection objects = {batch->places, run->first, run->count};
        if (batch->nested)
            draw_nested(queue, batch, objects);
        else
            tkr__submit(batch, objects, queue->viewer.ref.id);
        if (batch->proxies)
            tkr__submit_proxies(batch);
        batch->proxies = NULL;
    }
}

// ---- The whole draw

static void free_queue(struct resource *resource) {
    struct queue *queue = (struct queue *)resource;
    ARRAY_FREE(&queue->walk.chain);
    ARRAY_FREE(&queue->batches);
    ARRAY_FREE(&queue->refs);
    ARRAY_FREE(&queue->masks);
    ARRAY_FREE(&queue->places);
    ARRAY_FREE(&queue->runs);
    tkr__order_free(&queue->order);

    tkr__free(queue);
}

static struct queue *queue_of(struct scene *scene) {
    static const struct resource_class class = {.free = free_queue};
    if (scene->queue)
        return (struct queue *)scene->queue;
    struct queue *queue = tkr__resource_new(sizeof *queue, &class);
    if (queue) {
        queue->walk = (struct walk){.visit_item = collect_item, .visit_scene = collect_nested};
        scene->queue = &queue->resource;
    }
    return queue;
}

void tkr__queue_draw(struct scene *scene, const struct walk *outer, struct chain chain) {
    struct queue *queue = queue_of(scene);
    if (!queue)
        return;
    queue->viewer = tkr__find_viewer(chain);
    if (!tkr__walk_resume(&queue->walk, outer, chain) || !collect(queue, scene) ||
        !make_room(queue))
        return;
    tkr__stats_lap(&tkr__stats.update_ms);

    tkr__select_visible(scene, &queue->batches, &queue->viewer);
    tkr__stats_lap(&tkr__stats.cull_ms);

    if (queue->batches.count == 0 ||
        !tkr__order_update(&queue->order, &queue->batches, &queue->viewer) || !find_runs(queue))
        return;
    tkr__stats_lap(&tkr__stats.sort_ms);

    submit(queue);
    tkr__stats_lap(&tkr__stats.submit_ms);
}
