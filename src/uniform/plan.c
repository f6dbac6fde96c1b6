// Making plans, and running them to find the value of each uniform.
#include "uniform/plan.h"

#include "uniform/diagnose.h"
#include "uniform/frame.h"

static struct keyed *plans;
stamp tkr__plans_freed_at;

// ---- Making plans

static void free_plan(struct plan *plan) {
    tkr__plans_freed_at = tkr__now();
    tkr__keyed_remove(&plans, &plan->keyed);
    ARRAY_FREE(&plan->sources);
    ARRAY_FREE(&plan->checks);
    ARRAY_FREE(&plan->unsupplied);
    tkr__free(plan->first_source);
    tkr__free(plan);
}

static bool key_holds(const struct keyed *entry, const struct resource *resource) {
    for (size_t i = 0; i < entry->length; i++)
        if (entry->key[i] == (uintptr_t)resource)
            return true;
    return false;
}

void tkr__forget_plans_with(const struct resource *resource) {
    struct keyed *next = NULL;
    for (struct keyed *entry = plans; entry; entry = next) {
        next = entry->hh.next;
        if (key_holds(entry, resource))
            free_plan(CONTAINER_OF(entry, struct plan, keyed));
    }
}

static bool add_source(struct plan *plan, const struct uniform *uniform, size_t link,
                       const struct layout *layout) {
    const struct path path = tkr__path_of_element(uniform->member, NO_INDEX);
    struct type_check check = {.uniform = uniform, .first_slot = tkr__layout_member(layout, &path)};
    struct value_source source = {link, check.first_slot,
                                  tkr__class_find_computed(layout->class, uniform)};
    if (source.computed != NOT_COMPUTED &&
        layout->class->computed[source.computed].when != COMPUTED_IN_TURN)
        source.computed = NOT_COMPUTED;
    while (source.slot && !tkr__types_agree(source.slot->type, uniform->type))
        source.slot = source.slot->next_type;
    if (source.computed != NOT_COMPUTED &&
        !tkr__computed_fits(&layout->class->computed[source.computed], uniform)) {
        check.unusable = &layout->class->computed[source.computed];
        source.computed = NOT_COMPUTED;
    }
    check.source = source;

    const bool has_conflict = check.first_slot && (check.first_slot->next_type || !source.slot);
    if ((has_conflict || check.unusable) && uniform->is_referenced &&
        !ARRAY_PUSH(&plan->checks, check))
        return false;
    return (!source.slot && source.computed == NOT_COMPUTED) || ARRAY_PUSH(&plan->sources, source);
}

static bool is_computed_last(const struct computed_member *members, int index,
                             const struct uniform *uniform) {
    return index != NOT_COMPUTED && members[index].when == COMPUTED_LAST &&
           tkr__computed_fits(&members[index], uniform);
}

// Adds the source that counts if no provider of the chain has a value.
static bool add_last_source(struct plan *plan, const struct uniform *uniform, struct chain chain) {
    for (size_t i = 0; i < chain.count && !uniform->has_default; i++) {
        const struct layout *layout = chain.refs[i].provider->layout;
        int computed = NOT_COMPUTED;
        // A Shadertoy shader gets its time even in a draw with no scene, from its program.
        if (layout->class->kind == TKR_PROVIDER_PROGRAM && uniform->is_operand &&
            strcmp(uniform->struct_name, "scene") == 0) {
            computed = tkr__find_computed(tkr__frame_members, FRAME_MEMBER_COUNT, uniform);
        } else if (tkr__layout_answers(layout, uniform->struct_name)) {
            computed = tkr__class_find_computed(layout->class, uniform);
            if (!is_computed_last(layout->class->computed, computed, uniform))
                continue;
        }
        if (computed != NOT_COMPUTED)
            return ARRAY_PUSH(&plan->sources, (struct value_source){i, NULL, computed});
    }
    return true;
}

static bool add_sources(struct plan *plan, const struct uniform *uniform, struct chain chain) {
    bool is_supplied = false;
    for (size_t i = 0; i < chain.count; i++) {
        const struct layout *layout = chain.refs[i].provider->layout;
        if (!tkr__layout_answers(layout, uniform->struct_name))
            continue;
        is_supplied = true;
        if (!add_source(plan, uniform, i, layout))
            return false;
    }
    if (!add_last_source(plan, uniform, chain))
        return false;
    const bool is_optional = uniform->is_loose || uniform->is_derived || uniform->is_operand ||
                             !uniform->is_referenced || strchr(uniform->struct_name, '[');
    return is_supplied || is_optional || plan->program->resource.failed ||
           ARRAY_PUSH(&plan->unsupplied, uniform);
}

