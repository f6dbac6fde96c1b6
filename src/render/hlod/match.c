// Whether one draw can use the proxies. They mix the objects of many batches, so it is all or none.
#include "render/cull.h"
#include "render/hlod/state.h"
#include "render/instancing.h"
#include "render/order.h"

struct alloy *tkr__alloy_find(const struct hlod *hlod, uint64_t key) {
    for (size_t i = 0; i < hlod->alloy_count; i++)
        if (hlod->alloys.items[i].key == key)
            return &hlod->alloys.items[i];
    return NULL;
}

// False if memory ran out.
static bool join_alloy(struct hlod *hlod, const struct shape *shape) {
    struct alloy *alloy = tkr__alloy_find(hlod, shape->alloy);
    if (!alloy) {
        if (hlod->alloy_count == hlod->alloys.count &&
            !ARRAY_PUSH(&hlod->alloys, (struct alloy){.hlod = hlod}))
            return false;
        alloy = &hlod->alloys.items[hlod->alloy_count++];
        alloy->key = shape->alloy;
        alloy->batch = shape->batch;
        alloy->oldest = UINT64_MAX;
        alloy->youngest = 0;
        alloy->pieces.count = 0;
    }
    const struct group *group = shape->batch->group;
    alloy->oldest = group->first_serial < alloy->oldest ? group->first_serial : alloy->oldest;
    alloy->youngest = group->last_serial > alloy->youngest ? group->last_serial : alloy->youngest;
    return true;
}

static void link_batches(struct hlod *hlod, batch_list *batches) {
    TRACT_EACH (each, hlod)
        ARRAY_EACH (struct shape, shape, &each->shapes)
            shape->batch = NULL;
    struct tract *tract = NULL;
    ARRAY_EACH (struct batch, batch, batches) {
        if (!tract || tract->group != batch->group)
            tract = tkr__tract_find(hlod, batch->group);
        for (size_t i = 0; tract && i < tract->shapes.count; i++) {
            struct shape *shape = &tract->shapes.items[i];
            // A mesh that is also below another is one supplier further down there.
            if (shape->owner == batch->part.owner && shape->level == batch->part.level &&
                batch->suppliers[batch->member + 1].provider == &shape->owner->provider)
                shape->batch = batch;
        }
    }
}

// Whether an object that keeps its place in the order was made between two of the alloy's.
static bool is_interrupted(const struct alloy *alloy, const batch_list *batches,
                           const struct viewer *viewer) {
    ARRAY_EACH (const struct batch, batch, batches) {
        const struct group *group = batch->group;
        if ((group ? group->key.layer : 0) == alloy->batch->group->key.layer &&
            (group ? group->first_serial : batch->serial) <= alloy->youngest &&
            (group ? group->last_serial : batch->serial) >= alloy->oldest &&
            tkr__keeps_its_place(batch, viewer))
            return true;
    }
    return false;
}

static const char *prepare_alloy(struct alloy *alloy, const struct viewer *viewer) {
    const struct batch *batch = alloy->batch;
    const char *obstacle = tkr__instancing_obstacle(batch);
    if (!obstacle && batch->part.material->is_override)
        obstacle =
            tkr__merging_obstacle(tkr__batch_build(batch), batch->part.material->bounds_padding);
    if (obstacle)
        return obstacle;
    if (!viewer->allows_reordering || !tkr__nearest_wins(tkr__batch_pipeline(batch)))
        return "the camera or the override does not let objects be reordered";
    if (!tkr__cull_frustum(batch, &alloy->frustum))
        return "the draw does not place objects by their own matrices";
    struct records records;
    alloy->recipe = tkr__records_start(&records, batch);
    return NULL;
}

const char *tkr__hlod_match(struct hlod *hlod, batch_list *batches, const struct viewer *viewer) {
    link_batches(hlod, batches);
    hlod->alloy_count = 0;
    TRACT_EACH (tract, hlod) {
        if (!tkr__viewer_sees_layer(viewer, tract->group->key.layer))
            continue;
        ARRAY_EACH (const struct shape, shape, &tract->shapes)
            if (!shape->batch || !join_alloy(hlod, shape))
                return "a mesh could not be drawn";
    }
    bool some_keep_places = false;
    ARRAY_EACH (const struct batch, batch, batches)
        some_keep_places |= tkr__keeps_its_place(batch, viewer);
    for (size_t i = 0; i < hlod->alloy_count; i++) {
        const char *obstacle = prepare_alloy(&hlod->alloys.items[i], viewer);
        if (obstacle)
            return obstacle;
        if (some_keep_places && is_interrupted(&hlod->alloys.items[i], batches, viewer))
            return "an object that is drawn in creation order comes between; give it another layer";
    }
    return NULL;
}
