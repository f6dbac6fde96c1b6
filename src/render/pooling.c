// A bucket has found the batches that differ only in numbers. If they are many, and each is just a
// mesh with a material of its own, their objects are moved to a pool.
#include "render/pooling.h"

#include "world/pool.h"

enum {
    FEWEST_POOLED = 64 // groups; fewer cost little as they are
};

// Members of a uniform block cannot differ from instance to instance.
static bool fills_block(const struct batch_plan *plan) {
    ARRAY_EACH (const struct inner_uniform, inner, &plan->uniforms)
        if (inner->material && plan->inner->program->uniforms.items[inner->uniform].is_in_block)
            return true;
    return false;
}

// A bucket knows its pool only through a group. If it held the pool itself, a destroyed program
// could live on in the stand-in, and be freed in the middle of a draw.
static struct archetype *pool_of(const struct bucket *bucket) {
    const struct group *group = bucket->pooled;
    return group && !group->dependent.is_gone ? group->key.archetype : NULL;
}

static void set_pooled(struct bucket *bucket, struct group *group) {
    tkr__retain(&group->dependent.resource);
    tkr__release((struct resource *)bucket->pooled);
    bucket->pooled = group;
}

// The material of a set whose objects may join a pool. Otherwise NULL.
static struct material *find_material(const struct batch_set *set) {
    const struct batch *batch = set->batches;
    if (!set->group || set->is_dropped || set->group->dependent.is_gone || set->is_volatile ||
        set->count != 1 || !batch->bucket || batch->ref_count != MATERIAL_LINK + 2 ||
        (!pool_of(batch->bucket) && batch->bucket->users < FEWEST_POOLED))
        return NULL;
    struct material *material = (struct material *)batch->refs[MATERIAL_LINK].provider;
    return material == batch->item.material && set->group->count < FEWEST_DRAWN_ALONE &&
                   tkr__pool_may_join(set->group, material) && !fills_block(batch->plan)
               ? material
               : NULL;
}

// With the set's objects as its first. False if memory ran out.
static bool start_pool(const struct batch_set *set, struct material *material) {
    struct archetype *pool = tkr__pool_new(material, set->batches->item.geometry);
    if (!pool)
        return false;
    const uint32_t row = set->group->rows[0];
    tkr__pool_join(pool, set->group, material);
    const bool has_joined = tkr__object_group(row)->key.archetype == pool;
    if (has_joined)
        set_pooled(set->batches->bucket, tkr__object_group(row));
    tkr__release(&pool->provider.resource);
    return has_joined;
}

// True if that made a new pool.
static bool pool_sets(const set_list *sets) {
    bool has_made_pool = false;
    ARRAY_EACH (struct batch_set *, set, sets) {
        struct material *material = find_material(*set);
        if (!material)
            continue;
        struct archetype *pool = pool_of((*set)->batches->bucket);
        if (!pool || pool->stand_in->has_moved_values) {
            if (!start_pool(*set, material))
                return false;
            has_made_pool = true;
        } else if (pool->stand_in->bounds_padding == material->bounds_padding) {
            tkr__pool_join(pool, (*set)->group, material);
        }
    }
    return has_made_pool;
}

void tkr__pool_new_groups(struct draw_list *list) {
    if (!list->override && pool_sets(&list->born))
        pool_sets(&list->sets);
}

void tkr__batch_follow_pool(struct batch *batch) {
    struct bucket *bucket = batch->bucket;
    if (!bucket || batch->set->list->override)
        return;
    if (!pool_of(bucket))
        set_pooled(bucket, batch->group);
    batch->differing = batch->group->differing;
    batch->plan->has_pools = true;
    for (size_t i = 0; i < batch->plan->uniforms.count; i++)
        bucket->differs[i] |= tkr__differs_by_material(batch, &batch->plan->uniforms.items[i]);
}
