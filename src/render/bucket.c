// What batches share: their plans, and their buckets.
#include "render/draw_list.h"

#include "gpu/draw/pass.h"
#include "render/cull.h"
#include "world/pool.h"

enum {
    BUCKET_BITS = 19, // of a sort key; the program has the rest but one, which is order.c's
};

bool tkr__nearest_wins(const tkr_pipeline *pipeline) {
    return pipeline->blend == TKR_BLEND_NONE && !pipeline->no_depth_write &&
           !pipeline->no_color_write && !pipeline->wireframe &&
           pipeline->stencil.test == TKR_STENCIL_OFF &&
           (pipeline->depth_test == TKR_DEPTH_LESS_OR_EQUAL ||
            pipeline->depth_test == TKR_DEPTH_LESS);
}

// ---- Batch plans

static void free_plan(struct draw_list *list, struct batch_plan *plan) {
    tkr__keyed_remove(&list->plans, &plan->keyed);
    ARRAY_EACH (struct resource *, held, &plan->held)
        tkr__release(*held);
    ARRAY_FREE(&plan->held);
    ARRAY_FREE(&plan->uniforms);
    tkr__free(plan->varies);
    tkr__free(plan);
}

void tkr__batch_plan_release(struct draw_list *list, struct batch_plan *plan) {
    if (plan && --plan->users == 0)
        free_plan(list, plan);
}

static bool hold(struct batch_plan *plan, struct resource *resource) {
    if (!ARRAY_PUSH(&plan->held, resource))
        return false;
    tkr__retain(resource);
    return true;
}

static void find_material_slot(const struct batch_plan *plan, struct chain chain,
                               struct inner_uniform *inner) {
    const struct value_source *source =
        tkr__plan_source(plan->inner, inner->uniform, MATERIAL_LINK);
    if (!source || !source->slot ||
        chain.refs[MATERIAL_LINK].provider->class->kind != TKR_PROVIDER_MATERIAL)
        return;
    inner->material = source->slot;
    if (!inner->is_state)
        inner->member_bit =
            tkr__member_bit(chain.refs[MATERIAL_LINK].provider->layout, source->slot);
}

// Adds either the uniforms that the object offers, or the others.
static bool add_uniforms(struct batch_plan *plan, bool has_object, bool of_object) {
    const struct plan *inner = plan->inner;
    for (uint32_t i = 0; i < inner->program->active_count; i++) {
        const struct uniform *uniform = &inner->program->uniforms.items[i];
        const struct value_source *object = has_object ? tkr__plan_source(inner, i, 0) : NULL;
        if (!uniform->is_referenced || inner->first_source[i] == inner->first_source[i + 1] ||
            (object != NULL) != of_object)
            continue;
        const struct inner_uniform added = {
            .uniform = i,
            .words = uniform->length * tkr__type_words(uniform->type),
            .offset = (uint32_t)plan->word_count,
            .object = object,
            .is_state = uniform->is_in_block || tkr__type_is_sampler(uniform->type),
            .is_model = object && object->computed == OBJECT_MODEL_MATRIX,
        };
        if (!ARRAY_PUSH(&plan->uniforms, added))
            return false;
        plan->word_count += added.words;
        plan->object_uniform_count += of_object;
    }
    return true;
}

static bool fill_plan(struct batch_plan *plan, struct chain inner, bool has_object) {
    struct interface *interface = plan->build->interface;
    bool ok = hold(plan, &interface->resource);
    for (size_t i = 0; ok && i < inner.count; i++)
        ok = hold(plan, &inner.refs[i].provider->layout->resource);
    plan->inner = ok ? tkr__plan_for_part(interface, inner) : NULL;
    plan->varies = plan->inner ? tkr__allocate(interface->active_count, sizeof(bool)) : NULL;
    if (!plan->varies || !add_uniforms(plan, has_object, true) ||
        !add_uniforms(plan, has_object, false))
        return false;
    ARRAY_EACH (struct inner_uniform, each, &plan->uniforms)
        find_material_slot(plan, inner, each);
    return true;
}

