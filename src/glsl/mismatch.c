// Declarations on which the two stages disagree. Drivers word these badly: Mesa says that "type
// `#anon_struct'" differs from "type `#anon_struct'".
#include "base/spelling.h"
#include "glsl/report.h"

enum {
    COMPARISON_LIMIT = 1 << 16
};

enum mismatch {
    MISMATCH_NONE,
    MISMATCH_TYPE,
    MISMATCH_MEMBER, // in names or order; one side may have run out
    MISMATCH_PRECISION,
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

static enum mismatch compare(struct comparison *comparison, const struct variable *vertex,
                             const struct variable *fragment);

static enum mismatch compare_members(struct comparison *comparison, const struct variable *vertex,
                                     const struct variable *fragment) {
    for (; (vertex || fragment) && ++comparison->steps < COMPARISON_LIMIT;
         vertex = vertex->next, fragment = fragment->next) {
        if (!vertex || !fragment || !token_is(vertex->name, variable_name(fragment))) {
            comparison->vertex = vertex;
            comparison->fragment = fragment;
            return MISMATCH_MEMBER;
        }
        const enum mismatch mismatch = compare(comparison, vertex, fragment);
        if (mismatch != MISMATCH_NONE)
            return mismatch;
    }
    return MISMATCH_NONE;
}

static enum mismatch compare(struct comparison *comparison, const struct variable *vertex,
                             const struct variable *fragment) {
    comparison->vertex = vertex;
    comparison->fragment = fragment;
    if (!have_same_shape(vertex, fragment) ||
        strcmp(record_name(vertex->record), record_name(fragment->record)) != 0)
        return MISMATCH_TYPE;
    if (vertex->record && fragment->record)
        return compare_members(comparison, vertex->record->members, fragment->record->members);
    const bool differ = vertex->precision && fragment->precision &&
                        strcmp(vertex->precision, fragment->precision) != 0;
    return differ ? MISMATCH_PRECISION : MISMATCH_NONE;
}

// Appends the variable's type as GLSL writes it: "vec3", "Light[4]".
static void append_type(struct text *message, const struct variable *variable) {
    if (variable->type)
        tkr__text_append(message, variable->type->name);
    else if (variable->record && variable->record->name)
        tkr__text_append(message, variable->record->name->text);
    else
        tkr__text_append(message, variable->record ? "an unnamed struct" : "another type");
    for (unsigned i = 0; i < variable->dimensions; i++)
        tkr__text_format(message, "[%.0u]", (unsigned)variable->lengths[i]); // 0 prints nothing
}

static void describe_side(struct text *message, enum mismatch mismatch, const struct unit *unit,
                          const struct variable *variable) {
    if (!variable)
        tkr__text_append(message, "no further member");
    else if (mismatch == MISMATCH_MEMBER)
        tkr__text_format(message, "the member \"%s\"", variable_name(variable));
    else if (mismatch == MISMATCH_PRECISION)
        tkr__text_append(message, variable->precision);
    else
        append_type(message, variable);
    tkr__text_format(message, " in %s", unit->source->path);
}

static void describe(struct text *message, enum mismatch mismatch,
                     const struct comparison *comparison) {
    if (mismatch == MISMATCH_MEMBER)
        tkr__text_append(message, "at one place it has ");
    else
        tkr__text_format(message, "\"%s\" is ", variable_name(comparison->vertex));
    describe_side(message, mismatch, comparison->vertex_unit, comparison->vertex);
    tkr__text_append(message, ", but ");
    describe_side(message, mismatch, comparison->fragment_unit, comparison->fragment);
}

static const char *remedy(enum mismatch mismatch, const struct variable *variable) {
    if (mismatch != MISMATCH_PRECISION)
        return "Declare it the same in both, with the same members in the same order, even those "
               "that a stage does not use. One #include can hold the declaration.";
    if (variable->type->scalar == SCALAR_FLOAT || tkr__type_is_sampler(variable->type))
        return "Give it one precision in both, as by \"precision highp float;\" in the fragment "
               "shader.";
    return "Give it one precision in both, as by \"precision highp int;\" in the fragment shader.";
}

// Shows both declarations, and returns where the fragment shader's is.
static struct origin append_places(struct text *message, const struct comparison *comparison) {
    const struct unit *unit = comparison->fragment_unit;
    if (comparison->vertex)
        tkr__append_place(message, comparison->vertex_unit, comparison->vertex->name);
    tkr__append_place(message, unit, comparison->fragment->name);
    return unit_origin(unit, comparison->fragment->name->line);
}

// The vertex shader's declaration of what `fragment` declares. Blocks go by their block name.
static const struct variable *counterpart(struct comparison *comparison,
                                          const struct variable *fragment, enum storage storage) {
    const struct unit *unit = comparison->vertex_unit;
    if (!fragment->block || !fragment->is_block_instance) {
        const struct atom *atom = tkr__atom_find(&unit->dictionary, variable_name(fragment));
        return atom && atom->meaning && atom->meaning->storage == storage ? atom->meaning : NULL;
    }
    for (const struct variable *global = unit->globals;
         global && ++comparison->steps < COMPARISON_LIMIT; global = global->next)
        if (global->is_block_instance && global->storage == storage &&
            strcmp(global->block->text, fragment->block->text) == 0)
            return global;
    return NULL;
}

// Reports the first uniform that differs. With a log, only one that the log names will do.
static bool report_uniform(const struct shaders *shaders, const char *log) {
    struct comparison comparison = {shaders->units[STAGE_VERTEX], shaders->units[STAGE_FRAGMENT]};
    for (const struct variable *fragment = comparison.fragment_unit->globals; fragment;
         fragment = fragment->next) {
        if (fragment->storage != STORAGE_UNIFORM || fragment->name->is_uncertain)
            continue;
        const struct variable *vertex = counterpart(&comparison, fragment, STORAGE_UNIFORM);
        if (!vertex || vertex->name->is_uncertain)
            continue;
        const char *name = fragment->block ? fragment->block->text : variable_name(fragment);
        const enum mismatch mismatch = compare(&comparison, vertex, fragment);
        if (mismatch == MISMATCH_NONE || (log && !tkr__text_has_name(log, name)))
            continue;
        struct text message = {0};
        tkr__text_format(&message, "the uniform \"%s\" differs between the stages: ", name);
        describe(&message, mismatch, &comparison);
        const char *advice = remedy(mismatch, comparison.vertex);
        comparison.vertex = comparison.vertex ? comparison.vertex : vertex;
        comparison.fragment = comparison.fragment ? comparison.fragment : fragment;
        const struct origin origin = append_places(&message, &comparison);
        tkr__text_format(&message, "\n  %s", advice);
        tkr__report_at(origin, TKR_ERROR, TKR_CODE_STRUCT_MISMATCH, &message);
        return true;
    }
    return false;
}

static void describe_missing_output(struct text *message, const struct unit *vertex,
                                    const char *name) {
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    for (const struct variable *global = vertex->globals; global; global = global->next)
        if (global->storage == STORAGE_OUT)
            tkr__spelling_offer(&spelling, variable_name(global));
    tkr__text_format(message, "the %s shader has no output \"%s\"", tkr__stage_names[vertex->stage],
                     name);
    if (spelling.best)
        tkr__text_format(message, "; did you mean \"%s\"?", spelling.best);
}

static void report_varying(const struct comparison *comparison, tkr_severity severity) {
    struct text message = {0};
    tkr__text_format(&message, "%s and %s %s: ", comparison->vertex_unit->source->path,
                     comparison->fragment_unit->source->path,
                     severity == TKR_ERROR ? "do not link" : "will not link on every driver");
    if (comparison->vertex)
        describe(&message, MISMATCH_TYPE, comparison);
    else
        describe_missing_output(&message, comparison->vertex_unit,
                                variable_name(comparison->fragment));
    const struct origin origin = append_places(&message, comparison);
    tkr__text_format(&message,
                     "\n  Each \"in\" of the fragment shader needs an \"out\" of the same "
                     "name and type in the %s shader.",
                     tkr__stage_names[comparison->vertex_unit->stage]);
    tkr__report_at(origin, severity, TKR_CODE_SHADER_LINK, &message);
}

// Without a log, the shaders did link, and the first input that has no match gets a warning.
static bool report_input(const struct shaders *shaders, const char *log) {
    struct comparison comparison = {tkr__last_vertex_unit(shaders), shaders->units[STAGE_FRAGMENT]};
    if (comparison.vertex_unit->is_uncertain || comparison.fragment_unit->is_uncertain)
        return false;
    for (const struct variable *input = comparison.fragment_unit->globals; input;
         input = input->next) {
        const char *name = variable_name(input);
        // An input with a location is matched by that, not by its name.
        if (input->storage != STORAGE_IN || input->block || input->location >= 0 ||
            starts_with(name, "gl_"))
            continue;
        const struct variable *output = counterpart(&comparison, input, STORAGE_OUT);
        if ((output ? have_same_shape(output, input) : !input->is_referenced) ||
            (log && !tkr__text_has_name(log, name)))
            continue;
        comparison.vertex = output;
        comparison.fragment = input;
        report_varying(&comparison, log ? TKR_ERROR : TKR_WARNING);
        return true;
    }
    return false;
}

bool tkr__report_mismatch(const struct shaders *shaders, const char *log) {
    const bool may_mean_any = !*log || tkr__text_has_phrase(log, "uniform|struct");
    return report_uniform(shaders, log) || (may_mean_any && report_uniform(shaders, NULL)) ||
           report_input(shaders, log);
}

void tkr__shaders_warn_of_loose_inputs(const struct shaders *shaders) {
    report_input(shaders, NULL);
}
