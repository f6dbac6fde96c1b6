#include "uniform/plan.h"

#include "uniform/diagnose.h"

static struct keyed *plans;

// ---- Making plans

static void free_plan(struct plan *plan) {
    tkr__keyed_remove(&plans, &plan->keyed);
    ARRAY_FREE(&plan->sources);
    ARRAY_FREE(&plan->doubts);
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

static bool add_source(struct plan *plan, const struct uniform *uniform, size_t supplier,
                       const struct layout *layout) {
    const struct path path = tkr__path_of_element(uniform->member, NO_INDEX);
    struct doubt doubt = {.uniform = uniform, .first_slot = tkr__layout_member(layout, &path)};
    struct source source = {supplier, doubt.first_slot,
                            tkr__role_builtin(layout->role, uniform->member)};
    while (source.slot && !tkr__types_agree(source.slot->type, uniform->type))
        source.slot = source.slot->rival;
    if (source.builtin != NO_BUILTIN &&
        !tkr__builtin_serves(&layout->role->builtins[source.builtin], uniform)) {
        doubt.unusable_builtin = &layout->role->builtins[source.builtin];
        source.builtin = NO_BUILTIN;
    }
    doubt.source = source;

    const bool has_rival = doubt.first_slot && (doubt.first_slot->rival || !source.slot);
    if ((has_rival || doubt.unusable_builtin) && uniform->is_referenced &&
        !ARRAY_PUSH(&plan->doubts, doubt))
        return false;
    return (!source.slot && source.builtin == NO_BUILTIN) || ARRAY_PUSH(&plan->sources, source);
}

static bool add_sources(struct plan *plan, const struct uniform *uniform, struct chain chain) {
    bool is_supplied = false;
    for (size_t i = 0; i < chain.count; i++) {
        const struct layout *layout = chain.suppliers[i].provider->layout;
        if (!tkr__layout_answers(layout, uniform->struct_name))
            continue;
        is_supplied = true;
        if (!add_source(plan, uniform, i, layout))
            return false;
    }
    const bool is_optional =
        uniform->is_loose || !uniform->is_referenced || strchr(uniform->struct_name, '[');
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

const struct plan *tkr__plan_for(const struct interface *program, struct chain chain) {
    tkr__key_start();
    tkr__key_add((uintptr_t)&program->resource);
    for (size_t i = 0; i < chain.count; i++)
        tkr__key_add((uintptr_t)&chain.suppliers[i].provider->layout->resource);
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

// ---- Checking

// A rival's value is a fault if this program gets none in its place, or if it was used as well.
static void check_rivals(const struct plan *plan, const struct doubt *doubt,
                         struct values *values) {
    const struct slot *own = doubt->source.slot;
    const bool own_is_set = tkr__slot_is_set(values, own);
    if (own_is_set)
        tkr__cell(values, own, 0)->served = true;
    for (const struct slot *rival = doubt->first_slot; rival; rival = rival->rival)
        if (rival != own && tkr__slot_is_set(values, rival) &&
            (!own_is_set || tkr__cell(values, rival, 0)->served))
            tkr__report_conflict(rival, doubt->uniform, plan->program);
}

void tkr__plan_check(const struct plan *plan, size_t supplier, struct values *values) {
    ARRAY_EACH (const struct doubt, doubt, &plan->doubts) {
        if (doubt->source.supplier != supplier)
            continue;
        if (doubt->unusable_builtin && !tkr__slot_is_set(values, doubt->source.slot))
            tkr__report_builtin_type(doubt->uniform, doubt->unusable_builtin);
        if (values)
            check_rivals(plan, doubt, values);
    }
}

// ---- Running plans

const struct source *tkr__plan_winner(const struct plan *plan, size_t uniform, uint32_t element,
                                      struct chain chain) {
    for (size_t i = plan->first_source[uniform]; i < plan->first_source[uniform + 1]; i++) {
        const struct source *source = &plan->sources.items[i];
        if (source->builtin != NO_BUILTIN ||
            tkr__set_cell(chain.suppliers[source->supplier].values, source->slot, element))
            return source;
    }
    return NULL;
}

const struct source *tkr__plan_source(const struct plan *plan, size_t uniform, size_t supplier) {
    for (size_t i = plan->first_source[uniform]; i < plan->first_source[uniform + 1]; i++)
        if (plan->sources.items[i].supplier == supplier)
            return &plan->sources.items[i];
    return NULL;
}

void tkr__source_read(const struct source *source, const struct supplier *supplier,
                      uint32_t element, union word *value, size_t words) {
    const struct cell *cell = tkr__set_cell(supplier->values, source->slot, element);
    if (cell) {
        memcpy(value, cell->words, (cell->count < words ? cell->count : words) * sizeof *value);
    } else if (source->builtin != NO_BUILTIN) {
        float computed[MOST_WORDS];
        supplier->provider->role->compute(supplier, (size_t)source->builtin, computed);
        memcpy(value, computed, words * sizeof *value);
    }
}

void tkr__plan_resolve(const struct plan *plan, size_t uniform, struct chain chain,
                       union word *value) {
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    const size_t words = tkr__type_words(declared->type);
    memcpy(value, declared->defaults, declared->length * words * sizeof *value);
    for (uint32_t element = 0; element < declared->length; element++) {
        const struct source *source = tkr__plan_winner(plan, uniform, element, chain);
        if (source)
            tkr__source_read(source, &chain.suppliers[source->supplier], element,
                             value + element * words, words);
    }
}
