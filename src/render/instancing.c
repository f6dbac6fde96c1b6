// Packing each object's values into a record, and sending only the records that changed.
#include "render/instancing.h"

#include "base/state.h"
#include "render/cache.h"

enum {
    STAGING_WORDS = 1 << 14, // small enough to stay in the processor's cache
};

// ---- Obstacles

static bool is_field(const struct variant *variant, size_t uniform) {
    ARRAY_EACH (const struct instanced_uniform, field, &variant->fields)
        if (field->uniform == uniform)
            return true;
    return false;
}

static bool is_still_read(struct build *build, size_t uniform) {
    return build->interface->uniforms.items[uniform].is_in_block ||
           tkr__build_variant(build, NULL)->executable.locations[uniform].location >= 0;
}

const char *tkr__instancing_obstacle(const struct batch *batch) {
    if (!tkr__state.instancing)
        return "instancing is switched off";
    const char *obstacle = tkr__geometry_instancing_obstacle(batch->item.geometry);
    if (obstacle)
        return obstacle;
    struct build *build = tkr__batch_build(batch);
    const struct variant *variant = tkr__build_variant(build, NULL);
    if (variant->obstacle)
        return variant->obstacle;
    if (variant->uses_texture)
        return "gameObject has an array member, or needs more attributes than the driver has";
    for (size_t i = 0; i < build->interface->active_count; i++)
        if (tkr__uniform_varies(batch, i) && !is_field(variant, i) && is_still_read(build, i))
            return "its objects supply a struct other than gameObject";
    return NULL;
}

// ---- Records

uint64_t tkr__records_start(struct records *records, const struct batch *batch) {
    struct build *build = tkr__batch_build(batch);
    ASSERT(tkr__build_variant(build, NULL)->fields.count <= MOST_FIELDS);
    records->variant = tkr__build_variant(build, NULL);
    records->size = tkr__build_variant(build, NULL)->record_words * sizeof(union word);
    uint64_t recipe = HASH_INITIAL_STATE;
    for (size_t i = 0; i < tkr__build_variant(build, NULL)->fields.count; i++) {
        struct field_reader *field = &records->fields[i];
        tkr__field_init(field, batch, tkr__build_variant(build, NULL)->fields.items[i].uniform);
        const bool is_own = field->source != NULL;
        recipe = tkr__hash(recipe, &is_own, sizeof is_own);
        if (!field->is_world_matrix)
            recipe = tkr__hash(recipe, field->shared, field->words * sizeof *field->shared);
    }
    return recipe;
}

void tkr__records_read(const struct records *records, struct selection objects, union word *words) {
    const struct variant *variant = records->variant;
    for (size_t i = 0; i < variant->fields.count; i++)
        tkr__field_read(&records->fields[i], objects, words + variant->fields.items[i].offset,
                        variant->record_words);
}

// The records lie in the buffer as the objects do in the selection.
static void send(const struct records *records, struct selection objects) {
    static union word staging[STAGING_WORDS];
    const struct variant *variant = records->variant;
    if (!objects.places && variant->fields.count == 1 && records->fields[0].is_world_matrix) {
        tkr__instances_write(records->buffer, variant, objects.first,
                             &records->fields[0].group->matrices[objects.first], objects.count);
        return;
    }
    const size_t most = STAGING_WORDS / variant->record_words;
    for (size_t done = 0; done < objects.count; done += most) {
        const struct selection some = tkr__select(objects, done, most);
        tkr__records_read(records, some, staging);
        tkr__instances_write(records->buffer, variant, some.first, staging, some.count);
    }
}

// ---- Following change

static bool has_changed(const struct batch *batch, const struct instance_cache *cache,
                        size_t index) {
    const size_t place = batch->places ? batch->places[index] : index;
    return index >= cache->count || (batch->places && cache->places.items[index] != place) ||
           batch->group->span_changed_at[place / SPAN_SIZE] > cache->updated_at;
}

// Records are compared and sent in blocks as long as a span.
static bool block_has_changed(const struct batch *batch, const struct instance_cache *cache,
                              size_t block) {
    const size_t first = block * SPAN_SIZE;
    const size_t end =
        first + SPAN_SIZE < batch->visible_count ? first + SPAN_SIZE : batch->visible_count;
    if (!batch->places)
        return has_changed(batch, cache, end - 1);
    for (size_t i = first; i < end; i++)
        if (has_changed(batch, cache, i))
            return true;
    return false;
}

static size_t count_changed_blocks(const struct batch *batch, const struct instance_cache *cache) {
    if (!batch->places && batch->group->changed_at <= cache->updated_at)
        return 0;
    size_t changed = 0;
    for (size_t block = 0; block < tkr__span_count(batch->visible_count); block++)
        changed += block_has_changed(batch, cache, block);
    return changed;
}

static void send_changes(const struct records *records, const struct batch *batch,
                         const struct instance_cache *cache) {
    const size_t block_count = tkr__span_count(batch->visible_count);
    for (size_t block = 0; block < block_count; block++) {
        const size_t first = block * SPAN_SIZE;
        while (block < block_count && block_has_changed(batch, cache, block))
            block++;
        const size_t end = block < block_count ? block * SPAN_SIZE : batch->visible_count;
        if (end > first)
            send(records, (struct selection){batch->places, first, end - first});
    }
}

static bool update(struct records *records, const struct batch *batch,
                   struct instance_cache *cache) {
    const size_t count = batch->visible_count;
    if (batch->places && !ARRAY_RESERVE(&cache->places, batch->group->count))
        return false;
    const bool is_reusable = cache->updated_at && count * records->size <= cache->buffer.capacity;
    const size_t changed = is_reusable ? count_changed_blocks(batch, cache) : SIZE_MAX;
    if (changed > tkr__span_count(count) / 2) {
        tkr__instances_discard(&cache->buffer, records->variant, count);
        send(records, (struct selection){batch->places, 0, count});
    } else if (changed > 0) {
        send_changes(records, batch, cache);
    }
    if (batch->places && changed > 0)
        memcpy(cache->places.items, batch->places, count * sizeof *batch->places);
    cache->count = count;
    cache->updated_at = tkr__tick();
    return true;
}

const struct instance_buffer *tkr__instances_update(const struct batch *batch, tkr_id viewer) {
    static const struct instance_buffer no_records = {0};
    struct build *build = tkr__batch_build(batch);
    if (tkr__build_variant(build, NULL)->record_words == 0)
        return &no_records;
    // All viewers that see the whole group share one buffer.
    const uint64_t key[] = {build->interface->serial, batch->places ? viewer + 1 : 0};
    struct instance_cache *cache =
        tkr__instance_cache(batch, tkr__hash(HASH_INITIAL_STATE, key, sizeof key));
    if (!cache)
        return NULL;
    struct records records;
    const uint64_t recipe = tkr__records_start(&records, batch);
    records.buffer = &cache->buffer;
    if (cache->recipe != recipe)
        cache->updated_at = 0;
    cache->recipe = recipe;
    return update(&records, batch, cache) ? &cache->buffer : NULL;
}
