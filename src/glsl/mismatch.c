// Declarations on which the two stages disagree. Drivers word these badly: Mesa says that "type
// `#anon_struct'" differs from "type `#anon_struct'".
#include "glsl/report.h"

enum {
    COMPARISON_LIMIT = 1 << 16
};

enum difference {
    DIFFERENCE_NONE,
    DIFFERENCE_TYPE,
    DIFFERENCE_MEMBER, // in names or order; one side may have run out
    DIFFERENCE_PRECISION,
};

struct comparison {
    const struct unit *vertex_unit;
    const struct unit *fragment_unit;
    const struct variable *vertex; // the innermost declarations that differ
    const struct variable *fragment;
    size_t steps;
};

static bool have_same_shape(const struct variable *a, const struct variable *b) {
    if (a->type != b->type || !a->record != !b->record || a->dimensions != b->dimensions)
        return false;
    for (unsigned i = 0; i < a->dimensions; i++)
        if (a->lengths[i] && b->lengths[i] && a->lengths[i] != b->lengths[i])
            return false;
    return true;
}

static const char *record_name(const struct record *record) {
    return record && record->name ? record->name->text : "";
}

static enum difference compare(struct comparison *comparison, const struct variable *vertex,
                               const struct variable *fragment);

static enum difference compare_members(struct comparison *comparison, const struct variable *vertex,
                                       const struct variable *fragment) {
    for (; (vertex || fragment) && ++comparison->steps < COMPARISON_LIMIT;
         vertex = vertex->next, fragment = fragment->next) {
        if (!vertex || !fragment || !token_is(vertex->name, variable_name(fragment))) {
            comparison->vertex = vertex;
            comparison->fragment = fragment;
            return DIFFERENCE_MEMBER;
        }
        const enum difference difference = compare(comparison, vertex, fragment);
        if (difference != DIFFERENCE_NONE)
            return difference;
    }
    return DIFFERENCE_NONE;
}

static enum difference compare(struct comparison *comparison, const struct variable *vertex,
                               const struct variable *fragment) {
    comparison->vertex = vertex;
    comparison->fragment = fragment;
    if (!have_same_shape(vertex, fragment) ||
        strcmp(record_name(vertex->record), record_name(fragment->record)) != 0)
        return DIFFERENCE_TYPE;
    if (vertex->record && fragment->record)
        return compare_members(comparison, vertex->record->members, fragment->record->members);
    const bool differ = vertex->precision && fragment->precision &&
                        strcmp(vertex->precision, fragment->precision) != 0;
    return differ ? DIFFERENCE_PRECISION : DIFFERENCE_NONE;
}

static void describe_side(struct text *message, enum difference difference, const struct unit *unit,
                          const struct variable *variable) {
    if (!variable)
        tkr__text_append(message, "no further member");
    else if (difference == DIFFERENCE_MEMBER)
        tkr__text_format(message, "the member \"%s\"", variable_name(variable));
    else if (difference == DIFFERENCE_PRECISION)
        tkr__text_append(message, variable->precision);
    else
        tkr__append_type(message, variable);
    tkr__text_format(message, " in %s", unit->source->path);
}

static void describe(struct text *message, enum difference difference,
                     const struct comparison *comparison) {
    if (difference == DIFFERENCE_MEMBER)
        tkr__text_append(message, "at one place it has ");
    else
        tkr__text_format(message, "\"%s\" is ", variable_name(comparison->vertex));
    describe_side(message, difference, comparison->vertex_unit, comparison->vertex);
    tkr__text_append(message, ", but ");
    describe_side(message, difference, comparison->fragment_unit, comparison->fragment);
}

static const char *remedy(enum difference difference, const struct variable *variable) {
    if (difference != DIFFERENCE_PRECISION)
        return "Declare it the same in both, with the same members in the same order, even those "
               "that a stage does not use. One #include can hold the declaration.";
    if (variable->type->scalar == SCALAR_FLOAT || tkr__type_is_sampler(variable->type))
        return "Give it one precision in both, as by \"precision highp float;\" in the fragment "
               "shader.";
    return "Ints are highp by default in a vertex shader, and mediump in a fragment shader. Write "
           "\"precision highp int;\" in the fragment shader.";
}

