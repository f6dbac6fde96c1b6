// What the instancing rewrite puts before a shader's code: the attributes and varyings that carry
// the fields, and the functions that fetch them from a texture.
#include "glsl/instancing/rewrite.h"

// Attributes and varyings cannot be bools, so those travel as ints.
static const char *carrier_type(const struct glsl_type *type) {
    static const char *const ints[] = {"int", "ivec2", "ivec3", "ivec4"};
    return type->scalar == SCALAR_BOOL ? ints[type->rows - 1] : type->name;
}

// The stage computes with the precision that it declared for the uniform.
static const char *precision_in(const struct field_candidate *field, enum stage stage) {
    const struct variable *member = field->declarations[stage];
    return member && member->precision ? member->precision : "highp";
}

// ---- Expressions

void tkr__rewrite_open_fetch(const struct rewrite *rewrite, const struct field_candidate *field,
                             size_t offset, struct text *code) {
    tkr__text_format(code, "%sFetch%zu(%zu", rewrite->prefix, candidate_number(rewrite, field),
                     field->offset + offset);
}

void tkr__rewrite_field(const struct rewrite *rewrite, const struct field_candidate *field,
                        enum stage stage, struct text *code) {
    if (stage == STAGE_FRAGMENT && field->has_varying) {
        tkr__text_format(code, "%sFlat%zu", rewrite->prefix, candidate_number(rewrite, field));
    } else if (rewrite->uses_texture) {
        tkr__rewrite_open_fetch(rewrite, field, 0, code);
        tkr__text_append(code, ")");
    } else {
        tkr__text_format(code, "%sInstance%zu", rewrite->prefix, candidate_number(rewrite, field));
    }
}

// The texel at which this instance's record starts.
static void write_record_start(const struct rewrite *rewrite, enum stage stage, struct text *text) {
    if (stage == STAGE_VERTEX)
        tkr__text_format(text, "(%sFirst + gl_InstanceID) * %zu", rewrite->prefix,
                         rewrite->record_words / TEXEL_WORDS);
    else
        tkr__text_format(text, "%sStart", rewrite->prefix);
}

void tkr__rewrite_varyings(const struct rewrite *rewrite, struct text *code) {
    if (rewrite->passes_record) {
        tkr__text_format(code, " %sStart = ", rewrite->prefix);
        write_record_start(rewrite, STAGE_VERTEX, code);
        tkr__text_append(code, ";");
    }
    ARRAY_EACH (const struct field_candidate, field, &rewrite->candidates) {
        if (!field->has_varying)
            continue;
        tkr__text_format(code, " %sFlat%zu = ", rewrite->prefix, candidate_number(rewrite, field));
        tkr__rewrite_field(rewrite, field, STAGE_VERTEX, code);
        tkr__text_append(code, ";");
    }
}

// ---- Fetching from the texture, whose texels are four unsigned ints

// In these, `w` is the offset of a word in the record. An index that is out of range is clamped,
// as WebGL does for a uniform array, so that it never reads another object's values.
static void write_common_functions(const struct rewrite *rewrite, enum stage stage,
                                   struct text *text) {
    const char *prefix = rewrite->prefix;
    if (stage == STAGE_VERTEX)
        tkr__text_format(text, "uniform highp int %sFirst;\n", prefix);
    tkr__text_format(text, "uniform highp usampler2D %sRecords;\n", prefix);
    tkr__text_format(text, "highp uvec4 %sTexel(highp int w) { highp int t = (w >> 2) + ", prefix);
    write_record_start(rewrite, stage, text);
    tkr__text_format(text, "; return texelFetch(%sRecords, ivec2(t & %d, t >> %d), 0); }\n", prefix,
                     RECORD_ROW_TEXELS - 1, RECORD_ROW_SHIFT);
    tkr__text_format(text, "highp uint %sWord(highp int w) { return %sTexel(w)[w & 3]; }\n", prefix,
                     prefix);
    tkr__text_format(
        text, "highp int %sIndex(highp int i, highp int last) { return clamp(i, 0, last); }\n",
        prefix);
}

static void write_fetch_function(const struct rewrite *rewrite, const struct field_candidate *field,
                                 enum stage stage, struct text *text) {
    const struct glsl_type *type = field->uniform->type;
    const unsigned words = tkr__type_words(type);
    const unsigned step = words % TEXEL_WORDS == 0 ? TEXEL_WORDS : 1;
    tkr__text_format(text, "%s %s %sFetch%zu(highp int w) { return %s(", precision_in(field, stage),
                     carrier_type(type), rewrite->prefix, candidate_number(rewrite, field),
                     carrier_type(type));
    for (unsigned word = 0; word < words; word += step)
        tkr__text_format(text, "%s%s(%s%s(w + %u))", word ? ", " : "",
                         type->scalar == SCALAR_FLOAT ? "uintBitsToFloat" : "", rewrite->prefix,
                         step == 1 ? "Word" : "Texel", word);
    tkr__text_append(text, "); }\n");
}

static bool is_fetched(const struct field_candidate *field, enum stage stage) {
    return stage == STAGE_VERTEX ? field->declarations[stage] || field->has_varying
                                 : field->declarations[stage] && !field->has_varying;
}

// ---- The whole

// The directives are kept for the sake of #extension and #pragma, and the conditions around them.
// The code's macros are already expanded, and must not be expanded again.
static void write_directives(struct text *text, const struct unit *unit, const char *original) {
    while (*original) {
        const size_t length = strcspn(original, "\n");
        if (*skip_spaces(original) == '#')
            tkr__text_format(text, "%.*s\n", (int)length, original);
        original += length + (original[length] == '\n');
    }
    for (const struct atom *atom = unit->dictionary.atoms; atom; atom = atom->hh.next)
        if (atom->was_defined)
            tkr__text_format(text, "#undef %s\n", atom->text);
}

static void write_declarations(const struct rewrite *rewrite, enum stage stage, struct text *text) {
    const char *direction = stage == STAGE_VERTEX ? "out" : "in";
    if (rewrite->passes_record)
        tkr__text_format(text, "flat %s highp int %sStart;\n", direction, rewrite->prefix);
    ARRAY_EACH (const struct field_candidate, field, &rewrite->candidates) {
        const char *type = carrier_type(field->uniform->type);
        const size_t number = candidate_number(rewrite, field);
        if (stage == STAGE_VERTEX && is_read(field) && !rewrite->uses_texture)
            tkr__text_format(text, "in %s %s %sInstance%zu;\n", precision_in(field, stage), type,
                             rewrite->prefix, number);
        if (field->has_varying)
            tkr__text_format(text, "flat %s %s %s %sFlat%zu;\n", direction,
                             precision_in(field, STAGE_FRAGMENT), type, rewrite->prefix, number);
    }
}

void tkr__rewrite_prelude(const struct rewrite *rewrite, enum stage stage, struct text *text) {
    const struct unit *unit = rewrite->shaders->units[stage];
    const bool fetches = stage == STAGE_VERTEX ? rewrite->uses_texture : rewrite->passes_record;
    write_directives(text, unit, rewrite->shaders->texts[stage]);
    if (fetches && unit->dialect.given.number < 300)
        tkr__text_append(text, "#extension GL_ARB_shader_bit_encoding : require\n");
    write_declarations(rewrite, stage, text);
    if (!fetches)
        return;
    write_common_functions(rewrite, stage, text);
    ARRAY_EACH (const struct field_candidate, field, &rewrite->candidates)
        if (is_fetched(field, stage))
            write_fetch_function(rewrite, field, stage, text);
}
