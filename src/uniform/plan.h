// Binding plans: for each uniform of a program, the places in a chain of providers that may hold
// its value. A plan depends on layouts alone, so all draws that are put together alike share one,
// and no set or unset makes it stale.
#ifndef TUKOR_UNIFORM_PLAN_H
#define TUKOR_UNIFORM_PLAN_H

#include "uniform/provider.h"

// The providers of one mesh in one draw. The first that has a value wins.
struct chain {
    const struct provider_ref *refs;
    size_t count;
};

// Where one provider may have a value for one uniform.
struct value_source {
    size_t link;             // the provider's index in the chain
    const struct slot *slot; // NULL if the provider only computes the member
    int computed;            // or NOT_COMPUTED
};

// A type that does not match. Whether that is a fault depends on what is set, so each draw checks.
struct type_check {
    const struct uniform *uniform;          // as the program declares it
    struct value_source source;             // its slot is NULL if no type agrees
    const struct slot *first_slot;          // of the member, whatever its type
    const struct computed_member *unusable; // computed with a type that the shader does not declare
};

struct plan {
    struct keyed keyed;                       // by the program and the layouts of the chain
    const struct interface *program;          // not a reference: the plan goes when it does
    ARRAY(struct value_source) sources;       // of all uniforms in turn, each in the order tried
    size_t *first_source;                     // for each active uniform, and one more for the end
    ARRAY(struct type_check) checks;          // nearly always none
    ARRAY(const struct uniform *) unsupplied; // whose struct no provider answers to, but one should
    bool has_reported;                        // its omissions
};

// Every provider of the chain has gathered. Valid until one gathers anew. NULL if memory ran out.
const struct plan *tkr__plan_for(const struct interface *program, struct chain chain);

// The same for a part of a chain, so it does not warn of what that leaves out.
struct plan *tkr__plan_for_part(const struct interface *program, struct chain chain);

// Writes the value of every element of a uniform.
void tkr__plan_resolve(const struct plan *plan, size_t uniform, struct chain chain,
                       union word *value);

// A fast path to the same value, which may or may not be put in `room`. Usually a uniform is no
// array, and its first source has all of its value, which then need not be put together.
static inline const union word *tkr__plan_peek(const struct plan *plan, size_t uniform,
                                               struct chain chain, union word *room) {
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    if (declared->length == 1 && plan->first_source[uniform] < plan->first_source[uniform + 1]) {
        const struct value_source *source = &plan->sources.items[plan->first_source[uniform]];
        const struct provider_ref *ref = &chain.refs[source->link];
        const struct cell *cell = tkr__cell_if_set(*ref->values, source->slot, 0);
        if (cell && cell->count == tkr__type_words(declared->type))
            return cell->words;
        if (!cell && source->computed != NOT_COMPUTED &&
            tkr__type_words(declared->type) == MOST_WORDS) {
            ref->provider->class->compute(ref, (size_t)source->computed, &room->as_float);
            return room;
        }
    }
    tkr__plan_resolve(plan, uniform, chain, room);
    return room;
}

// Where one element of a uniform gets its value. NULL means the default.
const struct value_source *tkr__plan_winner(const struct plan *plan, size_t uniform,
                                            uint32_t element, struct chain chain);

// The source that one provider of the chain has for a uniform, even if it loses. NULL if none.
const struct value_source *tkr__plan_source(const struct plan *plan, size_t uniform, size_t link);

// Copies what the provider has for one element into `value`, up to `words` words.
void tkr__source_read(const struct value_source *source, const struct provider_ref *ref,
                      uint32_t element, union word *value, size_t words);

// Runs the checks for one provider of the chain, and reports those that its values fail.
void tkr__plan_check(const struct plan *plan, size_t link, struct values *values);

// When a plan was last freed. A pointer to one from before that may be stale.
extern stamp tkr__plans_freed_at;

// Warns of the uniforms that the shader surely needs, and that nobody has ever set.
void tkr__plan_report_omissions(const struct plan *plan, struct chain chain);

// Frees the plans that use a layout or an interface, which is about to be freed.
void tkr__forget_plans_with(const struct resource *resource);

#endif
