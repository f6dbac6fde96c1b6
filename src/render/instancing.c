// Packing each object's values into a record, and sending only the records that changed.
#include "render/instancing.h"

#include "base/state.h"
#include "render/field.h"

enum {
    STAGING_WORDS = 1 << 14, // small enough to stay in the processor's cache
};

static ARRAY(union word) staging;

static void free_staging(void) {
    ARRAY_FREE(&staging);
}

// ---- Variants

const char *tkr__instancing_obstacle(const struct batch *batch, const struct variant *variant) {
    if (!tkr__state.instancing)
        return "instancing is switched off";
    const char *obstacle = tkr__geometry_instancing_obstacle(batch->item.geometry);
    return obstacle || !variant ? obstacle : variant->obstacle;
}

static bool varies_in(const struct run *run, size_t index) {
    const struct batch *batch = run->batch;
    const struct inner_uniform *inner = &batch->plan->uniforms.items[index];
    const bool has_values =
        run->is_mixed ? batch->bucket->has_object_values : batch->group->has_values;
    const bool by_object = inner->object && (inner->object->computed != NOT_COMPUTED || has_values);
    return inner->winner != OUTER_WINS &&
           tkr__uniform_matters(&batch->plan->full->program->uniforms.items[inner->uniform]) &&
           (by_object || tkr__differs_by_material(batch, inner) ||
            (run->is_mixed && (batch->bucket->differs[index] || inner->winner == BOTH_WIN)));
}

struct variant *tkr__run_variant(const struct run *run, const char **obstacle) {
    const struct batch_plan *plan = run->batch->plan;
    *obstacle = tkr__instancing_obstacle(run->batch, NULL);
    for (size_t i = 0; !*obstacle && i < plan->uniforms.count; i++) {
        const struct inner_uniform *inner = &plan->uniforms.items[i];
        plan->varies[inner->uniform] = varies_in(run, i);
        if (plan->varies[inner->uniform] && inner->is_state)
            *obstacle = "a sampler or a member of a uniform block is set on its objects";
    }
    struct variant *variant = *obstacle ? NULL : tkr__build_variant(plan->build, plan->varies);
    if (!*obstacle)
        *obstacle = variant ? variant->obstacle : "memory ran out";
    return *obstacle ? NULL : variant;
}

// ---- Records

// A field that the inner chain does not decide is the same for all, and is put in `value`.
static size_t read_constant(const struct batch *batch, size_t uniform, union word *value) {
    const struct uniform *declared = &batch->plan->full->program->uniforms.items[uniform];
    tkr__plan_resolve(batch->plan->full, uniform, tkr__batch_chain(batch, 0), value);
    return (size_t)declared->length * tkr__type_words(declared->type);
}

uint64_t tkr__records_recipe(const struct variant *variant, const struct batch *batch) {
    const struct build *build = batch->plan->build;
    const uint64_t parts[] = {build->interface->serial, (uintptr_t)variant};
    uint64_t recipe = tkr__hash(HASH_INITIAL_STATE, parts, sizeof parts);
    ARRAY_EACH (const struct instanced_uniform, field, &variant->fields) {
        const struct inner_uniform *inner = tkr__inner_uniform(batch->plan, field->uniform);
        if (!inner)
            recipe = tkr__hash(recipe, build->scratch,
                               read_constant(batch, field->uniform, build->scratch) *
                                   sizeof *build->scratch);
        else if (inner->winner == BOTH_WIN) // too rare to follow, so it is new in every draw
            recipe = tkr__hash(recipe, &batch->plan->prepared_at, sizeof(stamp));
    }
    return recipe;
}

void tkr__records_read(const struct variant *variant, const struct instance *instances,
                       size_t count, union word *records) {
    const size_t stride = variant->record_words;
    ARRAY_EACH (const struct instanced_uniform, field, &variant->fields) {
        const struct inner_uniform *inner =
            tkr__inner_uniform(instances->batch->plan, field->uniform);
        union word *first = records + field->offset;
        if (inner) {
            tkr__field_read(inner, instances, count, first, stride);
            continue;
        }
        const size_t words = read_constant(instances->batch, field->uniform, first);
        for (size_t i = 1; i < count; i++)
            tkr__words_copy(first + i * stride, first, words);
    }
}