struct batch_plan *tkr__batch_plan_for(struct draw_list *list, struct build *build,
                                       struct chain inner, bool has_object) {
    tkr__key_start();
    tkr__key_add((uintptr_t)build->interface | has_object);
    for (size_t i = 0; i < inner.count; i++)
        tkr__key_add((uintptr_t)inner.refs[i].provider->layout);
    struct batch_plan *plan = (struct batch_plan *)tkr__keyed_find(list->plans);
    if (!plan && (plan = NEW(struct batch_plan))) {
        plan->build = build;
        if (!tkr__keyed_insert(&list->plans, &plan->keyed) || !fill_plan(plan, inner, has_object)) {
            free_plan(list, plan);
            return NULL;
        }
    }
    if (plan)
        plan->users++;
    return plan;
}

// ---- Buckets

void tkr__batch_leave_bucket(struct batch *batch) {
    if (batch->bucket && --batch->bucket->users == 0) {
        tkr__keyed_remove(&batch->set->list->buckets, &batch->bucket->keyed);
        tkr__release((struct resource *)batch->bucket->pooled);
        tkr__free(batch->bucket);
    }
    batch->bucket = NULL;
}

// Pipeline states are compared, not hashed: buckets that differ only in that take the next `turn`.
static struct bucket *find_bucket(const struct batch *batch, unsigned turn) {
    tkr__key_start();
    tkr__key_add((uintptr_t)batch->plan);
    tkr__key_add((uintptr_t)batch->item.geometry);
    tkr__key_add(batch->set->is_volatile ? (uintptr_t)batch : batch->group->key.is_mirrored);
    tkr__key_add(turn);
    ARRAY_EACH (const struct inner_uniform, inner, &batch->plan->uniforms)
        for (size_t i = 0; inner->is_state && i < inner->words; i++)
            tkr__key_add(batch->words[inner->offset + i].as_uint);
    return (struct bucket *)tkr__keyed_find(batch->set->list->buckets);
}

// Files it under the key that was last looked for.
static struct bucket *new_bucket(const struct batch *batch) {
    struct draw_list *list = batch->set->list;
    const size_t size = batch->plan->word_count * sizeof(union word);
    struct bucket *bucket = tkr__allocate(1, sizeof *bucket + size + batch->plan->uniforms.count);
    if (!bucket || !tkr__keyed_insert(&list->buckets, &bucket->keyed)) {
        tkr__free(bucket);
        return NULL;
    }
    const uint32_t program = tkr__id_index(batch->item.program->provider.resource.id);
    bucket->sort_key = program << BUCKET_BITS | list->bucket_count++ % (1U << BUCKET_BITS);
    bucket->pipeline = *tkr__item_pipeline(&batch->item);
    list->pipeline_count += !tkr__pipelines_equal(&bucket->pipeline, &list->last_pipeline);
    list->last_pipeline = bucket->pipeline;
    bucket->pipeline_number = list->pipeline_count;
    bucket->differs = (bool *)(bucket->words + batch->plan->word_count);
    memcpy(bucket->words, batch->words, size);
    return bucket;
}

static bool change_bucket(struct batch *batch) {
    struct bucket *bucket = NULL;
    for (unsigned turn = 0; (bucket = find_bucket(batch, turn)); turn++)
        if (tkr__pipelines_equal(&bucket->pipeline, tkr__item_pipeline(&batch->item)))
            break;
    if (!bucket && !(bucket = new_bucket(batch)))
        return false;
    if (bucket == batch->bucket)
        return true;
    tkr__batch_leave_bucket(batch);
    bucket->users++;
    batch->bucket = bucket;
    batch->pipeline_number = bucket->pipeline_number;
    batch->bucket_changed_at = tkr__now();
    tkr__set_note_rearrangement(batch->set);
    return true;
}

// Notes the uniforms in which the batch differs from its bucket. False if it cannot stay there.
static bool compare_with_bucket(const struct batch *batch) {
    struct bucket *bucket = batch->bucket;
    for (size_t i = 0; i < batch->plan->uniforms.count; i++) {
        const struct inner_uniform *inner = &batch->plan->uniforms.items[i];
        const union word *own = batch->words + inner->offset;
        if (bucket->differs[i] || inner->is_model ||
            tkr__words_equal(own, bucket->words + inner->offset, inner->words))
            continue;
        if (inner->is_state)
            return false;
        if (bucket->users > 1)
            bucket->differs[i] = true;
        else
            tkr__words_copy(bucket->words + inner->offset, own, inner->words);
    }
    return true;
}

