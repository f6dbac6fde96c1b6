// Finds the uniforms that nobody supplies although the shader surely needs them.
//
// Most unset members are no mistake, and a false warning fails a strict run. So this speaks only of
// a member that no provider anywhere has set, and only where the name or the use gives it away.
#include "base/spelling.h"
#include "uniform/diagnose.h"
#include "uniform/plan.h"

enum {
    SHORTEST_WITH_ONE_SLIP = 6, // in a shorter name, one letter makes another word
    SHORTEST_WITH_TWO_SLIPS = 10,
};

// ---- Near misses

static bool swaps_two_letters(const char *typed, const char *name) {
    while (*typed && *typed == *name)
        typed++, name++;
    return typed[0] && typed[1] && name[0] && typed[0] == name[1] && typed[1] == name[0] &&
           strcmp(typed + 2, name + 2) == 0;
}

// Much stricter than a suggestion: "rotation" is no slip for "position", and nor is "position2".
static bool is_near_miss(const char *typed, const char *name) {
    const size_t length = strlen(typed);
    const size_t name_length = strlen(name);
    if (length > name_length && strncmp(typed, name, name_length) == 0)
        return length == name_length + 1 && typed[name_length] == name[name_length - 1];
    if (length >= SHORTEST_WITH_TWO_SLIPS && strncmp(typed, name, length) == 0)
        return true; // cut short, as in "modelMatrixInv"
    struct spelling spelling = {.typed = typed, .length = length};
    const size_t slips = (size_t)(name_length >= SHORTEST_WITH_ONE_SLIP) +
                         (size_t)(name_length >= SHORTEST_WITH_TWO_SLIPS);
    return (tkr__spelling_offer(&spelling, name) && spelling.distance <= slips) ||
           swaps_two_letters(typed, name);
}

// The computed member of a fitting type that is spelt most like the uniform. NULL if none is close.
static const char *find_meant(const struct provider_class *class, const struct uniform *uniform,
                              bool must_be_near) {
    struct spelling spelling = {.typed = uniform->member, .length = strlen(uniform->member)};
    const char *near = NULL;
    for (size_t i = 0; i < class->computed_count; i++) {
        const struct computed_member *computed = &class->computed[i];
        if (!tkr__computed_fits(computed, uniform))
            continue;
        if (is_near_miss(uniform->member, computed->member))
            near =
                tkr__spelling_offer(&spelling, computed->member) || !near ? computed->member : near;
        else if (!must_be_near)
            tkr__spelling_offer(&spelling, computed->member);
    }
    return near || must_be_near ? near : spelling.best;
}

// ---- One uniform

static bool is_answered(struct chain chain, const char *struct_name) {
    for (size_t i = 0; i < chain.count; i++)
        ARRAY_EACH (const symbol, name, &chain.refs[i].provider->layout->names)
            if (strcmp(*name, struct_name) == 0)
                return true;
    return false;
}

static void check_derived(const struct plan *plan, const struct uniform *uniform,
                          struct chain chain) {
    if (uniform->needs_object && !is_answered(chain, "gameObject"))
        tkr__report_no_struct("gameObject", uniform, plan->program);
    if (uniform->needs_camera && !is_answered(chain, "camera"))
        tkr__report_no_struct("camera", uniform, plan->program);
}

// Of the providers that answer to the uniform's struct, one that computes members is preferred.
static const struct provider_class *find_class(const struct uniform *uniform, struct chain chain) {
    const struct provider_class *found = NULL;
    for (size_t i = 0; i < chain.count; i++) {
        const struct layout *layout = chain.refs[i].provider->layout;
        if (tkr__layout_answers(layout, uniform->struct_name) && (!found || !found->computed_count))
            found = layout->class;
    }
    return found;
}

static void check_uniform(const struct uniform *uniform, struct chain chain) {
    const struct provider_class *class = find_class(uniform, chain);
    if (!class)
        return; // the draw warns of the whole struct
    const int index = tkr__class_find_computed(class, uniform);
    if (index != NOT_COMPUTED) {
        const struct computed_member *computed = &class->computed[index];
        if (computed->when == COMPUTED_IN_SHADER && tkr__computed_fits(computed, uniform))
            tkr__report_not_derived(uniform);
        return;
    }
    // A provider that stands in for an object may well mean the identity.
    if (class->computed_count == 0 && strcmp(uniform->struct_name, "gameObject") == 0)
        return;
    const bool is_matrix = tkr__type_is_matrix(uniform->type) && !uniform->is_array;
    const bool is_needed = strcmp(uniform->struct_name, "camera") == 0 ||
                           (is_matrix && (uniform->reaches_position || uniform->has_common_name));
    const char *meant = find_meant(class, uniform, !is_needed);
    if (is_needed || meant)
        tkr__report_unset(uniform, meant, class);
}

void tkr__plan_report_omissions(const struct plan *plan, struct chain chain) {
    for (size_t i = 0; i < plan->program->active_count && !plan->program->resource.failed; i++) {
        const struct uniform *uniform = &plan->program->uniforms.items[i];
        if (uniform->was_set || uniform->has_default || uniform->is_operand ||
            !uniform->is_referenced)
            continue;
        if (uniform->is_derived)
            check_derived(plan, uniform, chain);
        else
            check_uniform(uniform, chain);
    }
}