static void report_pair(const struct comparison *comparison, tkr_code code, struct text *message,
                        const char *advice) {
    const struct unit *unit = comparison->fragment_unit;
    if (comparison->vertex)
        tkr__append_place(message, comparison->vertex_unit, comparison->vertex->name);
    tkr__append_place(message, unit, comparison->fragment->name);
    tkr__text_format(message, "\n  %s", advice);
    tkr__report_at(unit_origin(unit, comparison->fragment->name->line), code, message);
}

// The vertex shader's declaration of what `fragment` declares. Blocks go by their block name.
static const struct variable *counterpart(struct comparison *comparison,
                                          const struct variable *fragment, enum storage storage) {
    const struct unit *unit = comparison->vertex_unit;
    if (!fragment->is_block_instance) {
        const struct word *word = tkr__word_find(&unit->dictionary, variable_name(fragment));
        return word && word->meaning && word->meaning->storage == storage ? word->meaning : NULL;
    }
    for (const struct variable *global = unit->globals;
         global && ++comparison->steps < COMPARISON_LIMIT; global = global->next)
        if (global->is_block_instance && global->storage == storage &&
            strcmp(global->block->text, fragment->block->text) == 0)
            return global;
    return NULL;
}

static const char *outer_name(const struct variable *variable) {
    return variable->block ? variable->block->text : variable_name(variable);
}

// Reports the first uniform that differs. With a log, only one that the log names will do.
static bool report_uniform(const struct shaders *shaders, const char *log) {
    struct comparison comparison = {shaders->units[STAGE_VERTEX], shaders->units[STAGE_FRAGMENT]};
    for (const struct variable *fragment = comparison.fragment_unit->globals; fragment;
         fragment = fragment->next) {
        if (fragment->storage != STORAGE_UNIFORM || fragment->name->is_doubtful)
            continue;
        const struct variable *vertex = counterpart(&comparison, fragment, STORAGE_UNIFORM);
        if (!vertex || vertex->name->is_doubtful)
            continue;
        const enum difference difference = compare(&comparison, vertex, fragment);
        if (difference == DIFFERENCE_NONE ||
            (log && !tkr__text_has_name(log, outer_name(fragment))))
            continue;
        struct text message = {0};
        tkr__text_format(&message,
                         "the uniform \"%s\" differs between the stages: ", outer_name(fragment));
        describe(&message, difference, &comparison);
        const char *advice = remedy(difference, comparison.vertex);
        comparison.vertex = comparison.vertex ? comparison.vertex : vertex;
        comparison.fragment = comparison.fragment ? comparison.fragment : fragment;
        report_pair(&comparison, TKR_CODE_STRUCT_MISMATCH, &message, advice);
        return true;
    }
    return false;
}

bool tkr__report_uniform_mismatch(const struct shaders *shaders, const char *log) {
    const bool may_mean_any = !*log || tkr__text_has_phrase(log, "uniform|struct");
    return report_uniform(shaders, log) || (may_mean_any && report_uniform(shaders, NULL));
}

bool tkr__report_varying_mismatch(const struct shaders *shaders, const char *log) {
    struct comparison comparison = {shaders->units[STAGE_VERTEX], shaders->units[STAGE_FRAGMENT]};
    for (const struct variable *input = comparison.fragment_unit->globals;
         input && !comparison.vertex_unit->is_doubtful; input = input->next) {
        if (input->storage != STORAGE_IN || input->block)
            continue;
        const struct variable *output = counterpart(&comparison, input, STORAGE_OUT);
        if ((output ? have_same_shape(output, input) : !input->is_referenced) ||
            !tkr__text_has_name(log, variable_name(input)))
            continue;
        comparison.vertex = output;
        comparison.fragment = input;
        struct text message = {0};
        tkr__text_format(&message, "%s and %s do not link: ", comparison.vertex_unit->source->path,
                         comparison.fragment_unit->source->path);
        if (output)
            describe(&message, DIFFERENCE_TYPE, &comparison);
        else
            tkr__text_format(&message, "the vertex shader has no output \"%s\"",
                             variable_name(input));
        report_pair(&comparison, TKR_CODE_SHADER_LINK, &message,
                    "Each \"in\" of the fragment shader needs an \"out\" of the same name and type "
                    "in the vertex shader.");
        return true;
    }
    return false;
}