// Asks the plan what an object gets that has set nothing.
static void read_words(struct batch *batch) {
    static struct values *no_values;
    const struct batch_plan *plan = batch->plan;
    union word *value = plan->build->scratch;
    if (batch->group)
        batch->refs[0].values = &no_values;
    ARRAY_EACH (const struct inner_uniform, inner, &plan->uniforms) {
        if (inner->object && inner->object->computed != NOT_COMPUTED)
            continue;
        tkr__plan_resolve(plan->inner, inner->uniform,
                          (struct chain){batch->refs, batch->ref_count}, value);
        if (tkr__words_equal(batch->words + inner->offset, value, inner->words))
            continue;
        tkr__words_copy(batch->words + inner->offset, value, inner->words);
        batch->edited_at = batch->set->list->changed_at = tkr__now();
    }
}

bool tkr__batch_resolve(struct batch *batch, bool may_have_moved) {
    read_words(batch);
    if (!may_have_moved && batch->bucket &&
        tkr__pipelines_equal(&batch->bucket->pipeline, tkr__item_pipeline(&batch->item)) &&
        compare_with_bucket(batch))
        return true;
    return change_bucket(batch) && compare_with_bucket(batch);
}

// ---- In a draw

struct chain tkr__batch_chain(const struct batch *batch, uint32_t place) {
    const struct draw_list *list = batch->set->list;
    struct provider_ref *refs = list->walk.chain.items;
    ASSERT(list->outer_count + batch->ref_count <= list->walk.chain.capacity);
    memcpy(refs + list->outer_count, batch->refs, batch->ref_count * sizeof *refs);
    if (batch->group)
        refs[list->outer_count] = tkr__group_ref(batch->group, place);
    if (batch->group && batch->differing)
        refs[list->outer_count + MATERIAL_LINK].values =
            &tkr__pooled.items[batch->group->rows[place]].values;
    return (struct chain){refs, list->outer_count + batch->ref_count};
}

static void find_winner(struct inner_uniform *inner, const struct plan *full, struct chain chain,
                        size_t outer_count) {
    const uint32_t length = full->program->uniforms.items[inner->uniform].length;
    const struct value_source *first = &full->sources.items[full->first_source[inner->uniform]];
    const struct value_source *end = &full->sources.items[full->first_source[inner->uniform + 1]];
    const struct value_source *first_inner = first;
    while (first_inner < end && first_inner->link < outer_count)
        first_inner++;
    uint32_t won = 0;
    for (uint32_t element = 0; first < first_inner && element < length; element++) {
        const struct value_source *source = tkr__plan_winner(full, inner->uniform, element, chain);
        won += source && source < first_inner;
    }
    const bool has_outer_fallback = first_inner < end && end[-1].link < outer_count;
    inner->winner = won == length || first_inner == end ? OUTER_WINS
                    : won > 0 || has_outer_fallback     ? BOTH_WIN
                                                        : INNER_WINS;
}

bool tkr__batch_prepare(const struct batch *batch) {
    struct batch_plan *plan = batch->plan;
    const struct draw_list *list = batch->set->list;
    if (plan->prepared_at == list->drawn_at)
        return plan->full != NULL;
    plan->prepared_at = list->drawn_at;
    // Its layouts are as they were, or the batch would have been walked again.
    const bool has_gathered = tkr__gather(batch->refs[0].provider);
    const struct chain chain = tkr__batch_chain(batch, 0);
    plan->full = has_gathered ? tkr__plan_for(plan->build->interface, chain) : NULL;
    if (!plan->full)
        return false;
    ARRAY_EACH (struct inner_uniform, inner, &plan->uniforms)
        find_winner(inner, plan->full, chain, list->outer_count);
    tkr__cull_prepare(plan, chain);
    return true;
}

const struct inner_uniform *tkr__inner_uniform(const struct batch_plan *plan, size_t uniform) {
    ARRAY_EACH (const struct inner_uniform, inner, &plan->uniforms)
        if (inner->uniform == uniform)
            return inner->winner == OUTER_WINS ? NULL : inner;
    return NULL;
}
