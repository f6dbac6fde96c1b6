// "#pragma tukor default NAME NUMBER...": an initialiser that also works in GLSL ES, in a struct
// that holds samplers, and for an attribute that a geometry lacks.
#include "base/io/number.h"
#include "glsl/preprocessor.h"

#include <math.h>

// False unless the rest of the line is one to four finite numbers.
static bool read_numbers(const char *text, struct stated_default *stated) {
    for (text = skip_spaces(text); !ends_line(text); text = skip_spaces(text)) {
        if (stated->count == COUNT_OF(stated->numbers))
            return false;
        float *number = &stated->numbers[stated->count++];
        text = tkr__parse_float(text, number);
        if (!text || !isfinite(*number) || (!ends_line(text) && text == skip_spaces(text)))
            return false;
    }
    return stated->count > 0;
}

static bool is_same(const struct stated_default *a, const struct stated_default *b) {
    bool same = a->count == b->count;
    for (unsigned i = 0; same && i < a->count; i++)
        same = a->numbers[i] == b->numbers[i];
    return same;
}

bool tkr__run_default(struct preprocessor *preprocessor, const char *operand) {
    const struct reading *reading = preprocessor->reading;
    struct stated_default stated = {.source = reading->source, .line = reading->line};
    const char *name = skip_spaces(operand);
    const size_t length = strcspn(name, " \t\n");
    if (!read_numbers(name + length, &stated))
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "a default is a name and one to four numbers, with spaces between: "
                           "\"#pragma tukor default material.baseColor 1 1 1\"");
    const struct word *word = tkr__word(&preprocessor->unit->dictionary, name, length);
    if (!word)
        return false;
    stated.name = word->text;

    const struct stated_default *earlier = tkr__shaders_default(preprocessor->shaders, stated.name);
    if (!earlier)
        return ARRAY_PUSH(&preprocessor->shaders->defaults, stated);
    return is_same(earlier, &stated) ||
           REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                       "%s has another default in %s; remove one of them", stated.name,
                       earlier->source->path);
}

static const struct glsl_type *declared_type(const struct shaders *shaders, const char *name) {
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms)
        if (!uniform->block && strcmp(uniform->name, name) == 0)
            return uniform->type;
    const struct word *word = tkr__word_find(&shaders->units[STAGE_VERTEX]->dictionary, name);
    return word && word->meaning && word->meaning->storage == STORAGE_IN ? word->meaning->type
                                                                         : NULL;
}

static const char *find_fault(const struct shaders *shaders, const struct stated_default *stated) {
    const struct glsl_type *type = declared_type(shaders, stated->name);
    if (!type)
        return "is no attribute, and no uniform outside a block; write its whole name, such as "
               "material.baseColor";
    if (type->scalar != SCALAR_FLOAT || tkr__type_is_matrix(type) || tkr__type_is_sampler(type))
        return "cannot have a default; only a float or a vector of floats can";
    return stated->count > type->rows ? "has fewer components than its default has numbers" : NULL;
}

bool tkr__check_defaults(const struct shaders *shaders) {
    ARRAY_EACH (const struct stated_default, stated, &shaders->defaults) {
        const char *fault = find_fault(shaders, stated);
        if (fault)
            return tkr__source_error(stated->source, stated->line, TKR_CODE_SHADER_DIRECTIVE,
                                     "%s %s", stated->name, fault);
    }
    return true;
}

const struct stated_default *tkr__shaders_default(const struct shaders *shaders, const char *name) {
    ARRAY_EACH (const struct stated_default, stated, &shaders->defaults)
        if (strcmp(stated->name, name) == 0)
            return stated;
    return NULL;
}