static bool fill_plan(struct plan *plan, struct chain chain) {
    const size_t count = plan->program->active_count;
    plan->first_source = tkr__allocate(count + 1, sizeof *plan->first_source);
    if (!plan->first_source)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!add_sources(plan, &plan->program->uniforms.items[i], chain))
            return false;
        plan->first_source[i + 1] = plan->sources.count;
    }

    return true;
}

struct plan *tkr__plan_for_part(const struct interface *program, struct chain chain) {
    tkr__key_start();
    tkr__key_add((uintptr_t)&program->resource);
    for (size_t i = 0; i < chain.count; i++) {
        const struct provider_ref *ref = &chain.refs[i];
        ASSERT(tkr__has_gathered(ref->provider));
        ASSERT(!*ref->values || (*ref->values)->layout == ref->provider->layout);
        tkr__key_add((uintptr_t)&ref->provider->layout->resource);
    }
    struct keyed *found = tkr__keyed_find(plans);
    if (found)
        return CONTAINER_OF(found, struct plan, keyed);

    struct plan *plan = NEW(struct plan);
    if (!plan)
        return NULL;
    plan->program = program;

    if (tkr__keyed_insert(&plans, &plan->keyed) && fill_plan(plan, chain))
        return plan;
    free_plan(plan);
    return NULL;
}

const struct plan *tkr__plan_for(const struct interface *program, struct chain chain) {
    struct plan *plan = tkr__plan_for_part(program, chain);
    if (plan && !plan->has_reported) {
        plan->has_reported = true;
        tkr__plan_report_omissions(plan, chain);
    }
    return plan;
}

// ---- Checking

// A value of another type is a fault if this program gets no value of its own type, or if another
// program was given that value too.
static void check_other_types(const struct plan *plan, const struct type_check *check,
                              struct values *values) {
    const struct slot *own = check->source.slot;
    const bool own_is_set = tkr__slot_is_set(values, own);
    if (own_is_set)
        tkr__cell(values, own, 0)->was_committed = true;
    for (const struct slot *other = check->first_slot; other; other = other->next_type)
        if (other != own && tkr__slot_is_set(values, other) &&
            (!own_is_set || tkr__cell(values, other, 0)->was_committed))
            tkr__report_conflict(other, check->uniform, plan->program);
}

void tkr__plan_check(const struct plan *plan, size_t link, struct values *values) {
    ARRAY_EACH (const struct type_check, check, &plan->checks) {
        if (check->source.link != link)
            continue;
        if (check->unusable && !tkr__slot_is_set(values, check->source.slot))
            tkr__report_computed_type(check->uniform, check->unusable);
        if (values)
            check_other_types(plan, check, values);
    }
}

// ---- Running plans

const struct value_source *tkr__plan_winner(const struct plan *plan, size_t uniform,
                                            uint32_t element, struct chain chain) {
    ASSERT(uniform < plan->program->active_count);
    for (size_t i = plan->first_source[uniform]; i < plan->first_source[uniform + 1]; i++) {
        const struct value_source *source = &plan->sources.items[i];
        if (source->computed != NOT_COMPUTED ||
            tkr__cell_if_set(*chain.refs[source->link].values, source->slot, element))
            return source;
    }
    return NULL;
}

const struct value_source *tkr__plan_source(const struct plan *plan, size_t uniform, size_t link) {
    for (size_t i = plan->first_source[uniform]; i < plan->first_source[uniform + 1]; i++)
        if (plan->sources.items[i].link == link)
            return &plan->sources.items[i];
    return NULL;
}

void tkr__source_read(const struct value_source *source, const struct provider_ref *ref,
                      uint32_t element, union word *value, size_t words) {
    const struct cell *cell = tkr__cell_if_set(*ref->values, source->slot, element);
    if (cell) {
        tkr__words_copy(value, cell->words, cell->count < words ? cell->count : words);
    } else if (source->computed != NOT_COMPUTED) {
        float computed[MOST_WORDS];
        ref->provider->class->compute(ref, (size_t)source->computed, computed);
        memcpy(value, computed, words * sizeof *value);
    }
}

void tkr__plan_resolve(const struct plan *plan, size_t uniform, struct chain chain,
                       union word *value) {
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    const size_t words = tkr__type_words(declared->type);
    memcpy(value, declared->defaults, declared->length * words * sizeof *value);
    for (uint32_t element = 0; element < declared->length; element++) {
        const struct value_source *source = tkr__plan_winner(plan, uniform, element, chain);
        if (source)
            tkr__source_read(source, &chain.refs[source->link], element, value + element * words,
                             words);
    }
}
