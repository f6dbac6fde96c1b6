// The caches of each group, and the choice of the version to replace.
#include "render/cache.h"

enum {
    BOUNDS_VERSIONS = 2,
    INSTANCE_VERSIONS = 8,
};

struct usage {
    uint64_t key;
    stamp used_at;
};

struct batch_cache {
    struct usage bounds_usage[BOUNDS_VERSIONS];
    struct bounds_cache bounds[BOUNDS_VERSIONS];
    struct usage instance_usage[INSTANCE_VERSIONS];
    struct instance_cache instances[INSTANCE_VERSIONS];
};

struct group_cache {
    struct resource resource;
    ARRAY(struct batch_cache *) batches; // by their order; NULL until wanted
};

static void free_batch_cache(struct batch_cache *cache) {
    for (size_t i = 0; cache && i < BOUNDS_VERSIONS; i++) {
        ARRAY_FREE(&cache->bounds[i].made_at);
        ARRAY_FREE(&cache->bounds[i].boxes);
    }
    for (size_t i = 0; cache && i < INSTANCE_VERSIONS; i++) {
        tkr__instances_free(&cache->instances[i].buffer);
        ARRAY_FREE(&cache->instances[i].places);
    }
    tkr__free(cache);
}

static void free_group_cache(struct resource *resource) {
    struct group_cache *cache = (struct group_cache *)resource;
    ARRAY_EACH (struct batch_cache *, batch, &cache->batches)
        free_batch_cache(*batch);
    ARRAY_FREE(&cache->batches);
    tkr__free(cache);
}

static struct group_cache *cache_of_group(struct group *group) {
    static const struct resource_class class = {.free = free_group_cache};
    if (!group->cache)
        group->cache = tkr__resource_new(sizeof(struct group_cache), &class);
    return (struct group_cache *)group->cache;
}

static struct batch_cache *cache_of_batch(const struct batch *batch) {
    struct group_cache *cache = cache_of_group(batch->group);
    if (!cache)
        return NULL;
    while (cache->batches.count <= batch->order)
        if (!ARRAY_PUSH(&cache->batches, NULL))
            return NULL;
    struct batch_cache **own = &cache->batches.items[batch->order];
    if (!*own)
        *own = NEW(struct batch_cache);
    return *own;
}

// Returns the version that has the key, or else gives the key to the least recently used.
static size_t claim(struct usage *versions, size_t count, uint64_t key, bool *is_new) {

    size_t chosen = 0;
    *is_new = true;
    for (size_t i = 0; i < count && *is_new; i++) {
        *is_new = versions[i].key != key || versions[i].used_at == 0;
        if (!*is_new || versions[i].used_at < versions[chosen].used_at)
            chosen = i;
    }
    versions[chosen] = (struct usage){key, tkr__tick()};
    return chosen;
}

struct bounds_cache *tkr__bounds_cache(const struct batch *batch, const tkr_box *local) {
    struct batch_cache *cache = cache_of_batch(batch);
    if (!cache)
        return NULL;
    bool is_new = false;
    const uint64_t key = tkr__hash(HASH_INITIAL_STATE, local, sizeof *local);
    struct bounds_cache *bounds =
        &cache->bounds[claim(cache->bounds_usage, BOUNDS_VERSIONS, key, &is_new)];
    if (is_new)
        bounds->made_at.count = 0;
    return bounds;
}

struct instance_cache *tkr__instance_cache(const struct batch *batch, uint64_t key) {
    struct batch_cache *cache = cache_of_batch(batch);
    if (!cache)
        return NULL;
    bool is_new = false;
    struct instance_cache *instances =
        &cache->instances[claim(cache->instance_usage, INSTANCE_VERSIONS, key, &is_new)];
    if (is_new)
        instances->updated_at = 0;
    return instances;
}
