// Binding plans: for each uniform of a program, the places in a chain of suppliers that may hold
// its value. A plan depends on layouts alone, so all draws that are put together alike share one,
// and no set or unset makes it stale.
#ifndef TUKOR_UNIFORM_PLAN_H
#define TUKOR_UNIFORM_PLAN_H

#include "uniform/provider.h"

// The suppliers of one mesh in one draw. The first that has a value wins.
struct chain {
    const struct supplier *suppliers;
    size_t count;
};

struct source {
    size_t supplier;         // its place in the chain
    const struct slot *slot; // NULL if the supplier only computes the member
    int builtin;
};

// Something that is a fault or not depending on what is set, and so is looked at in each draw.
struct doubt {
    const struct uniform *uniform;
    struct source source;
    const struct slot *first_slot;          // of the member, whatever its type
    const struct builtin *unusable_builtin; // computed with a type that the shader does not declare
};

struct plan {
    struct keyed keyed;
    const struct interface *program;
    ARRAY(struct source) sources;
    size_t *first_source; // for each active uniform, and one more for the end
    ARRAY(struct doubt) doubts;
    ARRAY(const struct uniform *) unsupplied; // whose struct no supplier answers to, but one should
};

// Valid until a provider gathers anew. NULL if memory ran out.
const struct plan *tkr__plan_for(const struct interface *program, struct chain chain);

// A layout or an interface is going.
void tkr__forget_plans_with(const struct resource *resource);

// Reports the doubts about one supplier that its values prove to be faults.
void tkr__plan_check(const struct plan *plan, size_t supplier, struct values *values);

// Where one element of a uniform gets its value. NULL means the default.
const struct source *tkr__plan_winner(const struct plan *plan, size_t uniform, uint32_t element,
                                      struct chain chain);

// The source that one supplier offers for a uniform, whether it wins or not. NULL if none.
const struct source *tkr__plan_source(const struct plan *plan, size_t uniform, size_t supplier);

// Writes the value of every element of a uniform.
void tkr__plan_resolve(const struct plan *plan, size_t uniform, struct chain chain,
                       union word *value);

// Lays what the supplier has for one element over the first `words` of `value`.
void tkr__source_read(const struct source *source, const struct supplier *supplier,
                      uint32_t element, union word *value, size_t words);

#endif