// Whether the group has the records side by side already.
static bool is_matrices_alone(const struct variant *variant, const struct run *run) {
    if (run->instances || variant->fields.count != 1 || run->batch->group->sets_computed)
        return false;
    const struct inner_uniform *inner =
        tkr__inner_uniform(run->batch->plan, variant->fields.items[0].uniform);
    return inner && inner->is_model && variant->record_words == MOST_WORDS;
}

static void read_run(const struct variant *variant, const struct run *run, size_t first,
                     size_t count) {
    if (run->instances) {
        tkr__records_read(variant, run->instances + first, count, staging.items);
        return;
    }
    struct instance some[4 * SPAN_SIZE];
    for (size_t done = 0; done < count; done += COUNT_OF(some)) {
        const size_t size = count - done < COUNT_OF(some) ? count - done : COUNT_OF(some);
        for (size_t i = 0; i < size; i++)
            some[i] = (struct instance){run->batch, (uint32_t)(first + done + i)};
        tkr__records_read(variant, some, size, staging.items + done * variant->record_words);
    }
}

static void send(struct instance_buffer *buffer, const struct variant *variant,
                 const struct run *run, size_t first, size_t end) {
    if (is_matrices_alone(variant, run)) {
        tkr__instances_write(buffer, variant, first,
                             (const union word *)&run->batch->group->matrices[first], end - first);
        return;
    }
    const size_t most = staging.capacity / variant->record_words;
    for (; first < end; first += most) {
        const size_t count = end - first < most ? end - first : most;
        read_run(variant, run, first, count);
        tkr__instances_write(buffer, variant, first, staging.items, count);
    }
}

// ---- Following change

// Records are compared and sent in blocks as long as a span.
static bool has_block_changed(const struct instance_cache *cache, const struct run *run,
                              size_t block) {
    const size_t first = block * SPAN_SIZE;
    const size_t end = first + SPAN_SIZE < run->count ? first + SPAN_SIZE : run->count;
    const stamp since = cache->updated_at;
    if (end > cache->count)
        return true;
    if (!run->instances)
        return run->batch->edited_at > since || run->batch->group->span_changed_at[block] > since;
    for (size_t i = first; i < end; i++) {
        const struct instance now = run->instances[i];
        const struct instance then = cache->instances[i];
        if (now.batch != then.batch || now.place != then.place || now.batch->edited_at > since ||
            now.batch->group->span_changed_at[now.place / SPAN_SIZE] > since)
            return true;
    }
    return false;
}

static bool have_most_changed(const struct instance_cache *cache, const struct run *run) {
    const size_t block_count = tkr__span_count(run->count);
    size_t changed = 0;
    for (size_t block = 0; block < block_count && changed <= block_count / 2; block++)
        changed += has_block_changed(cache, run, block);
    return changed > block_count / 2;
}

static void send_changes(struct instance_cache *cache, const struct variant *variant,
                         const struct run *run) {
    const size_t block_count = tkr__span_count(run->count);
    for (size_t block = 0; block < block_count; block++) {
        const size_t first = block * SPAN_SIZE;
        while (block < block_count && has_block_changed(cache, run, block))
            block++;
        const size_t end = block < block_count ? block * SPAN_SIZE : run->count;
        if (end > first)
            send(&cache->buffer, variant, run, first, end);
    }
}

bool tkr__instances_update(struct instance_cache *cache, const struct variant *variant,
                           const struct run *run, stamp changed_at) {
    if (variant->record_words == 0)
        return true;
    const uint64_t recipe = tkr__records_recipe(variant, run->batch);
    const bool is_reusable =
        cache->updated_at && cache->recipe == recipe && run->count <= cache->capacity;
    if (is_reusable && changed_at <= cache->updated_at)
        return true;
    AT_CLOSE(free_staging);
    cache->updated_at = is_reusable ? cache->updated_at : 0;
    if (!ARRAY_RESERVE(&staging, variant->record_words > STAGING_WORDS ? variant->record_words
                                                                       : STAGING_WORDS))
        return false;
    if (is_reusable && !have_most_changed(cache, run)) {
        send_changes(cache, variant, run);
    } else {
        // A few more objects need not start it afresh.
        const size_t room = run->count + run->count / 8;
        cache->capacity = room < variant->most_records ? room : variant->most_records;
        tkr__instances_discard(&cache->buffer, variant, cache->capacity);
        send(&cache->buffer, variant, run, 0, run->count);
    }
    cache->recipe = recipe;
    cache->count = run->count;
    cache->instances = run->instances;
    cache->updated_at = tkr__tick();
    return true;
}
