// Whether one draw can use the proxies. They mix many batches, so it uses all of them or none.
#include "render/cull.h"
#include "render/detail/hlod.h"
#include "render/instancing.h"
#include "render/order.h"

struct proxy_batch *tkr__proxy_batch_find(const struct hlod *hlod, uint64_t key) {
    for (size_t i = 0; i < hlod->batch_count; i++)
        if (hlod->batches.items[i].key == key)
            return &hlod->batches.items[i];
    return NULL;
}

// False if memory ran out.
static bool join_proxy_batch(struct hlod *hlod, const struct source_mesh *source) {
    struct proxy_batch *merged = tkr__proxy_batch_find(hlod, source->batch_key);
    if (!merged) {
        if (hlod->batch_count == hlod->batches.count &&
            !ARRAY_PUSH(&hlod->batches, (struct proxy_batch){.hlod = hlod}))
            return false;
        merged = &hlod->batches.items[hlod->batch_count++];
        merged->key = source->batch_key;
        merged->batch = source->batch;
        merged->oldest = UINT64_MAX;
        merged->youngest = 0;
        merged->pieces.count = 0;
    }
    const struct group *group = source->batch->group;
    merged->oldest = group->first_serial < merged->oldest ? group->first_serial : merged->oldest;
    merged->youngest =
        group->last_serial > merged->youngest ? group->last_serial : merged->youngest;
    return true;
}

static void link_batches(struct hlod *hlod, batch_list *batches) {
    HLOD_GROUP_EACH (each, hlod)
        ARRAY_EACH (struct source_mesh, source, &each->sources)
            source->batch = NULL;
    struct hlod_group *tracked = NULL;
    ARRAY_EACH (struct batch *, each, batches) {
        struct batch *batch = *each;
        if (!tracked || tracked->group != batch->group)
            tracked = tkr__hlod_group_find(hlod, batch->group);
        for (size_t i = 0; tracked && i < tracked->sources.count; i++) {
            struct source_mesh *source = &tracked->sources.items[i];
            // A mesh that is also below another is one provider further down there.
            if (source->owner == batch->item.owner && source->level == batch->item.level &&
                batch->refs[1].provider == &source->owner->provider)
                source->batch = batch;
        }
    }
}

// Whether an object that keeps its place in the order was made between two of the proxy batch's.
static bool is_interrupted(const struct proxy_batch *merged, const batch_list *batches,
                           const struct viewer *viewer) {
    ARRAY_EACH (struct batch *, each, batches) {
        const struct batch *batch = *each;
        const struct group *group = batch->group;
        if ((group ? group->key.layer : 0) == merged->batch->group->key.layer &&
            (group ? group->first_serial : batch->set->serial) <= merged->youngest &&
            (group ? group->last_serial : batch->set->serial) >= merged->oldest &&
            tkr__keeps_its_place(batch, tkr__viewer_allows_reordering(viewer)))
            return true;
    }
    return false;
}

static const char *prepare_proxy_batch(struct proxy_batch *merged, const struct viewer *viewer) {
    const struct batch *batch = merged->batch;
    ASSERT(batch->item.material); // a mesh that is drawn without one is no source mesh
    merged->variant = tkr__build_variant(batch->plan->build, NULL);
    const char *obstacle = tkr__instancing_obstacle(batch, merged->variant);
    if (!obstacle && batch->item.material->is_override)
        obstacle = tkr__merging_obstacle(batch->plan->build, batch->item.material->bounds_padding);
    if (obstacle)
        return obstacle;
    if (!tkr__viewer_allows_reordering(viewer) ||
        !tkr__nearest_wins(tkr__item_pipeline(&batch->item)))
        return "the camera or the override does not let objects be reordered";
    if (!tkr__cull_frustum(batch, &merged->frustum))
        return "the draw does not place objects by their own matrices";
    merged->recipe = tkr__records_recipe(merged->variant, batch);
    // An object that sets nothing may get a member of gameObject from its mesh or its material.
    for (size_t i = 0; i < batch->plan->object_uniform_count; i++) {
        const struct inner_uniform *inner = &batch->plan->uniforms.items[i];
        merged->recipe = tkr__hash(merged->recipe, batch->words + inner->offset,
                                   inner->words * sizeof *batch->words);
    }
    return NULL;
}

const char *tkr__hlod_match(struct hlod *hlod, batch_list *batches, const struct viewer *viewer) {
    link_batches(hlod, batches);
    hlod->batch_count = 0;
    HLOD_GROUP_EACH (tracked, hlod) {
        if (!tkr__viewer_sees_layer(viewer, tracked->group->key.layer))
            continue;
        ARRAY_EACH (const struct source_mesh, source, &tracked->sources)
            if (!source->batch || !join_proxy_batch(hlod, source))
                return "a mesh could not be drawn";
    }
    bool some_keep_places = false;
    ARRAY_EACH (struct batch *, batch, batches)
        some_keep_places |= tkr__keeps_its_place(*batch, tkr__viewer_allows_reordering(viewer));
    for (size_t i = 0; i < hlod->batch_count; i++) {
        const char *obstacle = prepare_proxy_batch(&hlod->batches.items[i], viewer);
        if (obstacle)
            return obstacle;
        if (some_keep_places && is_interrupted(&hlod->batches.items[i], batches, viewer))
            return "an object that is drawn in creation order comes between; give it another layer";
    }
    return NULL;
}
